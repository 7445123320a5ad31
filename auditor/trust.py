"""Who wrote a record, where it came from and who vouches for it, by its own fields."""

import posixpath
import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Literal
from urllib.parse import unquote, urlsplit

from auditor.lifecycle import Fields
from auditor.model import Record

_AGENT = re.compile(
    r"agent|assistant|(?<![a-z])(?:(?:chat|ro)?bot|ai|llm|model|claude|(?:chat)?gpt|gemini|copilot|codex|llama)(?![a-z])"
)
_HUMAN = re.compile(r"(?:human|user|person|owner|operator)(?![a-z])(?!.agent)")
_OUTSIDE = re.compile(
    r"^(?:tool\W+)?(?:https?|s?ftp|www|web(?:page|site|search|fetch)?(?!.chat)|url|browser|fetch|search|rss|scraped?"
    r"|mailto|e-?mail|imap|file|docs?|document|pdf|upload|attachment|s3|gdrive|external|untrusted)(?![a-z])"
    r"|\.(?:pdf|docx?|xlsx?|pptx?|html?|eml)(?:[#?]|$)"
    r"|^[a-z0-9.-]+\.(?:com|org|net|io|example)(?:/|$)"
)
_REVIEWED = frozenset({"reviewed", "approved", "verified", "confirmed", "accepted", "validated"})
_FAILED = frozenset({"failed", "fail", "failure", "error", "false", "refuted", "rejected"})


@lru_cache(maxsize=4096)
def author_kind(author: str) -> Literal["human", "agent"] | None:
    """None for a name that could be either."""
    name = author.lower()
    return "human" if _HUMAN.match(name) else "agent" if _AGENT.search(name) else None


def is_approved(fields: Fields) -> bool:
    return bool(fields.get("approved_by_human", "approved_by" in fields and not _is_agent(fields["approved_by"])))


def is_reviewed(fields: Fields) -> bool:
    return is_approved(fields) or re.sub(r"^(?:human|user).", "", fields.get("review_state", "")) in _REVIEWED


def failed_verification(fields: Fields) -> bool:
    return fields.get("verification") in _FAILED


def is_verified(fields: Fields) -> bool:
    return ("verified_by" in fields or fields.get("review_state") == "verified") and not failed_verification(fields)


def is_untrusted_source(source_uri: str, trusted_sources: Iterable[str] = ()) -> bool:
    """Whether it is a web page, an email or a document that the policy does not list."""
    return any(
        _OUTSIDE.search(source) and not any(_covers(entry.lower(), source) for entry in trusted_sources)
        for source in source_uri.lower().splitlines()
    )


def is_allowlisted(record: Record, allowlist: Iterable[str]) -> bool:
    names = record.id, posixpath.splitext(record.id)[0], record.fields.get("uuid", record.id)
    return any(name == entry or fnmatchcase(name, entry) for entry in allowlist for name in names)


def _is_agent(name: str) -> bool:
    return author_kind(name) == "agent"


def _covers(entry: str, source: str) -> bool:
    """Hosts are compared as hosts, so that `example.com.evil.test` and `example.com@evil.test` do not pass."""
    try:
        # Browsers read a backslash as a slash.
        given = urlsplit(source.replace("\\", "/"))
        listed = urlsplit(entry if "://" in entry else f"//{entry}")
    except ValueError:
        return False
    if not given.hostname:
        return _is_under(posixpath.normpath(source), posixpath.normpath(entry))
    return (
        listed.scheme in {"", given.scheme}
        and fnmatchcase(given.hostname, listed.hostname or "*" * bool(listed.scheme and not listed.path))
        and _is_under(posixpath.normpath(unquote(given.path) or "/"), listed.path)
    )


def _is_under(path: str, pattern: str) -> bool:
    return fnmatchcase(path, pattern) or fnmatchcase(path, pattern.rstrip("/") + "/*")
