"""`scan --since`: today's audit against the same audit of a git revision."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from auditor.case import Case
from auditor.gate import approvals
from auditor.gate.authorship import Authorship, path_in
from auditor.gate.git import SHALLOW_NOTE, GitError, Repository, repository_root
from auditor.gate.identity import Addresses, is_whole_file, substance
from auditor.gate.pairing import Held, Mark, Pair, inventory, pair, rejoin
from auditor.gate.revision import Revision, audit_files
from auditor.model import OF_TEXT, Change, Finding, Skipped
from auditor.reports.wording import counted

# How alike, in percent, a removed page and an added one must be to count as renamed, and how many pairs are tried.
_ALIKE = 60
_MOST_COMPARISONS = 10_000
_COMPARED_CHARACTERS = 4096


class Comparison:
    def __init__(self, case: Case, name: str) -> None:
        self._case = case
        self._name = name
        self._today = Addresses(case)
        self._held = inventory(case, self._today)
        with ExitStack() as stack:
            revisions = [Revision(stack.enter_context(_repository(path)), name, path) for path in case.paths]
            if any(revision.repository.shallow_commits() for revision in revisions):
                case.notes.append(SHALLOW_NOTE)
            self._earlier = audit_files(case, {revision: revision.files() for revision in revisions})
            self._then = Addresses(self._earlier, roots=self._today.roots)
            self._held_then = inventory(self._earlier, self._then)
            self._pairs = self._paired()
            self.findings = [
                finding
                for revision, twin in zip(revisions, self._earlier.paths, strict=True)
                for finding in self._approvals(revision, twin)
            ]
            self.findings += self._staged(revisions)
        case.changes += self._changes()

    def split(self) -> tuple[list[Finding], list[Finding]]:
        """The case's findings: those that are new, and those that the revision had too."""
        now_called = {
            old.record: self._held[new]
            for old, new in self._pairs
            # A file that only now counts as a memory brings all of its findings in.
            if old and new and self._held_then[old].record.role == self._held[new].record.role
        }
        known: Counter[tuple[str, ...]] = Counter()
        for finding in self._earlier.findings:
            if held := now_called.get(self._then.of(finding.store, finding.record)):
                address = self._today.of_finding(finding._replace(store=held.store.name, record=held.record.id))
            else:
                address = self._then.of_finding(finding)
            known[_key(self._earlier, address, finding)] += 1
        new, old = list[Finding](), list[Finding]()
        for finding in self._case.findings:
            key = _key(self._case, self._today.of_finding(finding), finding)
            (old if known[key] > 0 else new).append(finding)
            known[key] -= 1
        if old:
            self._case.suppressed += len(old)
            self._case.notes.append(f"{counted(len(old), 'finding')} from before {self._name} did not count.")
        return new, old

    def _paired(self) -> list[Pair]:
        """As for a snapshot. With the old text at hand, a page that was both renamed and edited can be found too."""
        from rapidfuzz import fuzz, process

        pairs = pair(list(self._held_then), list(self._held))
        removed = _bodies(self._held_then, [old for old, new in pairs if old and not new])
        added = _bodies(self._held, [new for old, new in pairs if new and not old])
        sources = {mark: mark.record for mark in removed}
        for mark, body in added.items() if len(removed) * len(added) <= _MOST_COMPARISONS else ():
            if best := process.extractOne(body, removed, scorer=fuzz.ratio, score_cutoff=_ALIKE):
                sources[mark] = best[2].record
        return rejoin(pairs, lambda mark: sources.get(mark, ""))

    def _approvals(self, revision: Revision, twin: Path) -> Iterator[Finding]:
        stores = {name for name in self._case.stores if self._today.found_under[name] == revision.path}
        touched = []
        for item in self._pairs:
            if item.new and item.change and (held := self._held[item.new]).store.name in stores:
                then = self._held_then[item.old] if item.old else None
                old = then.record if then else None
                touched.append((held, old, _path_then(revision, twin, then) if then else None))
        if touched:
            authorship = Authorship(revision, [(held, path) for held, _, path in touched])
            for held, old, path in touched:
                yield from approvals.findings(self._case, held, old, authorship.edits(held, old, path))

    def _staged(self, revisions: list[Revision]) -> Iterator[Finding]:
        """Findings in text that was staged and then changed on disk, and that neither today nor the revision has."""
        files = {revision: revision.staged_only() for revision in revisions}
        if not any(files.values()):
            return
        staged = audit_files(self._case, files)
        addresses = Addresses(staged, roots=self._today.roots)
        states = (self._case, self._today), (self._earlier, self._then)
        seen = {_key(case, own.of_finding(f), f) for case, own in states for f in case.findings}
        for f in staged.findings:
            if f.category in OF_TEXT and _key(staged, addresses.of_finding(f), f) not in seen:
                store, id = self._today.locate(addresses.of(f.store, f.record))
                if store in self._case.stores:
                    yield f._replace(store=store, record=id, line=None, place="staged version")
                else:
                    self._case.skipped.append(Skipped(id, f"staged with a finding, {f.rule}, but its store is gone"))

    def _changes(self) -> Iterator[Change]:
        for item in self._pairs:
            if item.change and item.new:
                store, record = self._held[item.new]
                yield Change(store.name, record.id, item.change, self._name)
            elif item.change and item.old:
                yield Change(*self._today.locate(item.old.record), item.change, self._name)


def _repository(path: Path) -> Repository:
    if root := repository_root(path):
        return Repository(root)
    raise GitError(f"{path} is not in a git repository. Scan a clone, or compare with --snapshot instead of --since.")


def _key(case: Case, address: str, finding: Finding) -> tuple[str, ...]:
    return address, finding.rule, finding.severity, substance(case, finding)


def _bodies(held: dict[Mark, Held], marks: list[Mark]) -> dict[Mark, str]:
    return {mark: held[mark].record.body[:_COMPARED_CHARACTERS] for mark in marks if is_whole_file(held[mark].record)}


def _path_then(revision: Revision, twin: Path, then: Held) -> str | None:
    """Where the repository had the record's file, if that was under this path."""
    file = Path(path_in(then.store.location.as_posix(), then))
    return Path(revision.under, file.relative_to(twin)).as_posix() if file.is_relative_to(twin) else None
