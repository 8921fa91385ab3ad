"""JSON and JSON Lines, which hold papers.jsonl works, CSL items or OpenAlex works."""

from collections.abc import Iterator
from typing import Any

from topicite.errors import InputError
from topicite.sources.csl import work_from_csl
from topicite.sources.json_values import items, string, values_in
from topicite.sources.openalex.works import record_from_openalex
from topicite.sources.papers import work_from_line
from topicite.sources.record import Problem, Record, Source

_CSL_KEYS = frozenset({"issued", "container-title", "citation-key", "DOI", "URL", "author"})
_OWN_KEYS = frozenset({"year", "authors", "references", "contexts", "text", "labels", "venue"})
_OPENALEX_KEYS = frozenset({"authorships", "abstract_inverted_index", "referenced_works", "publication_year"})


def read(source: Source) -> Iterator[Record | Problem]:
    for place, value in values_in(source.text):
        if isinstance(value, Problem):
            yield value
            continue
        works = _unwrapped(value)
        for number, item in enumerate([value] if works is None else works, 1):
            item_place = place or f"item {number}"
            try:
                record = _record(item, in_list=works is not None)
            except InputError as error:
                yield Problem(item_place, f"left out: {error}")
            else:
                record.place = item_place
                yield record


def _unwrapped(value: Any) -> list[Any] | None:
    """The works of a list, an OpenAlex page or a CSL document; None for a single work."""
    if isinstance(value, dict) and "id" not in value:
        return next((items(value[key]) for key in ("results", "items") if key in value), None)
    return value if isinstance(value, list) else None


def _record(item: Any, in_list: bool) -> Record:
    if not isinstance(item, dict):
        raise InputError("it is not a JSON object.")
    if "itemType" in item and "id" not in item:
        raise InputError("it is in Zotero's own JSON. Export it as CSL JSON or BibTeX.")
    if "openalex.org/W" in string(item.get("id")) and _OWN_KEYS.isdisjoint(item):
        return record_from_openalex(item)
    if "id" not in item and not _OPENALEX_KEYS.isdisjoint(item):
        return record_from_openalex(item)
    is_csl = "type" in item or not _CSL_KEYS.isdisjoint(item)
    if is_csl and (in_list or "issued" in item) and {"year", "authors", "contexts"}.isdisjoint(item):
        return Record(work_from_csl(item))
    return Record(work_from_line(item), distinct=True)
