"""Which files a folder has, whether they have changed, and where the cache is."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path


def files_under(folder: Path) -> Iterator[Path]:
    """In a file manager's order, without hidden files and the leftovers of Word and macOS."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(filter(_is_shown, folders), key=_in_order)
        files = (Path(parent, name) for name in sorted(filter(_is_shown, names), key=_in_order))
        yield from filter(Path.is_file, files)


def _is_shown(name: str) -> bool:
    return not name.startswith((".", "~$", "__MACOSX"))


def _in_order(name: str) -> tuple[str, str]:
    """2.txt before 10.txt."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name


def suffix_of(path: Path) -> str:
    """In lower case, and of the file within if it is gzipped."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def required_files(named: list[Path]) -> set[Path]:
    """Those that must be readable. A PDF among others is one record, which must not lose the rest."""
    papers = filter(os.path.isfile, (path for path in named if suffix_of(path) == ".pdf"))
    return set(named).difference(papers if len(named) > 1 else ())


def stamps(files: Iterable[Path]) -> dict[str, list[int] | None]:
    """What tells that a file has changed, appeared or gone."""
    return {os.path.realpath(file): _stamp(file) for file in files}


def _stamp(file: Path) -> list[int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]


def cache_folder() -> Path:
    """Where things that can be made again are kept; TOPICITE_CACHE moves it."""
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("TOPICITE_CACHE") or user_cache_path("topicite"))
    with suppress(OSError):  # a read-only home matters only to a write, which then says so
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
