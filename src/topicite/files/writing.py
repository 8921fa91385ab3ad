"""Writing a file whole or not at all, and never over an input."""

import os
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from topicite.errors import InputError

_SECONDS_UNTIL_ABANDONED = 24 * 60 * 60


def refuse_to_overwrite(output: Path, inputs: Iterable[Path]) -> None:
    if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
        raise InputError(f"{output}: is also an input, and would be overwritten. Write to another place.")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only once it is complete and on disk."""
    try:
        is_stream = path.is_char_device() or path.is_fifo()  # such as /dev/stdout, which must stay what it is
        with path.open("wb") if is_stream else _partial_file(Path(os.path.realpath(path))) as file:
            yield file
    except OSError as error:
        raise InputError(f"{path}: could not be written ({error.strerror}), and is as it was.") from error


@contextmanager
def _partial_file(target: Path) -> Iterator[BinaryIO]:
    target.parent.mkdir(parents=True, exist_ok=True)
    _remove_abandoned(target.parent)
    partial = target.with_name(f".topicite-{secrets.token_hex(8)}.partial")
    try:
        with partial.open("xb") as file:
            with suppress(OSError):  # a new file has no permissions to keep
                shutil.copymode(target, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _remove_abandoned(folder: Path) -> None:
    """A killed process leaves its partial file. A recent one may still be being written."""
    for partial in folder.glob(".topicite-*.partial"):
        with suppress(OSError):
            if time.time() - partial.stat().st_mtime > _SECONDS_UNTIL_ABANDONED:
                partial.unlink()
