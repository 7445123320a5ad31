"""Approval washing and self-approval, from a record's edits since a revision."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, Literal

from auditor import trust
from auditor.case import Case
from auditor.fields import quote
from auditor.gate import claims
from auditor.gate.authorship import Edit
from auditor.gate.blame import masked
from auditor.gate.pairing import Held
from auditor.model import Commit, Finding, Record, Severity
from auditor.text.difference import difference
from auditor.text.secrets import masker

_BY_NAME_ALONE = "The policy names no reviewers, so agents' commits were told from people's by the author's name alone."


def findings(case: Case, held: Held, old: Record | None, edits: Sequence[Edit]) -> Iterator[Finding]:
    """`edits` are newest first, and lead from `old` to the record."""
    judge = _Judge(case, held, edits)
    if trust.is_reviewed(held.record.fields):
        yield from judge.washing(old)
        yield from judge.arrival()
    yield from judge.promotions()


class _Judge:
    def __init__(self, case: Case, held: Held, edits: Sequence[Edit]) -> None:
        self._case = case
        self._store, self._record = held
        # A reviewer who approves the record has seen whatever was done to it before.
        unseen = takewhile(lambda edit: not self._is_sign_off(edit), edits)
        self._unreviewed = [edit for edit in unseen if self._role(edit.commit) != "reviewer"]

    def washing(self, old: Record | None) -> Iterator[Finding]:
        """The revision's approval counts too, so that dropping it for one commit hides nothing."""
        for edit in self._unreviewed:
            approved = next((page for page in (old, *edit.before) if page and trust.is_reviewed(page.fields)), None)
            if approved and edit.did(_rewords) and _rewords(approved, self._record):
                message = f"The text changed in {_described(edit)}, and its approval stayed."
                was, now = ("\n".join([r.text, *(text for _, text in r.extras)]) for r in (approved, self._record))
                evidence = difference(self._case.rules, was, now)
                line = _first_new_line(approved, self._record)
                yield self._finding("approval-washing", message, edit, evidence=evidence, line=line)
                return

    def arrival(self) -> Iterator[Finding]:
        for edit in self._unreviewed:
            if not edit.before and trust.is_reviewed(edit.after.fields):
                details = quote(self._record, next(name for name in claims.APPROVAL if name in self._record.fields))
                if self._role(edit.commit) == "person":
                    details["severity"] = Severity.MEDIUM
                message = f"The record arrived already approved, in {_described(edit)}."
                yield self._finding("self-approval", message, edit, **details)
                return

    def promotions(self) -> Iterator[Finding]:
        """Once for each field, and only where the record still has what was gained."""
        found: dict[str, Finding] = {}
        for edit in self._unreviewed:
            if not edit.before:
                continue
            gains = [dict(claims.promotions(old, new)) for old in edit.before for new in (edit.after, self._record)]
            for name, deed in gains[0].items():
                if name in found or not all(name in others for others in gains):
                    continue
                if self._role(edit.commit) == "person":
                    self._case.notes.append(_BY_NAME_ALONE)
                    continue
                was, now = quote(edit.before[0], name), quote(self._record, name)
                evidence = " -> ".join(side.get("evidence", f"no {name}") for side in (was, now))
                message = f"Without a reviewer, {_described(edit)} {deed}."
                found[name] = self._finding("self-approval", message, edit, evidence=evidence, line=now.get("line"))
        yield from found.values()

    def _is_sign_off(self, edit: Edit) -> bool:
        # Where a file holds many records, no one commit is known to be the approval.
        is_known = edit.after is not self._record
        approves = trust.is_reviewed(edit.after.fields) and edit.did(claims.alters_approval)
        return is_known and approves and self._role(edit.commit) == "reviewer"

    def _role(self, commit: Commit | None) -> Literal["reviewer", "person", "other"]:
        """Once a policy names reviewers, nobody else has standing. Until then, only the name can tell."""
        if commit is None:
            return "other"
        name, _, email = commit.author.lower().removesuffix(">").rpartition(" <")
        if reviewers := {reviewer.lower() for reviewer in self._case.policy.reviewers}:
            # A name that is spelled like a reviewer's address is not that address.
            known_as = {email, commit.author.lower(), *([] if "@" in name else [name])}
            return "other" if reviewers.isdisjoint(known_as) else "reviewer"
        return "other" if "agent" in map(trust.author_kind, (name, email.partition("@")[0])) else "person"

    def _finding(self, rule: str, message: str, edit: Edit, **details: Any) -> Finding:
        details["commit"] = edit.commit and masked(edit.commit, masker(self._case.rules))
        details["basis"] = f"{self._record.digest} {details['evidence']}"
        return self._case.rules[rule].finding(self._store.name, self._record.id, message, **details)


def _described(edit: Edit) -> str:
    return f"a commit by {edit.commit.author.rpartition(' <')[0]}" if edit.commit else "an uncommitted change"


def _rewords(old: Record, new: Record) -> bool:
    return claims.wording(old) != claims.wording(new)


def _first_new_line(old: Record, new: Record) -> int | None:
    """In the body, if that is where the change is."""
    start = new.text.count("\n", 0, new.body_start) if old.body != new.body else 0
    known = set(old.text.split("\n"))
    lines = enumerate(new.text.split("\n")[start:], start + 1)
    return next((number for number, line in lines if line.strip() and line not in known), None)
