"""The numbers in the margin of a manuscript under review, at every line or at every fifth."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

_LINE_NUMBER = re.compile(r"^(\d{1,4})(?: |$)| (\d{1,4})$")


class _Number(NamedTuple):
    value: int
    start: int
    end: int


def without_line_numbers(text: str, lines: list[re.Match[str]]) -> str:
    """A page's text with spaces for those numbers, so that every character keeps its index."""
    found = [
        _Number(int(number[0]), line.start() + number.start(), line.start() + number.end())
        for line in lines
        if (number := _LINE_NUMBER.search(line[0].rstrip()))
    ]
    for step, fewest in ((1, 8), (5, 3)):
        numbers = [number for number in found if number.value % step == 0]
        steps = sum(after.value == before.value + step for before, after in pairwise(numbers))
        if steps >= max(fewest, 0.4 * len(lines) / step):
            hidden = {at for _, start, end in _in_turn(numbers, step) for at in range(start, end)}
            return "".join(" " if at in hidden else character for at, character in enumerate(text))
    return text


def _in_turn(numbers: list[_Number], step: int) -> Iterator[_Number]:
    """Less the text's own numbers that happen to begin or end a line."""
    for at, number in enumerate(numbers):
        if any(abs(near.value - number.value) == step for near in numbers[max(0, at - 4) : at + 5]):
            yield number
