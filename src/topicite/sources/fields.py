"""From the raw fields that a reader found to a clean Work. Every format passes through here."""

import re
from collections.abc import Iterable

from topicite.corpus.work import Work
from topicite.sources.cleaning import find_arxiv_id, find_doi, find_year, plain, plain_abstract
from topicite.sources.names import tidy_name

NOTED_KEY = re.compile(r"(?i)\bcitation key: *(\S+)")
"""Zotero keeps a citation key in a note."""

# BibTeX's entry types, by words in other formats' names for them. The first match counts.
_ENTRY_TYPES = {
    "inproceedings": re.compile(r"conf|proceedings|cpaper"),
    "incollection": re.compile(r"chap|book.?section|incollection|inbook"),
    "phdthesis": re.compile(r"thes|dissertation"),
    "techreport": re.compile(r"^(tech)?report|rprt"),
    "article": re.compile(r"jour|article|review|letter|editorial|mgzn"),
    "book": re.compile(r"book|monograph"),
}
_PAGE_DASH = re.compile(r" ?[-‐‑–—]+ ?")
_RETRACTED = re.compile(r"retracted(?: article)? ?:|.*\(retracted article\b", re.IGNORECASE)


def describe(
    *,
    key: str = "",
    title: str = "",
    abstract: str = "",
    date: str = "",
    authors: Iterable[str] = (),
    venue: str = "",
    doi: str = "",
    keywords: Iterable[str] = (),
    kind: str = "",
    retracted: bool = False,
    **details: str,
) -> Work:
    """`details` go to `extra`: volume, number, pages, publisher, url, and ids (pmid, arxiv, openalex...)."""
    extra = {name: value for name, raw in details.items() if raw and (value := plain(raw))}
    url = extra.get("url", "")
    if "pages" in extra:
        extra["pages"] = _PAGE_DASH.sub("-", extra["pages"]).strip("-")
    if arxiv := find_arxiv_id(f"{doi} {url} {venue}"):
        extra.setdefault("arxiv", arxiv)
    if kind:
        extra["type"] = _entry_type(kind.lower())
    title = plain(title)
    return Work(
        id=key.strip(),
        title=title,
        abstract=plain_abstract(abstract) if abstract else "",
        year=find_year(date),
        authors=list(filter(None, map(tidy_name, authors))),
        venue=plain(venue),
        doi=find_doi(doi) or (find_doi(url) if "doi.org/" in url else ""),
        labels=list(dict.fromkeys(filter(None, map(plain, keywords)))),
        retracted=retracted or "retracted" in kind.lower() or bool(_RETRACTED.match(title)),
        extra=extra,
    )


def page_range(first: str, last: str) -> str:
    return f"{first}-{last}" if first and last and first != last else first


def split_keywords(text: str) -> list[str]:
    return re.split(r"[;|\r\n]" if re.search(r"[;|]", text) else r"[,\r\n]", text)


def _entry_type(kind: str) -> str:
    return next((name for name, words in _ENTRY_TYPES.items() if words.search(kind)), "misc")
