"""Many regular expressions in one linear-time pass."""

import time
from collections.abc import Iterable
from functools import cache
from typing import Any, Generic, TypeVar

import re2

from auditor import limits

Owner = TypeVar("Owner")


class PatternSet(Generic[Owner]):
    """RE2 patterns over UTF-8 bytes, each belonging to an owner such as a rule."""

    def __init__(self, patterns: Iterable[tuple[Owner, str]]) -> None:
        self._patterns = list(patterns)
        self._set = re2.Set.SearchSet(_options())
        for _, pattern in self._patterns:
            self._set.Add(pattern)
        # RE2 reports running out of memory as "no match". This always matches, so the two can be told apart.
        self._set.Add("^")
        self._set.Compile()

    def matches(self, data: bytes) -> tuple[list[tuple[Owner, Any]], list[Owner]]:
        """The matches, and the owners of patterns that a limit stopped before the end of the text."""
        found, stopped = [], []
        count = len(self._patterns)
        for number in sorted(self._set.Match(data) or range(count)):
            if number < count:
                owner, pattern = self._patterns[number]
                # One search is linear, but each may read to the end of the text, as `a(.*b)?` does.
                seconds = limits.PATTERN_SECONDS + limits.PATTERN_SECONDS_PER_MIB * len(data) / limits.MIB
                deadline = time.thread_time() + seconds
                for earlier, match in enumerate(_compiled(pattern).finditer(data)):
                    if earlier == limits.PATTERN_MATCHES or (earlier and time.thread_time() > deadline):
                        stopped.append(owner)
                        break
                    found.append((owner, match))
        return found, stopped


def refusal(searched: str) -> str:
    return (
        f"the search for {searched} went past the limit of {limits.PATTERN_MATCHES:,} matches or of its time; "
        "split the text or narrow the pattern"
    )


@cache
def _compiled(pattern: str) -> Any:
    return re2.compile(pattern.encode(), _options())


def _options() -> Any:
    options = re2.Options()
    options.log_errors = False
    options.max_mem = 64 << 20
    return options
