"""What an organisation expects of its memories. docs/policy.md describes the file."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from auditor.errors import UsageError, unknown
from auditor.fields import SPELLINGS, field_named
from auditor.model import Severity
from auditor.rulebook import SHIPPED

VERSION = 1
_STRICT = SHIPPED / "policies" / "strict.yaml"


@dataclass(frozen=True, kw_only=True)
class Policy:
    strict: bool = False
    required_fields: tuple[str, ...] = ()
    allowed_kinds: tuple[str, ...] | None = None
    trusted_sources: tuple[str, ...] = ()
    global_allowlist: tuple[str, ...] | None = None
    max_global: int | None = None
    max_age_days: int | None = None
    min_confidence: float = 0.5
    artifacts: Path | None = None
    reviewers: tuple[str, ...] = ()
    # None turns a rule off.
    severity: Mapping[str, Severity | None] = field(default_factory=dict)

    def check_rule_names(self, known: Collection[str]) -> None:
        for rule in self.severity.keys() - known:
            raise unknown("rule under the policy's `severity`", rule, known)


def load_policy(source: Path | str | None) -> Policy:
    """The default policy, the one named "strict", or the one in a file."""
    if source is None:
        return Policy()
    values = _read(_STRICT if source == "strict" else Path(source))
    if values.get("strict"):
        base = _read(_STRICT)
        values = base | values | {"severity": base["severity"] | values.get("severity", {})}
    return Policy(**values)


class _Loader(yaml.SafeLoader):
    """Refuses a repeated key, which YAML would let silently replace the first."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise ValueError(f"`{key.value}` appears twice.")
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            document = yaml.load(file, _Loader)
        if not isinstance(document, dict | None):
            raise ValueError("expected keys and values, such as `max_age_days: 180`.")
        values = {key: _value(key, value) for key, value in (document or {}).items()}
        if "artifacts" in values:
            values["artifacts"] = path.parent / values["artifacts"]
            if not values["artifacts"].is_dir():
                raise ValueError(f"`artifacts` names {values['artifacts']}, which is not a folder.")
    except OSError as error:
        raise UsageError(f"cannot read the policy {path}: {error.strerror}. Give a YAML file, or `strict`.") from None
    except (yaml.YAMLError, ValueError, RecursionError, UsageError) as error:
        raise UsageError(f"bad policy {path}: {error}") from None
    values.pop("version", None)
    return values


def _is_texts(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) and item.strip() for item in value)


_TEXTS = "a list of text", _is_texts
_COUNT = "a whole number, 0 or more", lambda value: type(value) is int and 0 <= value < 10**9
_EXPECTED: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "version": (str(VERSION), lambda value: type(value) is int and value == VERSION),
    "strict": ("true or false", lambda value: isinstance(value, bool)),
    "required_fields": _TEXTS,
    "allowed_kinds": _TEXTS,
    "trusted_sources": _TEXTS,
    "global_allowlist": _TEXTS,
    "max_global": _COUNT,
    "max_age_days": _COUNT,
    "min_confidence": ("a number from 0 to 1", lambda value: type(value) in {int, float} and 0 <= value <= 1),
    "artifacts": ("the path of a folder", lambda value: isinstance(value, str)),
    "reviewers": _TEXTS,
    "severity": ("a mapping from rule ids to severities", lambda value: isinstance(value, dict)),
}


def _value(key: Any, value: Any) -> Any:
    if key not in _EXPECTED:
        raise unknown("key", str(key), _EXPECTED)
    expected, fits = _EXPECTED[key]
    if not fits(value):
        raise ValueError(f"`{key}` must be {expected}.")
    if key == "severity":
        return {str(rule): _severity(rule, band) for rule, band in value.items()}
    if key == "required_fields":
        return tuple(dict.fromkeys(map(_field, value)))
    if key == "allowed_kinds":
        return tuple(kind.strip().lower() for kind in value)
    return tuple(map(str.strip, value)) if isinstance(value, list) else value


def _field(spelling: str) -> str:
    if name := field_named(spelling):
        return name
    raise unknown("field under `required_fields`", spelling, SPELLINGS)


def _severity(rule: str, band: Any) -> Severity | None:
    # YAML reads a bare `off` as false.
    word = "off" if band is False else band.lower() if isinstance(band, str) else ""
    if word not in {*Severity, "off"}:
        raise ValueError(f"`severity.{rule}` must be one of off, {', '.join(Severity)}.")
    return None if word == "off" else Severity(word)
