"""Reading users' files within a size limit, and writing files whole or not at all."""

import gzip
import io
import os
import secrets
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from topicite.errors import InputError

MAX_FILE_BYTES = 2**30
_GZIP_MAGIC = b"\x1f\x8b"
_LIKELY_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]


class Decoded(NamedTuple):
    text: str
    encoding: str


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """The file's content, unpacked if it is gzipped. `limit` holds before and after unpacking."""
    too_large = InputError(f"{path}: larger than the limit of {limit // 2**20:,} MiB. Split the file.")
    try:
        if path.stat().st_size > limit:
            raise too_large
        data = path.read_bytes()
        if data.startswith(_GZIP_MAGIC):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path}: the gzip data is damaged ({error}). Copy the file again.") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path.") from error
    if len(data) > limit:
        raise too_large
    return data


def decode(data: bytes, name: str | Path) -> Decoded:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=_LIKELY_ENCODINGS, threshold=1.0).best()
    if match is None:
        raise InputError(f"{name}: not a text file. Save it as UTF-8 text.")
    return Decoded(str(match), match.encoding)


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path).text


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only once it is complete and on disk."""
    target = path.resolve()
    partial = target.with_name(f".{target.name}.{secrets.token_hex(4)}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        raise InputError(f"{path}: could not be written ({error.strerror}), and is as it was.") from error
    finally:
        if partial.exists():
            partial.unlink()


def cache_folder() -> Path:
    """Where things that can be made again are kept; TOPICITE_CACHE moves it."""
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("TOPICITE_CACHE") or user_cache_path("topicite"))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
