"""Reports to stdout, and diagnostics and progress to stderr."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import RenderableType


def emit(data: bytes) -> None:
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.flush()
    except BrokenPipeError:
        # A reader such as `head` has left. The exit code must still be the audit's.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def display(renderable: "RenderableType") -> None:
    from rich.console import Console

    from auditor.reports.terminal import as_text

    emit(as_text(renderable, Console(highlight=False)).encode(sys.stdout.encoding, "backslashreplace"))


def warn(message: str) -> None:
    from auditor.reports.safe import visible, without_ci_commands

    print(without_ci_commands(visible(f"memaudit: {message}")), file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    # No refresh thread: workers are forked while the bar is up.
    columns = "Scanning", BarColumn(), MofNCompleteColumn(), "records"
    with Progress(
        *columns, console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
    ) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total, refresh=True)
