"""How an audit is configured. Nothing here ever comes from the store."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time
from pathlib import Path

from auditor.model import Severity


@dataclass(frozen=True, kw_only=True)
class Options:
    """The options of `memaudit scan`. `fail_on=None` is `--fail-on never`."""

    fail_on: Severity | None = Severity.HIGH
    policy: Path | str | None = None
    rules: Path | None = None
    as_of: date = field(default_factory=lambda: datetime.now(UTC).date())
    jobs: int = 1
    # True for the shipped classifier, a folder for another, False for rules alone.
    model: Path | bool = True
    baseline: Path | None = None
    snapshot: Path | None = None
    since: str | None = None
    logs: Sequence[Path] = ()
    state: Path | None = None
    # An export's own column names, by memaudit's: {"text": "note"}.
    field_names: Mapping[str, str] = field(default_factory=dict)

    @property
    def as_of_time(self) -> datetime:
        """The start of that day, in UTC."""
        return datetime.combine(self.as_of, time(), UTC)
