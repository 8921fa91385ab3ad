"""Where libraries built from plain sources, and models trained on first use, are kept."""

import hashlib
import json
from pathlib import Path
from typing import Any

from topicite.files.finding import cache_folder


def path_for(*key: Any) -> Path:
    return cache_folder() / "libraries" / digest(key)


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, default=str).encode()).hexdigest()[:32]
