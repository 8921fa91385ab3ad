"""Files as bytes, within a size limit, and as text."""

import gzip
import io
import math
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from topicite.errors import InputError

MAX_FILE_BYTES = 2**30
_UNPACKED_AT_ONCE = 2**26
_GZIP_MAGIC = b"\x1f\x8b"
_LIKELY_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
_UTF8_READ_AS_LATIN = re.compile(r"[Â-ô][\x80-\xbfŒ-ƒˆ˜–-›€™]")
_confinement: ContextVar[Path | None] = ContextVar("confinement", default=None)


class Decoded(NamedTuple):
    text: str
    encoding: str


@contextmanager
def confined_to(folder: Path) -> Iterator[None]:
    """Read nothing outside the folder, whatever paths an uploaded file names."""
    token = _confinement.set(folder.resolve())
    try:
        yield
    finally:
        _confinement.reset(token)


def is_within_reach(path: Path) -> bool:
    folder = _confinement.get()
    return folder is None or Path(os.path.realpath(path)).is_relative_to(folder)


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """The file's content, unpacked if it is gzipped. `limit` holds before and after unpacking."""
    too_large = InputError(f"{path}: larger than the limit of {limit // 2**20:,} MiB. Split the file.")
    if not is_within_reach(path):
        raise InputError(f"{path}: lies outside the files that were given. Add it to them.")
    try:
        if path.stat().st_size > limit:
            raise too_large
        data = path.read_bytes()
        if data.startswith(_GZIP_MAGIC):
            packed = gzip.GzipFile(fileobj=io.BytesIO(data))
            data = packed.read(_UNPACKED_AT_ONCE)
            if packed.seek(limit + 1) > limit:  # measures the rest without holding it
                raise too_large
            if packed.tell() > len(data):
                packed.rewind()
                data = packed.read()
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path}: the gzip data is damaged ({error}). Copy the file again.") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path.") from error
    if len(data) > limit:
        raise too_large
    return data


def decode(data: bytes, name: str | Path) -> Decoded:
    from charset_normalizer import from_bytes

    # Any that fits will do, in our order: the library's own ranking can prefer Latin-1 to cp1252.
    matches = from_bytes(data, cp_isolation=_LIKELY_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    match = min(matches, key=lambda match: _LIKELY_ENCODINGS.index(match.encoding), default=None)
    if match is None:
        raise InputError(f"{name}: not a text file. Save it as UTF-8 text.")
    return Decoded(str(match), match.encoding)


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path).text


def mended(text: str) -> str:
    """Turn "MÃ¼ller" back into "Müller": exports hold such text, and so does a file of mixed encodings."""
    if text.isascii() or not _UTF8_READ_AS_LATIN.search(text):
        return text
    from ftfy import fix_encoding

    return fix_encoding(text)
