"""Looking into JSON that other programs wrote, where any value may be missing or of another type."""

from typing import Any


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
