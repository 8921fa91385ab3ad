"""Tables as people save them: any separator, title rows above the header, empty and ragged rows."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from topicite.corpus.spelling import column_key
from topicite.errors import InputError
from topicite.files.finding import suffix_of
from topicite.sources.table_cells import Cells, lines_of, split_rows

_SEPARATORS = ",\t;|"
_ROWS_SEARCHED = 30
_R_ROW = re.compile(r'"\d+"')
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")


class Row(NamedTuple):
    line: int
    cells: list[str]
    """At least as many as the header has."""
    surplus: int
    """How many more cells than the header it has, or fewer if negative. Its columns may be shifted."""
    has_stray_quote: bool = False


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
    lines = lines_of(text)
    keys = set(map(column_key, expected))
    readings = [(_find_header(lines, separator, keys, name), separator) for separator in _SEPARATORS]
    (_, header_line), separator = max(readings, key=lambda reading: reading[0][0])
    rows = [row for row in split_rows(lines, separator, name) if row.line >= header_line]
    if not rows:
        raise InputError(f"{name}: the table is empty. Export it again.")
    header = rows[0].cells
    body = [row for row in rows if row.cells != header]
    # R's write.table starts each row with its quoted number, and gives that column no heading.
    if body and all(len(row.cells) == len(header) + 1 and _R_ROW.match(lines[row.line - 1]) for row in body):
        header = ["", *header]
    return Table(name, header, [_fit(row, len(header)) for row in body])


def _find_header(
    lines: list[str], separator: str, keys: set[str], name: str | Path
) -> tuple[tuple[float, ...], int]:
    """How well the separator fits, and the line of the header that it gives."""
    rows = list(islice(split_rows(lines, separator, name), _ROWS_SEARCHED))
    if not rows:
        return (), 0
    width, agreeing = Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0]

    def likeness(row: Cells) -> tuple[int, bool]:
        names = [column_key(cell) for cell in row.cells if 0 < len(cell) < 200]
        return len(keys.intersection(names)), len(row.cells) >= width and len(names) > width / 2

    line, cells, _ = header = max(rows, key=likeness)
    return (likeness(header)[0], width > 1 and agreeing / len(rows), len(cells)), line


def _fit(row: Cells, width: int) -> Row:
    cells = row.cells
    while len(cells) > width and not cells[-1]:
        cells.pop()
    return Row(row.line, cells + [""] * (width - len(cells)), len(cells) - width, row.has_stray_quote)
