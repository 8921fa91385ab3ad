"""Cutting a table's text into rows and cells, however its quotation marks are escaped."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from topicite.errors import InputError
from topicite.files.reading import MAX_FILE_BYTES

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_QUOTE_AFTER_BACKSLASH = re.compile(r'(?<![^,\t;|\r\n])"[^"]*\\"[^",\t;|\r\n]')
_MOST_REREADINGS = 10
_FEWEST_LINES = 900


class Cells(NamedTuple):
    line: int
    cells: list[str]
    has_stray_quote: bool


def lines_of(text: str) -> list[str]:
    """R and Spark put a backslash before a quotation mark within a cell; here it is doubled instead."""
    if '\\"' in text and _QUOTE_AFTER_BACKSLASH.search(text):
        text = re.sub(r'\\[\\"]', lambda escape: '""' if escape[0] == '\\"' else escape[0], text)
    return _LINE.findall(text)


def split_rows(lines: list[str], separator: str, name: str | Path) -> Iterator[Cells]:
    """Each row that is not empty. A stray quotation mark spoils its own line only."""
    csv.field_size_limit(MAX_FILE_BYTES)
    text = "".join(lines)
    start = offset = reread = 0
    while start < len(lines):
        remaining = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(remaining, delimiter=separator, strict=True, skipinitialspace=True)
        try:
            row, length = Cells(start + 1, next(reader), False), reader.line_num
        except csv.Error:
            if found := _with_undoubled_quotes(text, offset, separator):
                row, length = Cells(start + 1, found[0], False), found[1]
            else:
                row, length = _split_loosely(lines[start], start + 1, separator), 1
            reread += reader.line_num
            if reread > _MOST_REREADINGS * max(len(lines), _FEWEST_LINES):
                raise InputError(
                    f"{name}, line {start + 1}: too many unclosed quotes. Export it again."
                ) from None
        row.cells[:] = map(str.strip, row.cells)
        if any(row.cells) and not lines[start].lower().startswith(("sep=", "```")):
            yield row
        offset += sum(map(len, lines[start : start + length]))
        start += length


def _with_undoubled_quotes(text: str, start: int, separator: str) -> tuple[list[str], int] | None:
    """The cells of a row whose quoted cells hold "quotations" as they are, and its number of lines."""
    ends = rf"{re.escape(separator)}\r\n"
    # A mark right after a separator opens another cell, so the search never goes past it.
    quotation = rf'(?<![{ends}\w.])"(?![\s{ends}])[^"]*+(?<![{ends}])"'
    cell = re.compile(rf'(?:"((?:[^"]|""|{quotation})*+)"|(?!")([^{ends}]*))([{ends}]|\Z)')
    cells, end = [], start
    while found := cell.match(text, end):
        cells.append(found[2] if found[1] is None else found[1].replace('""', '"'))
        end = found.end()
        if found[3] != separator:
            return cells, len(_LINE.findall(text, start, end))
    return None


def _split_loosely(line: str, number: int, separator: str) -> Cells:
    is_odd = bool(line.count('"') % 2)
    if separator == "\t" or is_odd:
        return Cells(number, line.split(separator), is_odd)
    return Cells(number, next(csv.reader([line], delimiter=separator)), False)
