"""`memaudit baseline` and `memaudit snapshot`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from auditor.cli import options as option
from auditor.cli.output import progress_bar, warn
from auditor.errors import UsageError
from auditor.files import check_output, lies_in, save

if TYPE_CHECKING:
    from auditor.model import Report

ORDER = 30

Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The JSON file to write.")]
_GAPS_NAMED = 5


def register(app: typer.Typer) -> None:
    app.command()(baseline)
    app.command()(snapshot)


def baseline(
    paths: option.Paths,
    output: Output,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why the new entries are accepted.")] = "",
    expires: Annotated[str | None, typer.Option(metavar="DATE", help="The last day that they count.")] = None,
    policy: option.Policy = None,
    rules: option.Rules = None,
    as_of: option.AsOf = None,
    jobs: option.Jobs = None,
    no_model: option.NoModel = False,
    model: option.Model = None,
    fields: option.Fields = None,
    logs: option.Logs = None,
) -> None:
    """Accept today's findings, so that `scan --baseline` fails only on new ones."""
    from auditor import audit
    from auditor.gate import baseline
    from auditor.reports.wording import counted

    last_day = option.day("--expires", expires)
    # A baseline may replace an earlier one, even inside the store, and nothing else there.
    earlier = None
    with suppress(UsageError):
        earlier = baseline.load(output) if output.is_file() else None
    if earlier is None:
        check_output(output, option.files_read(paths, logs, rules, policy))
        if output.is_file() and b"memaudit-baseline" in output.read_bytes():
            # Its reasons and dates would be lost, so say what is wrong with it.
            baseline.load(output)
    options = option.audit_options(
        policy=policy, rules=rules, as_of=as_of, jobs=jobs, no_model=no_model, model=model, fields=fields, logs=logs
    )
    with progress_bar() as progress:
        report = audit.scan(paths, options, progress=progress)
    if report.record_count:
        accepted = baseline.accept(report.case, earlier or baseline.Baseline(), reason, last_day)
        save(output, baseline.dumps(accepted))
        urgent = sum(entry.severity in {"high", "critical"} for entry in accepted.entries)
        warn(f"wrote {output}: {counted(len(accepted.entries), 'finding')} accepted, {urgent:,} high or critical")
        if expired := sum(entry.has_expired(options.as_of) for entry in accepted.entries):
            warn(f"{expired:,} of its entries have expired; renew them with a later --expires")
    _finish(report)


def snapshot(paths: option.Paths, output: Output, fields: option.Fields = None) -> None:
    """Record today's hashes outside the store, for `scan --snapshot`."""
    from auditor import audit
    from auditor.gate import snapshot
    from auditor.reports.wording import counted

    check_output(output, paths)
    if any(lies_in(output, path) for path in paths):
        raise UsageError(f"{output} is inside the store, where whoever can write a record could rewrite it too.")
    with progress_bar() as progress:
        report = audit.scan(paths, option.audit_options(no_model=True, fields=fields), progress=progress)
    if report.record_count:
        save(output, snapshot.dumps(report.case))
        warn(f"wrote {output}: the hashes of {counted(report.record_count, 'record')}")
    _finish(report)


def _finish(report: "Report") -> None:
    if not report.complete:
        for gap in report.gaps[:_GAPS_NAMED]:
            warn(f"not read: {gap}")
        warn("the audit is incomplete, and no scan will pass until its gaps are closed")
        raise typer.Exit(3)
