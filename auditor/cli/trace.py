"""`memaudit trace`."""

import gc
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from auditor.cli import options as option
from auditor.cli.output import draw, emit, progress_bar, warn
from auditor.errors import UsageError
from auditor.files import check_output, save

ORDER = 25

Format = Literal["terminal", "json", "html", "csv"]
_BY_SUFFIX: dict[str, Format] = {".txt": "terminal", ".json": "json", ".html": "html", ".htm": "html", ".csv": "csv"}


def register(app: typer.Typer) -> None:
    app.command()(trace)


def trace(
    paths: option.Paths,
    logs: option.Logs = None,
    session: Annotated[str | None, typer.Option(metavar="ID", help="List the records in its context.")] = None,
    record: Annotated[str | None, typer.Option(metavar="ID", help="Find its origin, readers and spread.")] = None,
    format: Annotated[
        Format | None, typer.Option("--format", case_sensitive=False, help="CSV lists the affected sessions.")
    ] = None,
    outputs: option.Outputs = None,
    policy: option.Policy = None,
    rules: option.Rules = None,
    as_of: option.AsOf = None,
    jobs: option.Jobs = None,
    no_model: option.NoModel = False,
    model: option.Model = None,
    fields: option.Fields = None,
    state: Annotated[Path | None, typer.Option(metavar="DIR", help="As for scan.")] = None,
) -> None:
    """Trace a bad session or a record to its source and its reach.

    Exit codes: 0 traced, 2 wrong usage or an unknown id, 3 part of the evidence could not be read.
    """

    from auditor.incident import formats, terminal, tracing

    to_files = [(output, _format_of(output, format)) for output in outputs or ()]
    for output, _ in to_files:
        check_output(output, option.files_read(paths, logs, rules, state, policy))
    options = option.audit_options(
        policy=policy, rules=rules, as_of=as_of, jobs=jobs, no_model=no_model, model=model, fields=fields,
        logs=logs, state=state,
    )  # fmt: skip
    # As in a scan, nearly all that is allocated is kept.
    gc.disable()
    with progress_bar() as progress:
        found = tracing.trace(paths, options, session=session, record=record, progress=progress)

    for output, name in to_files:
        save(output, formats.RENDERERS[name](found))
        warn(f"wrote {output}")
    to_stdout = None if any(name == format for _, name in to_files) else format or "terminal"
    if to_stdout == "terminal":
        draw(partial(terminal.render, found))
    elif to_stdout:
        emit(formats.RENDERERS[to_stdout](found))
    # The CSV has no place for gaps.
    for gap in found.gaps if to_stdout != "terminal" else ():
        warn(f"not read: {gap}")
    raise typer.Exit(3 if found.gaps else 0)


def _format_of(output: Path, chosen: Format | None) -> Format:
    by_suffix = _BY_SUFFIX.get(output.suffix.lower())
    if name := (chosen if by_suffix == "terminal" else by_suffix) or chosen or by_suffix:
        return name
    raise UsageError(f"cannot tell a format from the name {output}; end it in .json, .html, .csv or .txt.")
