"""The documents of a JSON file that is one object, as pandas writes a table."""

from collections.abc import Collection
from typing import Any

from topicite.corpus.spelling import column_key


def documents_in(whole: dict[str, Any], text_columns: Collection[str]) -> list[Any]:
    """`text_columns` are keys of the columns that may hold the text. Any other object is one document."""
    parts = list(whole.values())
    if _is_list_of(whole.get("columns"), str) and _is_list_of(whole.get("data"), list):
        return [dict(zip(whole["columns"], row, strict=False)) for row in whole["data"]]
    has_text = any(column_key(key) in text_columns for key in whole)
    if _is_list_of(parts, dict):
        has_row_numbers = all(map(str.isdigit, parts[0]))
        if not has_text and (all(map(str.isdigit, whole)) or not has_row_numbers):
            return [{"id": name} | row for name, row in whole.items()]
        if has_row_numbers or len(parts) > 1:
            return [{column: cells.get(row) for column, cells in whole.items()} for row in parts[0]]
    lists = [part for part in parts if _is_list_of(part, dict)]
    if len(lists) == 1 and not has_text:
        return lists[0]
    if _is_list_of(parts, list) and len(set(map(len, parts))) == 1 and not _is_tokens(parts):
        return [dict(zip(whole, row, strict=True)) for row in zip(*parts, strict=True)]
    return [whole]


def _is_list_of(value: Any, kind: type) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, kind) for item in value)


def _is_tokens(columns: list[list[Any]]) -> bool:
    return len(columns) == 1 and all(isinstance(cell, str) and " " not in cell for cell in columns[0])
