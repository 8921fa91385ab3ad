"""Tables as people save them: any separator, title rows above the header, empty and ragged rows."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from topicite.corpus.spelling import column_key
from topicite.errors import InputError
from topicite.files.finding import suffix_of
from topicite.files.reading import MAX_FILE_BYTES

_SEPARATORS = ",\t;|"
_ROWS_SEARCHED = 30
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_R_ROW = re.compile(r'"\d+"')
_MOST_REREADINGS = 10
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")


class Row(NamedTuple):
    line: int
    cells: list[str]
    """At least as many as the header has."""
    surplus: int
    """How many more cells than the header it has, or fewer if negative. Its columns may be shifted."""


@dataclass
class Table:
    name: str | Path
    header: list[str]
    rows: list[Row]

    def column(self, name: str) -> int:
        """The position of a column, whatever its letter case, spaces and punctuation."""
        for spelling in (str, column_key):
            names = list(map(spelling, self.header))
            if spelling(name) in names:
                return names.index(spelling(name))
        raise InputError(f"{self.name}: no column is named {name!r}. Choose from: {', '.join(self.header)}.")


def refuse_workbook(path: Path) -> None:
    if suffix_of(path) in _WORKBOOKS:
        raise InputError(f"{path}: workbooks are not read. Save the sheet as CSV, and give that file.")


def read_table(text: str, name: str | Path, expected: Collection[str] = ()) -> Table:
    """The header is the early row with most `expected` names or, failing that, the first of full width."""
    csv.field_size_limit(MAX_FILE_BYTES)
    lines = _LINE.findall(text)
    keys = set(map(column_key, expected))
    readings = [(_find_header(lines, separator, keys, name), separator) for separator in _SEPARATORS]
    (_, header_line), separator = max(readings, key=lambda reading: reading[0][0])
    rows = ((line, cells) for line, cells in _rows(lines, separator, name) if line >= header_line)
    _, header = next(rows, (0, []))
    if not header:
        raise InputError(f"{name}: the table is empty. Export it again.")
    body = [(line, cells) for line, cells in rows if cells != header]
    # R's write.table starts each row with its quoted number, and gives that column no heading.
    if body and all(len(cells) == len(header) + 1 and _R_ROW.match(lines[line - 1]) for line, cells in body):
        header = ["", *header]
    return Table(name, header, [_fit(line, cells, len(header)) for line, cells in body])


def _find_header(
    lines: list[str], separator: str, keys: set[str], name: str | Path
) -> tuple[tuple[float, ...], int]:
    """How well the separator fits, and the line of the header that it gives."""
    rows = list(islice(_rows(lines, separator, name), _ROWS_SEARCHED))
    if not rows:
        return (), 0
    width, agreeing = Counter(len(cells) for _, cells in reversed(rows)).most_common(1)[0]

    def likeness(row: tuple[int, list[str]]) -> tuple[int, bool]:
        names = [column_key(cell) for cell in row[1] if 0 < len(cell) < 200]
        return len(keys.intersection(names)), len(row[1]) >= width and len(names) > width / 2

    line, cells = header = max(rows, key=likeness)
    return (likeness(header)[0], width > 1 and agreeing / len(rows), len(cells)), line


def _rows(lines: list[str], separator: str, name: str | Path) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty. A stray quotation mark spoils its own line only."""
    start = reread = 0
    while start < len(lines):
        if lines[start].isspace():
            start += 1
            continue
        remaining = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(remaining, delimiter=separator, strict=True, skipinitialspace=True)
        try:
            cells, length = next(reader), reader.line_num
        except csv.Error:
            cells, length = _split_loosely(lines[start], separator), 1
            reread += reader.line_num
            if reread > _MOST_REREADINGS * max(len(lines), _ROWS_SEARCHED**2):
                raise InputError(
                    f"{name}, line {start + 1}: too many unclosed quotes. Export it again."
                ) from None
        cells = [cell.strip() for cell in cells]
        if any(cells) and not lines[start].lower().startswith(("sep=", "```")):
            yield start + 1, cells
        start += length


def _split_loosely(line: str, separator: str) -> list[str]:
    if separator == "\t" or line.count('"') % 2:
        return line.split(separator)
    return next(csv.reader([line], delimiter=separator))


def _fit(line: int, cells: list[str], width: int) -> Row:
    while len(cells) > width and not cells[-1]:
        cells.pop()
    return Row(line, cells + [""] * (width - len(cells)), len(cells) - width)
