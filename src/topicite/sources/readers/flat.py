"""Records that are a flat list of named values: tagged text, sheets and EndNote's XML."""

import re
from collections.abc import Mapping
from typing import TypeAlias

from topicite.sources.attachments import pdf_paths
from topicite.sources.exported_references import cite_all
from topicite.sources.fields import NOTED_KEY, describe, page_range, split_keywords
from topicite.sources.openalex.works import short_id
from topicite.sources.record import Record

Layout: TypeAlias = Mapping[str, str]
"""For each of our fields, a format's names for it, best first, with spaces between."""

WEB_OF_SCIENCE: Layout = {
    "title": "TI",
    "abstract": "AB",
    "date": "PY EA PD",
    "authors": "AF AU GP CA BE",
    "venue": "SO",
    "doi": "DI",
    "keywords": "DE ID",
    "kind": "DT",
    "volume": "VL",
    "number": "IS",
    "pages": "BP AR",
    "last_page": "EP",
    "publisher": "PU",
    "pmid": "PM",
    "accession": "UT",
    "references": "CR",
}

_ACCESSIONS = {
    "wos": re.compile(r"\b(?:WOS|ISI):(\w{15})"),
    "scopus": re.compile(r"\b2-s2\.0-(\d+)"),
    "lens": re.compile(r"\b(\d{3}(?:-\d{3}){3}-\d\d[\dX])"),
}
# Reference managers also use their id field for row numbers, addresses and random capitals.
_LIKE_A_CITATION_KEY = re.compile(
    r"(?=.*[a-z])(?=.*[\d_:-])(?!pub\.|rayyan-|https?:|cdi_|ref\d+$)[^\W\d][\w:.+/-]*"
)


def flat_record(values: Mapping[str, list[str]], layout: Layout, place: str) -> Record:
    """`values` holds every value of each name; each author is one value."""

    def every(field: str) -> list[str]:
        return [value for name in layout.get(field, "").split() for value in values.get(name, ())]

    def best(field: str) -> list[str]:
        return next(filter(None, map(values.get, layout.get(field, "").split())), [])

    def one(field: str) -> str:
        value = next(iter(best(field)), "")
        return value[:-2] if value.endswith(".0") and value[:-2].isdigit() else value  # As pandas saves it.

    accessions = " ".join(every("accession"))
    noted_key = NOTED_KEY.search(" ".join(every("notes")))
    own_id = one("id") if _LIKE_A_CITATION_KEY.fullmatch(one("id")) else ""
    # Where keywords come one by one, a comma is part of one, as in "Models, Biological".
    keyword_lists = (";".join(values.get(name, ())) for name in layout["keywords"].split())
    work = describe(
        key=one("key") or (noted_key[1] if noted_key else own_id),
        title=one("title"),
        abstract=" ".join(dict.fromkeys(best("abstract"))),
        date=" ".join(every("date")),
        authors=best("authors"),
        venue=one("venue"),
        doi=" ".join(every("doi") + [url for url in every("url") if "doi.org/" in url]),
        keywords=[keyword for listed in keyword_lists for keyword in split_keywords(listed)],
        kind=" ".join(best("kind")),
        retracted=one("retracted").lower() in ("true", "yes", "1"),
        volume=one("volume"),
        number=one("number"),
        pages=page_range(one("pages"), one("last_page")),
        publisher=one("publisher"),
        url=one("url").partition("\n")[0],
        pmid=next((value for value in every("pmid") if value.isdigit()), ""),
        openalex=short_id(one("id")) if "openalex" in one("id") else "",
        **{kind: found[1] for kind, shape in _ACCESSIONS.items() if (found := shape.search(accessions))},
    )
    record = Record(work, place, pdfs=pdf_paths(";".join(every("files"))))
    if references := "\n".join(best("references")):
        cite_all(record, references)
    return record
