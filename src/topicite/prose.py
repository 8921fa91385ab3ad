"""Numbers, lists and long texts, as messages and reports show them."""

from collections.abc import Sequence

_KEYS_SHOWN = 8


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(keys: Sequence[str]) -> str:
    more = len(keys) - _KEYS_SHOWN
    return ", ".join(keys[:_KEYS_SHOWN]) + (f" and {more:,} more" if more > 0 else "")


def shortened(text: str, length: int = 300) -> str:
    """Cut between two words."""
    return text if len(text) <= length else text[: length - 1].rsplit(" ", 1)[0] + "…"
