"""OpenAlex's description of a work."""

import re
from typing import Any

from topicite.sources.fields import describe, page_range
from topicite.sources.json_values import at, items, string
from topicite.sources.record import Record

FIELDS = (
    "id", "doi", "ids", "title", "publication_year", "type", "authorships", "primary_location", "biblio",
    "keywords", "abstract_inverted_index", "referenced_works", "is_retracted",
)  # fmt: skip
"""What `record_from_openalex` reads, and so all that is asked of the service."""


def short_id(text: str) -> str:
    """W123 of https://openalex.org/W123, or nothing."""
    match = re.fullmatch(r"(?:.*openalex\.org/(?:works/)?)?([Ww]\d+)", text)
    return match[1].upper() if match else ""


def pubmed_id(item: dict[str, Any]) -> str:
    return string(at(item, "ids", "pmid")).rstrip("/").rpartition("/")[2]


def record_from_openalex(item: dict[str, Any]) -> Record:
    host = at(item, "primary_location", "source") or item.get("host_venue")
    work = describe(
        title=string(item.get("title") or item.get("display_name")),
        abstract=_uninverted(item.get("abstract_inverted_index")) or string(item.get("abstract")),
        date=string(item.get("publication_year") or item.get("publication_date")),
        authors=[
            string(at(authorship, "author", "display_name") or at(authorship, "raw_author_name"))
            for authorship in items(item.get("authorships"))
        ],
        venue=string(at(host, "display_name") or at(item, "primary_location", "raw_source_name")),
        doi=string(item.get("doi")),
        keywords=[string(at(keyword, "display_name")) for keyword in items(item.get("keywords"))],
        kind="conference" if at(host, "type") == "conference" else string(item.get("type")),
        retracted=item.get("is_retracted") is True,
        volume=string(at(item, "biblio", "volume")),
        number=string(at(item, "biblio", "issue")),
        pages=page_range(string(at(item, "biblio", "first_page")), string(at(item, "biblio", "last_page"))),
        pmid=pubmed_id(item),
        openalex=short_id(string(item.get("id"))),
    )
    record = Record(work)
    for reference in items(item.get("referenced_works")):
        if cited := short_id(string(reference)):
            record.cite(describe(openalex=cited))
    return record


def _uninverted(index: Any) -> str:
    """OpenAlex gives an abstract as each word's positions."""
    if not isinstance(index, dict):
        return ""
    places = {place: word for word in index for place in items(index[word]) if isinstance(place, int)}
    return " ".join(places[place] for place in sorted(places))
