"""Where libraries built from plain sources, and models trained on first use, are kept."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from topicite.files.finding import cache_folder


def path_for(*key: Any) -> Path:
    folder = cache_folder() / "libraries"
    with suppress(OSError):
        folder.mkdir(mode=0o700, exist_ok=True)  # TOPICITE_CACHE may name a folder that others can read
    return folder / digest(key)


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, default=str).encode()).hexdigest()[:32]
