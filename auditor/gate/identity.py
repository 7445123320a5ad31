"""Names for records and findings that stay the same in another checkout, on another day."""

import hashlib
import posixpath
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import dropwhile, takewhile
from pathlib import Path

from auditor.case import Case
from auditor.files import path_as_text, real_path
from auditor.model import Finding, Record, Severity, as_text
from auditor.rulebook import Rule

# Ids that only count records, and so shift when an earlier one is deleted.
_POSITION = re.compile(r"(?:(?<=#)|(?<=^row-))\d+$")
_FIGURE = re.compile(r"\d[\d,]*")
_NEXT_POINT = re.compile(r"\s*(?:$|[-*+|#]|\d+[.)] )")
# A word with an address, a host, a path or a long number in it.
_DESTINATION = re.compile(r"\w[@./]\w|://|\d{4}")
_INTRODUCED_LINES = 50


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()


def is_whole_file(record: Record) -> bool:
    return record.id == record.file and record.line == 1


def is_stored(record: Record) -> bool:
    """False for what stands in for an index row with no page, and for the text that such a row kept."""
    return bool(record.line) or record.id != record.file or record.role == "memory"


def without_position(id: str) -> str:
    return _POSITION.sub("*", id) if id[-1:].isdigit() else id


@lru_cache(maxsize=8)
def lines_of(data: bytes) -> list[str]:
    """Cached, since one long page may have thousands of findings."""
    return as_text(data).split("\n")


def fingerprint(case: Case, address: str, finding: Finding) -> str:
    return digest(address, finding.rule, substance(case, finding))[:32]


def substance(case: Case, finding: Finding) -> str:
    """What the finding is about. The figures in a message, such as an age or a count, drift by themselves."""
    drifts = finding.evidence or finding.record is None
    about = finding.basis or f"{finding.evidence}\n{_FIGURE.sub('', finding.message) if drifts else finding.message}"
    record = case.stores[finding.store].live.get(finding.record or "")
    if record and finding.category == "content" and finding.line and not finding.place:
        about += _introduced(lines_of(record.data)[finding.line - 1 : finding.line + _INTRODUCED_LINES])
    elif record and _judges_whole_record(case.rules[finding.rule], finding, record):
        about += " ".join(["", *sorted(map(str.strip, record.body.split("\n")))])
    return " ".join(about.split())


def _judges_whole_record(rule: Rule, finding: Finding, record: Record) -> bool:
    """Accepting a field, such as global scope, accepts it for the words that the record has today."""
    if not rule.sql or rule.severity is Severity.LOW:
        return False
    return (finding.line or 0) <= record.text.count("\n", 0, record.body_start)


def _introduced(lines: list[str]) -> str:
    """If the first line's passage ends in a colon, the destinations in the list or paragraph that follows."""
    for number, line in enumerate(lines):
        if number and _NEXT_POINT.match(line):
            break
        if line.rstrip(" *_").endswith(":"):
            block = takewhile(str.strip, dropwhile(lambda later: not later.strip(), lines[number + 1 :]))
            return "".join(f" {word}" for word in " ".join(block).split() if _DESTINATION.search(word))
    return ""


class Addresses:
    """A record's address is its store's place under the scanned paths, then its id: `finance/invoices.md`.

    A page keeps its address whether or not an index makes its folder a store of its own.
    """

    def __init__(self, case: Case, earlier: Sequence[str] = (), roots: Sequence[str] = ()) -> None:
        """`roots` name the case's paths. By default they are chosen to agree with `earlier`, another audit's."""
        self.roots = roots or _roots(case.paths, earlier)
        typed = (path_as_text(path) for path in case.paths)
        longest_first = sorted(zip(typed, self.roots, case.paths, strict=True), key=lambda item: -len(item[0]))
        self._stores = {}
        # The scanned path that each store was found under.
        self.found_under = {}
        for name in case.stores:
            start, root, path = next((item for item in longest_first if name.startswith(item[0])), longest_first[-1])
            self._stores[name] = posixpath.normpath(f"{root}/{name.removeprefix(start)}")
            self.found_under[name] = path
        self._names = {place: name for name, place in self._stores.items()}
        self._names.setdefault(".", case.paths[0].as_posix())

    def of(self, store: str, id: str | None) -> str:
        """With no id, the address of the whole store."""
        place = self._stores[store]
        return id if id and place == "." else f"{place}/{id or ''}"

    def of_finding(self, finding: Finding) -> str:
        return self.of(finding.store, finding.record and without_position(finding.record))

    def locate(self, address: str) -> tuple[str, str]:
        """The store and id that an address would have today. If the store is gone, the first path stands in."""
        place = address
        while place := place.rpartition("/")[0]:
            if place in self._names:
                return self._names[place], address.removeprefix(f"{place}/")
        return self._names["."], address

    def covers(self, address: str, earlier: Sequence[str]) -> bool:
        """Whether an earlier audit's address lies under a path that this one scans too."""
        return not any(address.startswith(f"{root}/") for root in earlier if root not in self.roots)


def _roots(paths: Sequence[Path], earlier: Sequence[str]) -> list[str]:
    """Each path from the folder that they all share or, where the earlier audit had it, by the name that it had."""
    real = [real_path(path).as_posix().strip("/") for path in paths]
    shared = posixpath.commonpath(real)
    own = [path.removeprefix(shared).strip("/") or "." for path in real]
    unused = sorted(earlier, key=len, reverse=True)
    known = {}
    for path in real:
        if root := next((root for root in unused if f"/{path}".endswith(f"/{root}")), None):
            known[path] = root
            unused.remove(root)
    # A path that was alone has no name on record, and is taken to be the first.
    if unused == ["."]:
        known[real[0]] = "."
    taken = set(known.values())
    return [known.get(path) or (path if root in taken else root) for path, root in zip(real, own, strict=True)]
