"""Which rows of a table are records, without the units above them and the totals below."""

import re

from topicite.corpus.spelling import column_key
from topicite.prose import counted, listed
from topicite.sources.record import Problem
from topicite.sources.table import Row, Table

MISSING = frozenset({"NA", "N/A", "#N/A", "NaN", "nan", "NULL"})
"""How R, spreadsheets, pandas and databases write an empty cell."""

_NUMBER = re.compile(r"[-+−]?[$€£]?\d[\d.,'\s]*[%€]?")
_TOTAL = re.compile(r"(?:(?:grand |sub)?totals?|sum)[\s:\d]*", re.IGNORECASE)
_AVERAGE = re.compile(r"(?:average|mean)[\s:]*", re.IGNORECASE)
_FRACTION = re.compile(r"[.,]\d*[1-9]")
_BRACKETED = re.compile(r"[(\[].{1,20}[)\]]")


def record_rows(table: Table) -> tuple[list[Row], list[Problem]]:
    """The rows, and whatever was left out or changed."""
    names = list(map(column_key, table.header))
    start, end = _heading_rows(table.rows), len(table.rows)
    while end > start + 1 and _is_total(table.rows[end - 1]):
        end -= 1
    kept = table.rows[start:end]
    problems = [
        Problem(f"line {row.line}", "left out: it describes the columns.") for row in table.rows[:start]
    ]
    problems += [Problem(f"line {row.line}", "left out: it holds totals.") for row in table.rows[end:]]
    rows = [_without_extra_funding(row, names) for row in kept]
    if moved := [row.line for row, before in zip(rows, kept, strict=True) if row is not before]:
        reason = f"realigned {counted(len(moved), 'row')} with more funding cells than the header names."
        problems.append(Problem(f"line {moved[0]}", reason))
    if stray := [str(row.line) for row in kept if row.has_stray_quote]:
        reason = f"a quotation mark has no partner, so cells may be cut wrongly. Check line {listed(stray)}"
        problems.append(Problem(f"line {stray[0]}", reason))
    return rows, problems


def _heading_rows(rows: list[Row]) -> int:
    """How many of the first rows still belong to the header."""
    if len(rows) > 1 and rows[1].cells[0].startswith('{"ImportId"'):  # Qualtrics: the questions, then ids.
        return 2
    return int(len(rows) > 1 and _is_units(rows[0], rows[1:]))


def _is_units(row: Row, below: list[Row]) -> bool:
    """Words above columns of numbers, and at most a remark in brackets above the others."""
    filled = {at: cell for at, cell in enumerate(row.cells) if cell and cell not in MISSING}
    if len(row.cells) == 1 or row.surplus > 0 or any(map(_NUMBER.fullmatch, filled.values())):
        return False
    numeric = {at for at in filled if _are_numbers([other.cells[at] for other in below])}
    return bool(numeric) and all(_BRACKETED.fullmatch(filled[at]) for at in filled.keys() - numeric)


def _are_numbers(cells: list[str]) -> bool:
    return any(cells) and all(_NUMBER.fullmatch(cell) or cell in MISSING for cell in cells if cell)


def _is_total(row: Row) -> bool:
    """In a table of one column "Total" is as likely a text, and so is "Average" beside a rating of 3."""
    label, *others = filter(None, row.cells)
    if len(row.cells) == 1 or not all(map(_NUMBER.fullmatch, others)):
        return False
    return bool(_TOTAL.fullmatch(label) or (_AVERAGE.fullmatch(label) and any(map(_FRACTION.search, others))))


def _without_extra_funding(row: Row, names: list[str]) -> Row:
    """Scopus writes a cell for each funding text, but may name only the first. Its last cell proves it."""
    if row.surplus <= 0 or names[-1] != "eid" or not row.cells[-1].startswith("2-s2.0-"):
        return row
    funding = next((at for at, name in enumerate(names) if name.startswith("fundingtext")), None)
    if funding is None:
        return row
    return Row(row.line, row.cells[:funding] + row.cells[funding + row.surplus :], 0)
