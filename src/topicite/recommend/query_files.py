"""Queries from a file: one a line, as JSON or as plain text, or all in one JSON list."""

import json
import re
from io import StringIO
from pathlib import Path
from typing import Any

from topicite.corpus.tokens import Tokenizer
from topicite.errors import InputError
from topicite.files.reading import read_text
from topicite.recommend.queries import Kind, Query

_LONGEST_SENTENCE_WORDS = 50
_CURE = 'A line is plain text, or JSON such as {"id": "q1", "text": "..."}.'
_OPENS_LIST = re.compile(r'\s*\[\s*[{"]')
_CODE_FENCE = re.compile(r"^```.*", re.MULTILINE)


def query_of(text: str, kind: Any = None, context: str = "") -> Query:
    """Without a `kind`, a short text is taken as a sentence."""
    return Query(text, kind or _kind_by_length(text), context)


def _kind_by_length(text: str) -> Kind:
    words = max(len(text.split()), len(Tokenizer("none").words(text)) // 2)  # Chinese has no spaces
    return "sentence" if words <= _LONGEST_SENTENCE_WORDS else "paper"


def read_queries(path: Path, kind: str | None) -> list[tuple[Any, Query]]:
    """Each query with its id, which is its line number, or its place in the list, unless it has one."""
    text = _CODE_FENCE.sub("", StringIO(read_text(path), newline=None).read())
    is_list, queries, place = _OPENS_LIST.match(text), [], str(path)
    try:
        for number, entry in enumerate(json.loads(text) if is_list else text.split("\n"), 1):
            place = f"{path}, query {number}" if is_list else f"{path}:{number}"
            if not isinstance(entry, str) or entry.strip():
                queries.append(_from_record(_record(entry), number, kind))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{place}: {str(error).rstrip('.')}. {_CURE}") from error
    return queries


def _record(entry: Any) -> dict[str, Any]:
    if isinstance(entry, str) and entry.lstrip().startswith("{"):
        entry = json.loads(entry.strip().removesuffix(","))
    if isinstance(entry, dict):
        return {key.lower(): value for key, value in entry.items()}
    return {"text": entry.strip() if isinstance(entry, str) else entry}


def _from_record(record: dict[str, Any], number: int, kind: str | None) -> tuple[Any, Query]:
    text, title, abstract, own_kind = (record.get(key) or "" for key in ("text", "title", "abstract", "kind"))
    if not all(isinstance(value, str) for value in (text, title, abstract, own_kind)):
        raise InputError("text, title, abstract and kind must be strings.")
    if not {"text", "title", "abstract"} & record.keys():
        raise InputError("The query has no text.")
    draft, kind = f"{title}\n{abstract}".strip(), own_kind.lower() or kind
    query = query_of(text, kind, draft) if text else query_of(draft, kind or "paper")
    return record.get("id", str(number)), query
