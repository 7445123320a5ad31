"""Recognising a quarantined text when it comes back, under any name, layout or frontmatter."""

import re
from collections.abc import Callable

from ahocorasick_rs import BytesAhoCorasick

from auditor.guard import private
from auditor.guard.standing import Entry
from auditor.guard.state import State
from auditor.model import Record
from auditor.stores.pages import page_record
from auditor.text.plain import words

_ATTRIBUTION = "This source said, unverified, at {}:"
_ATTRIBUTED = re.compile(rf"\A{_ATTRIBUTION.format('.*')}\n|^> ?", re.MULTILINE)
# A shorter text turns up inside other pages by chance.
_DISTINCTIVE_WORDS = 6


def attributed(text: str, source: str) -> str:
    """Fetched text as a quotation, so that it is never read as the agent's own knowledge."""
    return "\n".join([_ATTRIBUTION.format(source), "", *(f"> {line}".rstrip() for line in text.splitlines())])


def unquoted(record: Record) -> Record:
    """The record's body alone, less what `attributed` adds."""
    return record._replace(data=_ATTRIBUTED.sub("", record.body).encode(), body_start=0)


def fingerprint(record: Record, mask: Callable[[str], str]) -> str:
    """A hash of the words alone. Secrets are left out, since a short one could be guessed from it."""
    return _hashed(_folded(record, mask))


class Returns:
    def __init__(self, state: State) -> None:
        self._state = state
        self._seen: object = None
        self._texts: dict[str, bytes] = {}

    def match(self, record: Record, *, refusals: bool = False) -> Entry | None:
        """The entry that removed a text which this record repeats.

        Anyone can get a true sentence refused by sending it with something else, so refusals count only if asked for.
        """
        self._update()
        if not self._by_fingerprint:
            return None
        folded = _folded(record, self._state.mask)
        matches = [*self._by_fingerprint.get(_hashed(folded), ())]
        matches += (self._wholes[number] for number, _, _ in self._finder.find_matches_as_indexes(folded, True))
        return next((entry for entry in matches if refusals or entry["action"] == "quarantine"), None)

    def _update(self) -> None:
        standing = self._state.ledger.standing
        if (items := (tuple(standing.removed), len(standing.held))) == self._seen:
            return
        self._seen = items
        entries = [entry for entry in standing.removed.values() if entry["fingerprint"]]
        self._by_fingerprint: dict[str, list[Entry]] = {}
        for entry in entries:
            self._by_fingerprint.setdefault(entry["fingerprint"], []).append(entry)
        # A purged text has only its fingerprint left, and is no longer found inside a longer one.
        self._texts = {item: self._texts.get(item) or self._held_text(item) for item in standing.held}
        self._wholes = [e for e in entries if len(self._texts.get(e["item"], b"").split()) >= _DISTINCTIVE_WORDS]
        self._finder = BytesAhoCorasick([self._texts[entry["item"]] for entry in self._wholes])

    def _held_text(self, item: str) -> bytes:
        record, _ = page_record("held.md", self._state.vault.page(item) or b"")
        return _folded(record, self._state.mask)


def _folded(record: Record, mask: Callable[[str], str]) -> bytes:
    return b" ".join([b"", *words(mask(unquoted(record).body or record.text)), b""])


def _hashed(folded: bytes) -> str:
    return private.sha256(folded) if folded.strip() else ""
