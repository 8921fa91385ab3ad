"""Where libraries built from plain sources, and models trained on first use, are kept."""

import hashlib
import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from topicite.files import cache_folder


def path_for(*key: Any) -> Path:
    return cache_folder() / "libraries" / digest(key)


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, default=str).encode()).hexdigest()[:32]


def stamps(files: Iterable[Path]) -> dict[str, list[int] | None]:
    """What tells that a file has changed, appeared or gone."""
    return {os.path.realpath(file): _stamp(file) for file in files}


def _stamp(file: Path) -> list[int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]
