"""papers.jsonl: the project's own format, one work a line."""

import gzip
import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from topicite.corpus.work import Context, Work
from topicite.errors import InputError
from topicite.files.writing import replacing
from topicite.sources.cleaning import find_year
from topicite.sources.names import split_names


def work_from_line(line: dict[str, Any]) -> Work:
    """Check each known key. Null stands for a missing key, and a number may stand for an id."""
    known, extra = {}, {}
    for name, value in line.items():
        if name not in _CHECKS:
            extra[name] = value
        elif value is not None:
            check, expected = _CHECKS[name]
            try:
                known[name] = check(value)
            except (TypeError, KeyError):
                raise InputError(f'"{name}" must be {expected}.') from None
    if not known.get("id"):
        raise InputError('it has no "id". Give every work one.')
    return Work(**known, extra=extra)


def write_papers(works: Iterable[Work], path: Path) -> None:
    """Gzipped if the name ends in .gz."""
    lines = "".join(json.dumps(work.to_record(), ensure_ascii=False) + "\n" for work in works)
    data = lines.encode("utf-8", errors="replace")
    with replacing(path) as file:
        file.write(gzip.compress(data, compresslevel=6, mtime=0) if path.suffix.lower() == ".gz" else data)


def _text(value: Any) -> str:
    if type(value) not in (str, int, float):
        raise TypeError
    return str(value)


def _texts(value: Any) -> list[str]:
    if not isinstance(value, list):
        return [_text(value)]
    return [item if type(item) is str else _text(item) for item in value]


def _authors(value: Any) -> list[str]:
    return [name.strip() for name in split_names(value)] if isinstance(value, str) else _texts(value)


def _year(value: Any) -> int | None:
    return value if type(value) is int and abs(value) < 10_000 else find_year(_text(value))


def _contexts(value: Any) -> list[Context]:
    return [Context(_text(context["text"]), _texts(context["cites"])) for context in value]


def _flag(value: Any) -> bool:
    return {True: True, False: False}[value]


_CHECKS: dict[str, tuple[Callable[[Any], Any], str]] = {
    **dict.fromkeys(("id", "title", "abstract", "text", "venue", "doi"), (_text, "a string")),
    **dict.fromkeys(("labels", "references", "aliases"), (_texts, "a list of strings")),
    **dict.fromkeys(("in_library", "citable", "retracted"), (_flag, "true or false")),
    "authors": (_authors, "a list of strings"),
    "year": (_year, "a number"),
    "contexts": (_contexts, 'a list of objects with "text" and "cites"'),
}
