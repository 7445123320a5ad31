"""Reports to stdout, and diagnostics and progress to stderr."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import Console, RenderableType


def emit(data: bytes) -> None:
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.flush()
    except BrokenPipeError:
        # A reader such as `head` has left. The exit code must still be the audit's.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def display(renderable: "RenderableType") -> None:
    from auditor.reports.terminal import as_text

    draw(partial(as_text, renderable))


def draw(render: "Callable[[Console], str]") -> None:
    """Print what `render` makes for this terminal's width and colours."""
    from rich.console import Console

    emit(render(Console(highlight=False)).encode(sys.stdout.encoding, "backslashreplace"))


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
