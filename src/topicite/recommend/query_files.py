"""Queries from a file: one a line, as JSON or as plain text."""

import json
from io import StringIO
from pathlib import Path
from typing import Any

from topicite.errors import InputError
from topicite.files.reading import read_text
from topicite.recommend.queries import Query

_LONGEST_SENTENCE_WORDS = 50
_CURE = 'A line is plain text, or JSON such as {"id": "q1", "text": "..."}.'


def query_of(text: str, kind: Any = None, context: str = "") -> Query:
    """Without a `kind`, a short text is taken as a sentence."""
    return Query(
        text, kind or ("sentence" if len(text.split()) <= _LONGEST_SENTENCE_WORDS else "paper"), context
    )


def read_queries(path: Path, kind: str | None) -> list[tuple[Any, Query]]:
    """Each query with its id, which is its line number unless it has one."""
    queries = []
    for number, line in enumerate(StringIO(read_text(path), newline=None), 1):
        try:
            if line.strip():
                record = json.loads(line) if line.lstrip().startswith("{") else {"text": line.strip()}
                queries.append(
                    _from_record({key.lower(): value for key, value in record.items()}, number, kind)
                )
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}:{number}: {str(error).rstrip('.')}. {_CURE}") from error
    return queries


def _from_record(record: dict[str, Any], number: int, kind: str | None) -> tuple[Any, Query]:
    text, title, abstract, own_kind = (record.get(key) or "" for key in ("text", "title", "abstract", "kind"))
    if not all(isinstance(value, str) for value in (text, title, abstract, own_kind)):
        raise InputError("text, title, abstract and kind must be strings.")
    if not {"text", "title", "abstract"} & record.keys():
        raise InputError("The query has no text.")
    draft, kind = f"{title}\n{abstract}".strip(), own_kind.lower() or kind
    query = query_of(text, kind, draft) if text else query_of(draft, kind or "paper")
    return record.get("id", str(number)), query
