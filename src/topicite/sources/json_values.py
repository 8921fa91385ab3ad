"""Looking into JSON that other programs wrote, where any value may be missing or of another type."""

import json
import re
from collections.abc import Iterator
from typing import Any

from topicite.sources.record import Problem

_OPENS_LIST = re.compile(r"(?:\s*(?:```|//|#).*\n)?\s*\[(?:\s*\n)?([ \t]*)")
_OPENS_SPREAD_OBJECT = re.compile(r"\s*\{[ \t\r]*\n")
_BETWEEN_ITEMS = re.compile(r"(?:[\s,\]`]|\[(?=\s*\{))*")
_DECODER = json.JSONDecoder(strict=False)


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
    try:
        whole = _DECODER.decode(text)
    except (ValueError, RecursionError) as error:
        if opening := _OPENS_LIST.match(text):
            yield from _salvaged_items(text, opening)
        elif _OPENS_SPREAD_OBJECT.match(text):
            yield "", _problem(error, first_line=1)
        else:
            yield from _lines(text)
    else:
        yield "", whole


def _lines(text: str) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(text.split("\n"), 1):
        if (line := line.strip("\ufeff, \t\r")) and not line.startswith("```"):
            try:
                value = _DECODER.decode(line)
            except (ValueError, RecursionError) as error:
                value = _problem(error, number)
            yield f"line {number}", value


def _salvaged_items(text: str, opening: re.Match[str]) -> Iterator[tuple[str, Any]]:
    """The items of a damaged list, each as a list of one. Reading resumes at the next object so indented."""
    line = 1 + opening[0].count("\n")
    for part in re.split(rf"\n(?={opening[1]}\{{)", text[opening.end() :]):
        start = 0
        while (gap := _BETWEEN_ITEMS.match(part, start)) and gap.end() < len(part):
            try:
                item, start = _DECODER.raw_decode(part, gap.end())
            except (ValueError, RecursionError) as error:
                yield "", _problem(error, line)
                break
            yield f"line {line}", [item]
        line += part.count("\n") + 1


def _problem(error: Exception, first_line: int) -> Problem:
    if isinstance(error, json.JSONDecodeError):
        place = f"line {first_line + error.lineno - 1}"
        return Problem(place, f"left out: not valid JSON ({error.msg}, column {error.colno}).")
    return Problem(f"line {first_line}", "left out: nested too deeply, or a number is too long.")
