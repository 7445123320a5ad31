"""The commands: the only code that prints or exits. Each module here with `register(app)` adds some.

They import the pipeline inside the command, so that `--help` does not wait for it.
"""

import os
import signal
import sys
from typing import Annotated

import typer

from auditor import __version__
from auditor.errors import StateError, UsageError
from auditor.plugins import modules_with


def _print_version(asked: bool) -> None:
    if asked:
        print(f"memaudit {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Audit AI agents' memory stores for tampering, planted instructions and records with no explanation.

    Exit codes: 0 passed, 1 findings at or above --fail-on, 2 wrong usage, 3 incomplete audit.
    """


def build_app() -> typer.Typer:
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(_root)
    for module in modules_with(__name__, "register"):
        module.register(app)
    return app


def main() -> None:
    # Nothing here multiplies large matrices, and idle BLAS threads slow every start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Unwinding removes workers and private copies.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        build_app()(prog_name="memaudit")
    except UsageError as error:
        _fail(str(error), 2)
    except StateError as error:
        _fail(str(error), 3)
    except Exception as error:
        # Left alone, Python would exit 1, which means "findings".
        if os.environ.get("MEMAUDIT_DEBUG"):
            import traceback

            traceback.print_exc()
        _fail(f"internal error, so nothing is known to have passed: {error!r}. Set MEMAUDIT_DEBUG=1 for details.", 3)


def _fail(message: str, code: int) -> None:
    from auditor.cli.output import warn

    warn(message)
    sys.exit(code)
