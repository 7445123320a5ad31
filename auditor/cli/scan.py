"""`memaudit scan`."""

import gc
import sys
from pathlib import Path
from types import ModuleType
from typing import Annotated, Literal

import typer

from auditor import reports
from auditor.cli import options as option
from auditor.cli.output import display, emit, progress_bar, warn
from auditor.errors import UsageError
from auditor.files import check_output, save

ORDER = 10

FailOn = Literal["low", "medium", "high", "critical", "never"]


def register(app: typer.Typer) -> None:
    app.command()(scan)


def scan(
    paths: option.Paths,
    format: Annotated[
        str | None,
        typer.Option("--format", metavar="FORMAT", help="terminal, json, html, sarif, markdown, csv or sqlite."),
    ] = None,
    outputs: option.Outputs = None,
    fail_on: Annotated[FailOn, typer.Option(case_sensitive=False, help="Exit 1 at this severity or above.")] = "high",
    policy: option.Policy = None,
    rules: option.Rules = None,
    as_of: option.AsOf = None,
    jobs: option.Jobs = None,
    no_model: option.NoModel = False,
    model: option.Model = None,
    fields: option.Fields = None,
    baseline: Annotated[Path | None, typer.Option(metavar="FILE", help="Leave out the findings accepted here.")] = None,
    snapshot: Annotated[Path | None, typer.Option(metavar="FILE", help="Report what changed since it.")] = None,
    since: Annotated[str | None, typer.Option(metavar="GIT_REV", help="Gate on what changed since it.")] = None,
    logs: option.Logs = None,
    state: Annotated[Path | None, typer.Option(metavar="DIR", help="Hold the store against this ledger.")] = None,
) -> None:
    """Audit memory stores, and rank the records to look at first."""
    from auditor import audit
    from auditor.model import Severity

    outputs = outputs or []
    to_stdout, to_files = _destinations(format, outputs)
    for output in outputs:
        check_output(output, option.files_read(paths, logs, baseline, snapshot, rules, state, policy))
    options = option.audit_options(
        fail_on=None if fail_on == "never" else Severity(fail_on),
        policy=policy, rules=rules, as_of=as_of, jobs=jobs, no_model=no_model, model=model, fields=fields,
        baseline=baseline, snapshot=snapshot, since=since, logs=logs, state=state,
    )  # fmt: skip
    # A scan keeps nearly all that it allocates, so looking for cycles only costs time.
    gc.disable()
    with progress_bar() as progress:
        report = audit.scan(paths, options, progress=progress)

    for output, module in to_files:
        save(output, module.render(report))
        warn(f"wrote {output}")
    if to_stdout and hasattr(to_stdout, "view"):
        display(to_stdout.view(report))
    elif to_stdout:
        emit(to_stdout.render(report))
    raise typer.Exit(report.exit_code)


def _destinations(format: str | None, outputs: list[Path]) -> tuple[ModuleType | None, list[tuple[Path, ModuleType]]]:
    """What goes to stdout and to each file. `--format` names a lone file's format, unless its suffix names another."""
    chosen = reports.named(format) if format else None
    to_files = []
    for output in outputs:
        module = reports.for_file(output)
        is_lone_text = len(outputs) == 1 and module is not None and module.SUFFIXES == (".txt",)
        if chosen and (module is None or is_lone_text):
            module = chosen
        if module is None:
            raise UsageError(f"cannot tell a format from the name {output}; add --format.")
        to_files.append((output, module))
    if any(module is chosen for _, module in to_files):
        return None, to_files
    if format and format.lower() == "sqlite" and sys.stdout.isatty():
        raise UsageError("a database cannot go to a terminal; add -o case.sqlite.")
    return chosen or reports.named("terminal"), to_files
