"""The settings at the top of a Markdown file."""

import re
from typing import Any

import yaml

FRONT_MATTER = re.compile(
    r"\s*---[ \t]*\n(?=[ \t]*[#\w\"'])(.{0,100000}?\n)(?:---|\.\.\.)[ \t]*(?=\n|\Z)", re.DOTALL
)


def settings(text: str) -> dict[str, Any]:
    """YAML as strings, lists and dicts. Tags, such as R Markdown's `!r`, are passed over and never run."""
    loaded = yaml.load(text, yaml.BaseLoader)
    return loaded if isinstance(loaded, dict) else {}


def strings(value: object) -> list[str]:
    """A setting that may be one string or a list of them."""
    return [
        item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str) and item
    ]
