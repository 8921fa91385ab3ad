"""Records with named fields: CSV, JSON Lines and bibliographies."""

import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from topicite.corpus.collection import Bags, Collection
from topicite.corpus.reading import Reading
from topicite.corpus.spelling import column_key
from topicite.corpus.work import Work
from topicite.errors import InputError
from topicite.prose import counted
from topicite.sources.cleaning import plain_abstract
from topicite.sources.collections.json_shapes import documents_in
from topicite.sources.importing import read_sources
from topicite.sources.json_values import values_in
from topicite.sources.record import Problem
from topicite.sources.table import Table, read_table
from topicite.sources.table_rows import MISSING, record_rows

_ABSTRACT_COLUMNS = ("abstract", "abstractnote")
_TEXT_COLUMNS = ("title", "articletitle", "documenttitle", *_ABSTRACT_COLUMNS, "text", "body", "content")
_ID_COLUMNS = ("id", "docid", "documentid", "key", "name", "filename")
_MOST_FIELDS = 500
_PROBLEMS_SHOWN = 3
_YEAR_COLUMNS = ("year", "publicationyear")


def read_csv(path: Path, text: str, reading: Reading) -> Collection:
    table = read_table(text, path, [*(reading.text_columns or _TEXT_COLUMNS), *_ID_COLUMNS])
    rows, problems = record_rows(table)
    last = len(table.header) - 1
    chosen = {place: column_key(table.header[place]) for place in text_columns(table, reading.text_columns)}
    for row in rows:
        if row.surplus > 0:
            if last not in chosen:
                raise InputError(
                    f"{path}, line {row.line}: has {len(row.cells)} cells for {len(table.header)} columns. "
                    "Put quotation marks around any text that holds the separator."
                )
            row.cells[last:] = [", ".join(row.cells[last:])]
        for place, column in chosen.items():
            cell = "" if row.cells[place] in MISSING else row.cells[place]
            row.cells[place] = plain_abstract(cell) if column in _ABSTRACT_COLUMNS else cell
    collection = _collection(table, [row.cells for row in rows], reading)
    collection.notes.extend(str(problem._replace(file=str(path))) for problem in problems)
    if last == 0 and " " in table.header[0] and not reading.text_columns:
        collection.notes.append(
            "The first line was taken for a heading. If it is none, pass --input-format lines."
        )
    return collection


def read_json(path: Path, text: str, reading: Reading) -> Collection:
    """An object a line, one array of them, or a table. A bare text or list of tokens is a document too."""
    values = []
    for place, value in values_in(text):
        if isinstance(value, Problem):
            raise InputError(f"{path}, {value.place}: {value.reason.removeprefix('left out: ')} Correct it.")
        if not place and isinstance(value, dict):
            value = documents_in(value, set(map(column_key, reading.text_columns or _TEXT_COLUMNS)))
        values += value if not place and isinstance(value, list) else [value]
    records = [value if isinstance(value, dict) else {"text": value} for value in values]
    return _of_records(path, records, reading)


def read_bibliographies(paths: list[Path], reading: Reading) -> Collection:
    imported = read_sources(paths)
    collection = of_works(imported.works, ", ".join(map(str, paths)), reading)
    collection.notes.extend(first_problems(imported.summary.problems))
    return collection


def first_problems(problems: list[Problem]) -> list[str]:
    notes = list(map(str, problems[:_PROBLEMS_SHOWN]))
    if more := len(problems) - len(notes):
        notes.append(f"`topicite import` lists {counted(more, 'more problem')}.")
    return notes


def of_works(works: list[Work], source: str, reading: Reading) -> Collection:
    return _of_records(source, [work.to_record() for work in works if work.in_library], reading)


def _of_records(source: str | Path, records: list[dict[str, Any]], reading: Reading) -> Collection:
    uses = Counter(key for record in records for key in record)
    header = [key for key, _ in uses.most_common(_MOST_FIELDS)] or ["text"]
    return _collection(
        Table(source, header, []), [list(map(record.get, header)) for record in records], reading
    )


def _collection(table: Table, rows: list[list[Any]], reading: Reading) -> Collection:
    chosen = text_columns(table, reading.text_columns)
    columns = {
        column_key(name): [row[place] for row in rows]
        for place, name in enumerate(table.header)
        if place not in chosen
    }
    ids = _first_of(columns, _ID_COLUMNS) or [None] * len(rows)
    if reading.id_column:
        place = table.column(reading.id_column)
        ids = [row[place] for row in rows]
    if years := _first_of(columns, _YEAR_COLUMNS):
        columns["year"] = years
    names = [str(number if name in (None, "") else name) for number, name in enumerate(ids, 1)]
    used = " + ".join(table.header[place] for place in chosen)
    note = f"Read {counted(len(rows), 'document')} from {table.name}: {used}."
    return Collection(
        _content(table, [[row[i] for i in chosen] for row in rows], names), names, columns, [note]
    )


def _first_of(columns: dict[str, list[Any]], names: Sequence[str]) -> list[Any] | None:
    return next((columns[name] for name in names if name in columns), None)


def text_columns(table: Table, named: Sequence[str]) -> list[int]:
    if named:
        return list(map(table.column, named))
    keys = list(map(column_key, table.header))
    if usual := [keys.index(name) for name in _TEXT_COLUMNS if name in keys]:
        return usual
    if len(keys) == 1:
        return [0]
    raise InputError(
        f"{table.name}: which column holds the text? Pass --column with one of: {', '.join(table.header)}."
    )


def _is_empty(cell: Any) -> bool:
    """Python writes pandas' missing values to JSON as NaN."""
    return cell in (None, "") or (isinstance(cell, float) and math.isnan(cell))


def _content(table: Table, documents: list[list[Any]], names: list[str]) -> list[str] | Bags:
    """Texts; or, if every cell is a list of words, those words as they are."""
    filled = [[cell for cell in cells if not _is_empty(cell)] for cells in documents]
    for name, cells in zip(names, filled, strict=True):
        for cell in cells:
            if isinstance(cell, dict) or (
                isinstance(cell, list) and not all(isinstance(w, str) for w in cell)
            ):
                raise InputError(
                    f"{table.name}, document {name}: nested data. Give a text or a list of words."
                )
    if any(filled) and all(isinstance(cell, list) for cells in filled for cell in cells):
        return Bags.of_tokens([word for cell in cells for word in cell] for cells in filled)
    return [" — ".join(" ".join(c) if isinstance(c, list) else str(c) for c in cells) for cells in filled]
