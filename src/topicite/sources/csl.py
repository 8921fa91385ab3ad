"""CSL-JSON, as Zotero, Mendeley, Pandoc and the citation fields of Word write it."""

from typing import Any

from topicite.corpus.work import Work
from topicite.sources.fields import NOTED_KEY, describe, split_keywords
from topicite.sources.json_values import at, items, string
from topicite.sources.names import join_name


def work_from_csl(item: dict[str, Any]) -> Work:
    issued = item.get("issued")
    dates = at(issued, "date-parts", 0, 0), at(issued, "raw"), at(issued, "literal"), issued
    return describe(
        key=_citation_key(item),
        title=string(item.get("title")),
        abstract=string(item.get("abstract")),
        date=" ".join(map(string, dates)),
        authors=map(_name, items(item.get("author") or item.get("editor"))),
        venue=string(item.get("container-title")),
        doi=string(item.get("DOI") or item.get("doi")),
        keywords=split_keywords(";".join(map(string, items(item.get("keyword"))))),
        kind=string(item.get("type")),
        volume=string(item.get("volume")),
        number=string(item.get("issue")),
        pages=string(item.get("page")),
        publisher=string(item.get("publisher")),
        url=string(item.get("URL")),
        pmid=string(item.get("PMID")),
    )


def _citation_key(item: dict[str, Any]) -> str:
    """Pandoc cites by `id`, but reference managers fill it with row numbers and addresses."""
    if key := string(item.get("citation-key")):
        return key
    if noted := NOTED_KEY.search(string(item.get("note"))):
        return noted[1]
    key = string(item.get("id"))
    is_internal = (
        key.isdigit() or "/" in key or key.startswith("ITEM-") or (len(key), key.count("-")) == (36, 4)
    )
    return "" if is_internal else key


def _name(person: Any) -> str:
    family = " ".join(string(at(person, part)) for part in ("non-dropping-particle", "family"))
    whole = at(person, "literal") or at(person, "name") or person
    return join_name(family, string(at(person, "given"))) or string(whole)
