"""Looking into JSON that other programs wrote, where any value may be missing or of another type."""

import json
import re
from collections.abc import Iterator
from typing import Any

from topicite.sources.record import Problem

_OPENS_ONE_VALUE = re.compile(r"\s*(?:\[|\{[ \t\r]*\n)")


def at(value: Any, *path: str | int) -> Any:
    """The value at the end of a path of keys and positions, or None."""
    for step in path:
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list) and isinstance(step, int) and step < len(value):
            value = value[step]
        else:
            return None
    return value


def string(value: Any) -> str:
    """A text or a number as text; of a list, its first item; of anything else, nothing."""
    if isinstance(value, list) and value:
        value = value[0]
    return str(value) if isinstance(value, str | int | float) else ""


def items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def values_in(text: str) -> Iterator[tuple[str, Any]]:
    """The one value of a JSON file, or of each line, with its place. What is not JSON is a Problem."""
    whole = _parse(text, first_line=1)
    if not isinstance(whole, Problem) or _OPENS_ONE_VALUE.match(text):
        yield "", whole
    else:
        for number, line in enumerate(text.split("\n"), 1):
            if line and not line.isspace():
                yield f"line {number}", _parse(line.lstrip("\ufeff"), number)


def _parse(text: str, first_line: int) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}"
        return Problem(place, f"left out: not valid JSON ({error.msg}, column {error.colno}).")
    except (RecursionError, ValueError):
        return Problem(f"line {first_line}", "left out: nested too deeply, or a number is too long.")
