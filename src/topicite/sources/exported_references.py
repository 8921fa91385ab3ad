"""The reference fields of database exports: Web of Science, Scopus, Lens, Dimensions and OpenAlex."""

import re

from topicite.corpus.work import Work
from topicite.sources.cleaning import find_doi, find_year, plain
from topicite.sources.fields import describe
from topicite.sources.names import split_names
from topicite.sources.openalex.works import short_id
from topicite.sources.record import Record
from topicite.sources.references import parse_reference, split_references

_LENS_ID = re.compile(r"\d{3}(?:-\d{3}){3}-\d\d[\dX]")
_OPENALEX_ID = re.compile(r"(?:https?://openalex\.org/)?W\d{4,}")
_WOS_OPENING = re.compile(r"[^,()]{0,80}, \d{4}, ")
_WOS_DETAIL = re.compile(
    r", (?:V(?P<volume>(?:[A-Z]{1,2} ?)?\d[\w -]*|[IVXL]+)"
    r"|[Pp](?P<page>[A-Za-z]{0,3}\d\w*)|ARTN (?P<article>\w+))$"
)
_WOS_DOI = re.compile(r",? DOI ")
_DIMENSIONS_BREAK = re.compile(r";\s*(?=\[)")
_AROUND_DOI = re.compile(r"[|\s]|[;,](?=10\.|http)")
_SEPARATOR = re.compile(r"[;,|] ?")


def cite_all(record: Record, field: str) -> None:
    """Add every reference of one field, in whichever database's style it is."""
    first = re.split(r"[;|,\s]", field.lstrip("['\" "), maxsplit=1)[0].rstrip("]'\"")
    if _LENS_ID.fullmatch(first):
        cited = [describe(lens=lens) for lens in _LENS_ID.findall(field)]
    elif _OPENALEX_ID.fullmatch(first):
        cited = [describe(openalex=short_id(address)) for address in _OPENALEX_ID.findall(field)]
    elif "]|[" in field:
        cited = list(map(_dimensions_reference, _DIMENSIONS_BREAK.split(field)))
    elif find_doi(first):
        cited = [describe(doi=piece) for piece in _AROUND_DOI.split(field) if find_doi(piece)]
    elif " " not in _SEPARATOR.sub("", field.strip()) and "/" not in field:
        # Keys, in a user's own sheet.
        record.work.references += filter(None, _SEPARATOR.split(field.strip()))
        return
    elif _is_web_of_science(lines := field.split("\n" if "\n" in field else "; ")):
        cited = [parse_wos_reference(line) for line in lines if line.strip()]
    else:
        texts = lines if field.count("\n") > field.count("; ") else split_references(field)
        cited = [parse_reference(text) for text in texts if text.strip()]
    for work in cited:
        record.cite(work)


def parse_wos_reference(text: str) -> Work:
    """Read "Author AB, 2003, J MACH LEARN RES, V3, P993, DOI 10.1/x", in which any part may be missing."""
    text = plain(text).removesuffix(".")
    text, *dois = _WOS_DOI.split(text)
    rest = re.sub(r", V\d+(?:st|nd|rd|th)$", "", text)  # An edition, not a volume.
    details: dict[str | None, str] = {}
    while len(details) < 3 and (detail := _WOS_DETAIL.search(rest)) and detail.lastgroup not in details:
        details[detail.lastgroup] = detail[detail.lastgroup or 0]
        rest = rest[: detail.start()]
    author, year, source = re.fullmatch(
        r"(?:(?!\d{4}, )([^,]*)(?:, |$))?(?:(\d{4})(?:, |$))?(.*)", rest
    ).groups("")  # type: ignore[union-attr]
    # A source in small letters, with no volume or page, is the title of a book or a report.
    is_title = not details and not source.isupper() and " " in source
    return describe(
        title=source if is_title else "",
        date=year,
        authors=[author.lstrip("*")],
        venue="" if is_title else source,
        doi=" ".join(dois),
        volume=details.get("volume", ""),
        pages=details.get("page") or details.get("article", ""),
        reference=text,
    )


def _dimensions_reference(text: str) -> Work:
    """Read "[Authors]|[Their ids]|Source|Year|Volume|Issue|Pages|DOI|Id|Times cited"."""
    parts = text.split("|")
    if len(parts) < 8 or not find_year(parts[3]):
        return describe(doi=" ".join(parts), reference=text)
    authors, _, source, year, volume, issue, pages = parts[:7]
    return describe(
        authors=split_names(authors.strip("[] ")),
        venue=source,
        date=year,
        volume=volume,
        number=issue,
        pages=pages,
        doi=" ".join(parts[7:]),
    )


def _is_web_of_science(lines: list[str]) -> bool:
    return 2 * sum(bool(_WOS_OPENING.match(line.strip())) for line in lines) >= len(lines)
