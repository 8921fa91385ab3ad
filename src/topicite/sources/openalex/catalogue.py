"""Finding works in OpenAlex: in batches, page by page, and never twice."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias
from urllib.parse import quote, urlencode

from topicite.sources.cleaning import find_doi
from topicite.sources.json_values import at, items, string
from topicite.sources.openalex.cache import Answers
from topicite.sources.openalex.connection import Connection
from topicite.sources.openalex.works import FIELDS, pubmed_id, short_id

Item: TypeAlias = dict[str, Any]

_PAGE = 100
_MOST_VALUES = 100
_MOST_FILTER_BYTES = 3400  # A whole address may have 4,094.
_FILTER_SYNTAX = re.compile(r"[,|+!<>*\s]")
_SELECT = {"select": ",".join(FIELDS)}
_VALUE_OF: dict[str, Callable[[Item], str]] = {
    "doi": lambda item: find_doi(string(item.get("doi"))),
    "pmid": pubmed_id,
    "openalex": lambda item: short_id(string(item.get("id"))),
}


class Catalogue:
    def __init__(self, connection: Connection, refresh: bool = False) -> None:
        self._connection = connection
        self._answers = Answers(connection.address, refresh)

    def by_id(self, kind: str, values: Iterable[str]) -> Iterator[tuple[str, Item | None]]:
        """Each DOI, PubMed id or OpenAlex id with its work, or with None if there is none."""
        values = list(dict.fromkeys(values))
        known = self._answers.recall([f"{kind}:{value}" for value in values])
        yield from ((question.partition(":")[2], item) for question, item in known.items())
        for batch in batches([value for value in values if f"{kind}:{value}" not in known]):
            found = self._look_up(kind, batch)
            self._answers.keep({f"{kind}:{value}": found.get(value) for value in batch})
            yield from ((value, found.get(value)) for value in batch)

    def listed(self, query: dict[str, str], limit: int) -> Iterator[Item]:
        """The first `limit` works of a search or a filter."""
        cursor, size = "*", str(min(limit, _PAGE))
        while cursor and limit > 0:
            asked = query | {"per_page": size, "cursor": cursor}
            question = urlencode(asked)
            page = self._answers.recall([question]).get(question)
            if page is None:
                page = self._connection.get("works", asked | _SELECT)
                self._answers.keep({question: page})
            results = _results(page)
            yield from results[:limit]
            limit -= len(results)
            cursor = string(at(page, "meta", "next_cursor")) if results else ""

    def _look_up(self, kind: str, batch: list[str]) -> dict[str, Item | None]:
        results = []
        if listable := [value for value in batch if not _FILTER_SYNTAX.search(value)]:
            query = {"filter": f"{kind}:{'|'.join(listable)}", "per_page": str(_PAGE)}
            results = _results(self._connection.get("works", query | _SELECT))
        found: dict[str, Item | None] = {_VALUE_OF[kind](item): item for item in reversed(results)}
        # Single works cost nothing to ask for. Only so does a merged id lead to its successor; and a full
        # page may have lost a work to two that share a DOI.
        asks_again = kind == "openalex" or len(results) == _PAGE
        for value in batch:
            if value not in found and (asks_again or value not in listable):
                name = value if kind == "openalex" else f"{kind}:{value}"
                found[value] = self._connection.get(f"works/{quote(name, safe=':')}", _SELECT)
        return found


def batches(values: list[str]) -> Iterator[list[str]]:
    """As many values at a time as one filter can take."""
    batch: list[str] = []
    size = 0
    for value in values:
        length = len(quote(f"{value}|", safe=""))
        if batch and (len(batch) == _MOST_VALUES or size + length > _MOST_FILTER_BYTES):
            yield batch
            batch, size = [], 0
        batch.append(value)
        size += length
    if batch:
        yield batch


def _results(page: Any) -> list[Item]:
    return [item for item in items(at(page, "results")) if isinstance(item, dict)]
