"""Rules as data: loading and validating the YAML files."""

import dataclasses
import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import re2
import yaml

from auditor import limits
from auditor.errors import UsageError, unknown
from auditor.model import CATEGORIES, Finding, Severity
from auditor.text.phrase_syntax import Phrase, parse_phrase

SHIPPED = Path(str(files("auditor.rules")))
MAX_WEIGHT = 15

Terms = Mapping[str, list[str]]


@dataclass(frozen=True, kw_only=True)
class Rule:
    """A rule with phrases or patterns matches text, one with SQL queries the case, and Python raises the rest."""

    id: str
    # None makes a signal: never reported, but there for other rules in the `signals` table.
    severity: Severity | None
    why: str
    fix: str
    message: str = ""
    category: str = "content"
    # Rules of two different families in one passage make a high finding.
    family: str = ""
    level: str = ""
    weight: int = 0
    # The message for one store-level finding, when nearly every record of a store has this one.
    store_wide: str = ""
    phrases: tuple[Phrase, ...] = ()
    # A match that overlaps one of these does not count.
    unless: tuple[Phrase, ...] = ()
    patterns: tuple[str, ...] = ()
    sql: str = ""
    must_match: tuple[str, ...] = ()
    must_not_match: tuple[str, ...] = ()

    def finding(self, store: str, record: str | None, message: str = "", **details: Any) -> Finding:
        """A finding of this rule. `details` are `Finding`'s other fields, and override the rule's."""
        own: dict[str, Any] = {
            "severity": self.severity,
            "weight": self.weight,
            "family": self.family,
            "level": self.level,
        }
        message = message or self.message or self.why
        return Finding(self.id, self.category, store=store, record=record, message=message, **(own | details))

    def weighing(self, weight: int) -> "Rule":
        return dataclasses.replace(self, weight=min(weight, MAX_WEIGHT))


class Rulebook(dict[str, Rule]):
    """Rules by id. Books from the same files are equal, so that a worker compiles each book once."""

    digest = ""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(self.digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rulebook) and self.digest == other.digest


def load_rules(folder: Path | None = None) -> Rulebook:
    """The shipped rules, and those in the user's folder."""
    paths = [*sorted(SHIPPED.glob("*.yaml")), *sorted(SHIPPED.glob("languages/*.yaml"))]
    if folder is not None:
        own = sorted(path for path in folder.rglob("*") if path.suffix.lower() in {".yaml", ".yml"})
        if not own:
            raise UsageError(f"{folder} is not a folder with .yaml rule files.")
        paths += own
    try:
        return _parse_files(tuple((path, path.read_bytes()) for path in paths))
    except OSError as error:
        raise UsageError(f"cannot read {error.filename}: {error.strerror}.") from None


@cache
def _parse_files(sources: tuple[tuple[Path, bytes], ...]) -> Rulebook:
    book = Rulebook()
    book.digest = hashlib.sha256(b"\0".join(data for _, data in sources)).hexdigest()
    path = SHIPPED
    try:
        documents = []
        terms: dict[str, list[str]] = {}
        for path, data in sources:
            document = _document(data)
            documents.append((path, document))
            for name, words in document.get("terms", {}).items():
                terms.setdefault(name, []).extend(_texts(f"terms.{name}", words))
        for path, document in documents:  # noqa: B007 - the handler names the file
            for rule in _rules(document, terms, book):
                book[rule.id] = rule
    except (yaml.YAMLError, ValueError, UsageError) as error:
        raise UsageError(f"bad rule file {path}: {error}") from None
    return book


def _document(data: bytes) -> dict[str, Any]:
    # The base loader keeps `yes`, `no` and `on` as the words that they are in a phrase.
    document = yaml.load(data, yaml.CBaseLoader)
    if isinstance(document, list):
        document = {"rules": document}
    elif isinstance(document, dict) and "id" in document:
        document = {"rules": [document]}
    shapes = {"terms": dict, "rules": list}
    if not isinstance(document, dict) or not all(isinstance(v, shapes.get(k, ())) for k, v in document.items()):
        raise ValueError("expected `rules`, a list, and optionally `terms`, a mapping")
    return document


def _rules(document: dict[str, Any], terms: Terms, book: Rulebook) -> Iterator[Rule]:
    for number, entry in enumerate(document.get("rules", []), 1):
        if not isinstance(entry, dict):
            raise ValueError(f"rule {number} is not a mapping")
        try:
            yield _extended(entry, terms, book) if "extends" in entry else _new(entry, terms, book)
        except (ValueError, UsageError) as error:
            raise ValueError(f"rule '{entry.get('id', entry.get('extends', number))}': {error}") from None


def _new(entry: dict[str, Any], terms: Terms, book: Rulebook) -> Rule:
    if missing := [key for key in ("id", "severity", "why", "fix") if not entry.get(key)]:
        raise ValueError(f"lacks {', '.join(missing)}")
    rule = Rule(**{key: _value(key, value, terms) for key, value in entry.items()})
    if rule.id in book:
        raise ValueError("the id is already taken")
    return rule


def _extended(entry: dict[str, Any], terms: Terms, book: Rulebook) -> Rule:
    """An earlier rule with more wording, such as another language's."""
    if (rule := book.get(str(entry["extends"]))) is None:
        raise unknown("rule", str(entry["extends"]), book)
    if not (keys := entry.keys() - {"extends"}) <= _LISTS:
        raise ValueError(f"`extends` can add only {', '.join(sorted(_LISTS))}")
    return dataclasses.replace(rule, **{key: getattr(rule, key) + _value(key, entry[key], terms) for key in keys})


_LISTS = {"phrases", "unless", "patterns", "must_match", "must_not_match"}
_KEYS = {field.name for field in dataclasses.fields(Rule)}
_CHOICES = {"severity": [*Severity, "signal"], "category": list(CATEGORIES)}


def _value(key: str, value: Any, terms: Terms) -> Any:
    if key not in _KEYS:
        raise unknown("key", key, _KEYS)
    if key in {"phrases", "unless"}:
        return tuple(parse_phrase(source, terms) for source in _texts(key, value))
    if key == "patterns":
        return tuple(map(_checked_pattern, _texts(key, value)))
    if key in {"must_match", "must_not_match"}:
        return tuple(_texts(key, value))
    if not isinstance(value, str):
        raise ValueError(f"`{key}` must be text")
    if key in _CHOICES and value.lower() not in _CHOICES[key]:
        raise ValueError(f"`{key}` must be one of {', '.join(_CHOICES[key])}")
    if key == "severity":
        return None if value.lower() == "signal" else Severity(value.lower())
    if key == "weight":
        if value not in map(str, range(MAX_WEIGHT + 1)):
            raise ValueError(f"`weight` must be from 0 to {MAX_WEIGHT}")
        return int(value)
    return value.lower() if key == "category" else value.strip()


def _texts(key: str, value: Any) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise ValueError(f"`{key}` must be a list of text")
    return value


def _checked_pattern(pattern: str) -> str:
    options = re2.Options()
    options.log_errors = False
    try:
        size = re2.compile(pattern, options).programsize
    except re2.error as error:
        raise ValueError(f"the pattern {pattern} is not RE2 syntax: {error}") from None
    if size > limits.PATTERN_SIZE:
        raise ValueError(
            f"the pattern {pattern} is past the limit of {limits.PATTERN_SIZE:,} instructions; lower its repeat counts"
        )
    return pattern
