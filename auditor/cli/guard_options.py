"""What the commands that use the state directory share."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from auditor.cli.output import display, emit

if TYPE_CHECKING:
    from rich.console import RenderableType

StateDir = Annotated[
    Path | None,
    typer.Option(
        "--state", metavar="DIR", readable=False,
        help="The ledger and quarantine. Default: MEMAUDIT_STATE, or your state directory.",
    ),
]  # fmt: skip
RecordIds = Annotated[list[str], typer.Argument(metavar="RECORD_ID...", help="As the scan report gives them.")]
Reason = Annotated[str, typer.Option(metavar="TEXT", show_default=False, help="Why, for the ledger.")]
By = Annotated[str, typer.Option(metavar="NAME", show_default=False, help="Who, for the ledger. Default: your login.")]
Format = Annotated[Literal["terminal", "json"], typer.Option("--format")]


def say(*lines: str) -> None:
    """Plain lines, never wrapped, so that an id or a hash can be copied whole."""
    from auditor.reports.safe import visible, without_ci_commands
    from auditor.text.secrets import masker

    text = "".join(visible(masker()(line)).replace("\n", " ") + "\n" for line in lines)
    emit(without_ci_commands(text).encode())


def say_entries(entries: Iterable[tuple[str, Iterable[str]]]) -> None:
    """Each heading, with its stored text set in beneath it."""
    from rich.console import Group

    from auditor.reports.terminal import indented, text

    parts: list[RenderableType] = []
    for heading, lines in entries:
        parts += text(heading, "bold"), *(indented(text(line)) for line in lines)
    display(Group(*parts))


def say_json(**values: Any) -> None:
    from auditor.reports.json import SCHEMA_VERSION, dumps

    # A name or a reason from the command line need not be UTF-8.
    valid = json.loads(json.dumps(values, ensure_ascii=False).encode(errors="replace"))
    emit(dumps({"schema_version": SCHEMA_VERSION, **valid}))
