"""Arguments and options that several commands take."""

import os
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from auditor.errors import UsageError, unknown

Paths = Annotated[list[Path], typer.Argument(metavar="PATH...", readable=False, help="Folders, archives or files.")]
StorePath = Annotated[Path, typer.Argument(metavar="PATH", readable=False, help="The store.")]
Policy = Annotated[str | None, typer.Option(metavar="FILE|strict", help="What is expected of records.")]
Rules = Annotated[Path | None, typer.Option(metavar="DIR", help="A folder of your own rules.")]
AsOf = Annotated[str | None, typer.Option(metavar="DATE", help="The date to judge expiry by. Default: today.")]
Jobs = Annotated[int | None, typer.Option(metavar="N", min=1, help="Worker processes. Default: one for each core.")]
NoModel = Annotated[bool, typer.Option("--no-model", help="Judge text by rules alone.")]
Model = Annotated[Path | None, typer.Option(metavar="DIR", help="A classifier that you trained.")]
Logs = Annotated[list[Path] | None, typer.Option("--log", metavar="FILE", help="A retrieval log. Repeatable.")]
Format = Annotated[Literal["terminal", "json"], typer.Option("--format")]
Outputs = Annotated[
    list[Path] | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write a report, in the format of its suffix. Repeatable."),
]
Fields = Annotated[
    list[str] | None,
    typer.Option("--field", metavar="NAME=COLUMN", help="An export's column for a field, as in text=note. Repeatable."),
]


def audit_options(
    *,
    as_of: str | None = None,
    jobs: int | None = None,
    no_model: bool = False,
    model: Path | None = None,
    logs: list[Path] | None = None,
    fields: list[str] | None = None,
    **as_given: Any,
) -> Any:
    """An `Options` from the command line's spellings."""
    from auditor.options import Options

    return Options(
        as_of=day("--as-of", as_of) or datetime.now(UTC).date(),
        jobs=jobs or min(8, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1),
        model=classifier(no_model, model),
        logs=tuple(logs or ()),
        field_names=dict(map(_field_name, fields or ())),
        **as_given,
    )


def classifier(no_model: bool, model: Path | None) -> Path | bool:
    return not no_model and (model or True)


def day(flag: str, text: str | None) -> date | None:
    from auditor.fields import parse_time

    try:
        return parse_time(text).date() if text else None
    except ValueError as error:
        raise UsageError(f"{flag} '{text}' {error}.") from None


def files_read(paths: list[Path], logs: list[Path] | None, *others: Path | str | None) -> list[Path]:
    """All that a command reads, which no output may overwrite."""
    return [*paths, *(logs or ()), *(Path(path) for path in others if path)]


def _field_name(pair: str) -> tuple[str, str]:
    from auditor.fields import SPELLINGS

    name, _, column = pair.partition("=")
    if not column:
        raise UsageError(f"--field '{pair}' must be NAME=COLUMN, as in text=note.")
    if name not in (known := {"id", "text", *SPELLINGS}):
        raise unknown("field", name, known)
    return name, column
