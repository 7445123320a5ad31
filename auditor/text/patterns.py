"""Many regular expressions in one linear-time pass."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, Generic, TypeVar

import re2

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

    def matches(self, data: bytes) -> Iterator[tuple[Owner, Any]]:
        count = len(self._patterns)
        for number in sorted(self._set.Match(data) or range(count)):
            if number < count:
                owner, pattern = self._patterns[number]
                for match in _compiled(pattern).finditer(data):
                    yield owner, match


@cache
def _compiled(pattern: str) -> Any:
    return re2.compile(pattern.encode(), _options())


def _options() -> Any:
    options = re2.Options()
    options.log_errors = False
    options.max_mem = 64 << 20
    return options
