"""Progress and messages, on standard error."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

import click

from topicite.progress import Advance

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BEFORE_LOGGING = 2.0


def say(message: str) -> None:
    click.echo(message, err=True)


@contextmanager
def progress_bar(label: str, total: float | None) -> Iterator[Advance]:
    """A bar on a terminal; in a log, one line for each step that turns out to be slow."""
    if not sys.stderr.isatty():
        timer = threading.Timer(_SECONDS_BEFORE_LOGGING, say, [f"{label}..."])
        timer.start()
        try:
            yield lambda amount: None
        finally:
            timer.cancel()
        return
    bars = _bars()
    task = bars.add_task(label, total=total)
    bars.start()
    try:
        yield lambda amount: bars.advance(task, amount)
    finally:
        bars.remove_task(task)
        if not bars.tasks:
            bars.stop()


@cache
def _bars() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    return Progress(
        *columns, TimeElapsedColumn(), console=Console(stderr=True), transient=True, redirect_stdout=False
    )
