"""Records with named fields: CSV, JSON Lines and bibliographies."""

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
from topicite.sources.importing import read_sources
from topicite.sources.json_values import values_in
from topicite.sources.record import Problem
from topicite.sources.table import Table, read_table

_TEXT_COLUMNS = ("title", "articletitle", "abstract", "abstractnote", "text", "body", "content")
_ID_COLUMNS = ("id", "docid", "documentid", "key", "name", "filename")
_MOST_FIELDS = 500
_YEAR_COLUMNS = ("year", "publicationyear")


def read_csv(path: Path, text: str, reading: Reading) -> Collection:
    table = read_table(text, path, [*(reading.text_columns or _TEXT_COLUMNS), *_ID_COLUMNS])
    last = len(table.header) - 1
    ends_in_text = last in text_columns(table, reading.text_columns)
    for row in table.rows:
        if row.surplus > 0:
            if not ends_in_text:
                raise InputError(
                    f"{path}, line {row.line}: has {len(row.cells)} cells for {len(table.header)} columns. "
                    "Put quotation marks around any text that holds the separator."
                )
            row.cells[last:] = [", ".join(row.cells[last:])]
    return _collection(table, [row.cells for row in table.rows], reading)


def read_json(path: Path, text: str, reading: Reading) -> Collection:
    """An object a line, or one array of them. A bare text or list of tokens is a document too."""
    values = []
    for place, value in values_in(text):
        if isinstance(value, Problem):
            raise InputError(f"{path}, {value.place}: {value.reason.removeprefix('left out: ')} Correct it.")
        values += value if not place and isinstance(value, list) else [value]
    records = [value if isinstance(value, dict) else {"text": value} for value in values]
    return _of_records(path, records, reading)


def read_bibliographies(paths: list[Path], reading: Reading) -> Collection:
    imported = read_sources(paths)
    collection = of_works(imported.works, ", ".join(map(str, paths)), reading)
    collection.notes.extend(map(str, imported.summary.problems[:3]))
    return collection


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


def _content(table: Table, documents: list[list[Any]], names: list[str]) -> list[str] | Bags:
    """Texts; or, if every cell is a list of words, those words as they are."""
    filled = [[cell for cell in cells if cell not in (None, "")] for cells in documents]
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
