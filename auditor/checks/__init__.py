"""Checks: each module here is found by what it defines.

`check(case) -> Iterable[Finding]` adds findings. Modules run by `ORDER` (default 50), and each sees the
findings of those before it. Those below 30 run while the workers are still judging the text.

`revise(case) -> Iterable[Finding]` runs after every check, in the same order, and replaces `case.findings`.
"""
