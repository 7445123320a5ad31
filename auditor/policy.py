"""What an organisation expects of its memories."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from auditor.model import Severity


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


def load_policy(source: Path | str | None) -> Policy:
    return Policy(strict=source == "strict")
