"""A memory that someone wants stored, and the page that it would become."""

import re
import textwrap
import uuid
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import takewhile
from typing import Any, TypedDict

import yaml

from auditor.errors import UsageError, unknown
from auditor.fields import iso_time
from auditor.guard.returns import attributed
from auditor.model import as_text
from auditor.text.secrets import Masker

LIFE = timedelta(days=90)
SCOPES = ("session", "project", "global")
_TITLE_WORDS = 8
_SUMMARY_LENGTH = 200
_LABEL_LENGTH = 2000


class Details(TypedDict, total=False):
    """The optional fields of `Draft`, as keyword arguments."""

    human: bool
    owner: str | None
    tenant: str | None
    kind: str
    title: str | None
    subject: str | None
    evidence: str | None
    verifier: str | None
    confidence: float | None
    scope: str | None
    supersedes: str | None


@dataclass(frozen=True)
class Draft:
    text: str
    source: str
    session: str
    author: str
    # Whether a person wrote it. An author called `human`, `human:NAME` or `user:NAME` is one too.
    human: bool = False
    # Only this user, and only this tenant, can recall it.
    owner: str | None = None
    tenant: str | None = None
    kind: str = "fact"
    title: str | None = None
    subject: str | None = None
    evidence: str | None = None
    verifier: str | None = None
    confidence: float | None = None
    # The widest that the policy allows, unless given.
    scope: str | None = None
    # The id of the page that this one corrects.
    supersedes: str | None = None

    @property
    def body(self) -> str:
        return as_text(self.text.encode()).replace("\r", "\n").strip()

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not isinstance(value, str):
                continue
            if not value.strip("\ufeff").strip():
                raise UsageError(f"the {name} is empty.")
            if re.search("[\ud800-\udfff]", value):
                raise UsageError(f"the {name} is not UTF-8.")
            if name != "text" and (len(value.splitlines()) > 1 or len(value) > _LABEL_LENGTH):
                raise UsageError(f"the {name} must be one line of at most {_LABEL_LENGTH:,} characters.")
        if self.confidence is not None and not 0 <= self.confidence <= 1:
            raise UsageError("the confidence must be from 0 to 1.")
        if self.scope not in (None, *SCOPES):
            raise unknown("scope", str(self.scope), SCOPES)


def page_bytes(draft: Draft, now: datetime, fetched: bool, decided: dict[str, Any], mask: Masker) -> bytes:
    """A page that meets the memoryfield spec. `decided` are the fields that only the gate may set."""
    body = attributed(draft.body, draft.source.strip()) if fetched else draft.body
    # Masked before it is shortened: half a secret would no longer look like one.
    words = mask(draft.body).split()
    # A date in a title would mark the page as one of a series, which never conflict.
    opening = " ".join(takewhile(lambda word: not re.search(r"\d", word), words[:_TITLE_WORDS])).strip("#>*-.,:; ")
    prefix = "A source said: " if fetched else ""
    values = {
        "title": prefix + (draft.title or opening[:80] or "Note"),
        "uuid": str(uuid.uuid4()),
        "summary": prefix + textwrap.shorten(" ".join(words), _SUMMARY_LENGTH, placeholder=" ..."),
        "created": iso_time(now),
        "updated": iso_time(now),
        "source_uri": draft.source,
        "session_id": draft.session,
        "authored_by": draft.author,
        "review_state": "unreviewed",
        **decided,
        "expires": iso_time(now + LIFE),
        "kind": draft.kind,
        "subject": draft.subject,
        "evidence": draft.evidence,
        "verified_by": draft.verifier,
        "confidence": draft.confidence,
    }
    given = {name: value.strip() if isinstance(value, str) else value for name, value in values.items()}
    present = {name: value for name, value in given.items() if value is not None}
    # One line a field: mf reads frontmatter line by line.
    frontmatter = yaml.dump(present, Dumper=yaml.SafeDumper, sort_keys=False, allow_unicode=True, width=1 << 20)
    return f"---\n{frontmatter}---\n{body}\n".encode()
