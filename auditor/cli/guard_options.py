"""Arguments and options of the commands that use the state directory."""

from pathlib import Path
from typing import Annotated

import typer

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
