"""Where a command's lines go."""

import gzip
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import islice
from pathlib import Path

import click

from topicite.files.finding import suffix_of
from topicite.files.writing import refuse_to_overwrite, replacing

_LINES_AT_ONCE = 1000


def check_output(output: Path | None, inputs: Iterable[Path | None]) -> None:
    """Refuse, before any work, to write over an input or a folder."""
    if output is None or not output.exists():
        return
    if output.is_dir():
        raise click.UsageError(f"{output} is a folder. Give the name of a file.")
    for each in filter(None, inputs):
        refuse_to_overwrite(output, each.rglob("*") if each.is_dir() else [each])


def format_of(output: Path | None, formats: tuple[str, ...]) -> str:
    """The format that the file's name asks for, or else text."""
    suffix = suffix_of(output).removeprefix(".") if output else ""
    return suffix if suffix in formats else "text"


def write_lines(lines: Iterable[str], output: Path | None = None) -> None:
    """To standard output, or to a file that is gzipped if its name ends in .gz."""
    if output is None:
        sys.stdout.writelines(_batches(lines))
        return
    with (
        replacing(output) as file,
        gzip.GzipFile("", "wb", 1, file, mtime=0) if output.suffix == ".gz" else nullcontext(file) as sink,
    ):
        for batch in _batches(lines):
            sink.write(batch.encode(errors="replace"))


def _batches(lines: Iterable[str]) -> Iterator[str]:
    remaining = iter(lines)
    while batch := list(islice(remaining, _LINES_AT_ONCE)):
        yield "\n".join([*batch, ""])
