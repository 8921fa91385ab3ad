"""Text with one tagged value a line: RIS, PubMed's nbib, Web of Science and EndNote's .enw."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from topicite.sources.readers.flat import WEB_OF_SCIENCE, Layout, flat_record
from topicite.sources.record import Record, Source


class _Dialect(NamedTuple):
    tagged_line: re.Pattern[str]
    first_tag: str
    layout: Layout
    listed: tuple[str, ...] = ()
    """Tags under which each line is a value of its own, and not the rest of the line above."""


_RIS = _Dialect(
    re.compile(r" ?([A-Za-z][A-Za-z\d])(?:  [-–]|(?<=[A-Z\d]) [-–](?: |$))(.*)"),
    "TY",
    {
        "id": "ID",
        "title": "TI T1 CT BT ST",
        "abstract": "AB N2",
        "date": "PY Y1 DA",
        "authors": "AU A1 A2 ED",
        "venue": "JF T2 JO JA BT J2",
        "doi": "DO DI M3 L3",
        "keywords": "KW",
        "kind": "TY",
        "volume": "VL",
        "number": "IS",
        "pages": "SP C7",
        "last_page": "EP",
        "publisher": "PB PU",
        "url": "UR",
        "accession": "AN UR",
        "files": "L1",
        "references": "CR",
    },
    listed=("KW", "AU", "A1", "CR", "L1"),
)
_PUBMED = _Dialect(
    re.compile(r"(?=.{4}-)([A-Za-z]{2,4}) *-(.*)"),
    "PMID",
    {
        "title": "TI BTI TT",
        "abstract": "AB OAB",
        "date": "DP",
        "authors": "FAU AU CN FED",
        "venue": "JT TA BTI",
        "doi": "LID AID",
        "keywords": "OT MH",
        "kind": "PT",
        "volume": "VI",
        "number": "IP",
        "pages": "PG",
        "publisher": "PB",
        "pmid": "PMID",
    },
)
_WEB_OF_SCIENCE = _Dialect(
    re.compile(r"([A-Za-z][A-Za-z\d])(?: |$)(.*)"), "PT", WEB_OF_SCIENCE, listed=("AU", "AF", "BE", "CR")
)
_ENDNOTE = _Dialect(
    re.compile(r"(%\S)(?: |$)(.*)"),
    "%0",
    {
        "id": "%F",
        "title": "%T",
        "abstract": "%X",
        "date": "%D %8",
        "authors": "%A %E",
        "venue": "%J %B",
        "doi": "%R",
        "keywords": "%K",
        "kind": "%0",
        "volume": "%V",
        "number": "%N",
        "pages": "%P",
        "publisher": "%I",
        "url": "%U",
        "accession": "%M",
    },
    listed=("%K",),
)
_OPENING = re.compile(r"^(?:(TY) +-|(PMID)-|(PT) [A-Z] *$|(%0) )", re.MULTILINE | re.IGNORECASE)
_STANDARD_RIS_LINE = re.compile(r"[A-Z][A-Z\d]  [-–]")
_RIS_TAGS = frozenset(" ".join(_RIS.layout.values()).split())
_BETWEEN_RECORDS = ("ER", "EF", "FN", "VR")


def read(source: Source) -> Iterator[Record]:
    opening = _OPENING.search(source.text)
    dialect = (_RIS, _PUBMED, _WEB_OF_SCIENCE, _ENDNOTE)[(opening.lastindex or 1) - 1 if opening else 2]
    telling_tags = [dialect.first_tag, *dialect.layout["title"].split(), *dialect.layout["abstract"].split()]
    for line, values in _tagged_records(source.text, dialect):
        if values.keys().isdisjoint(telling_tags):
            continue  # A line of a heading that happens to look tagged.
        if dialect is _RIS:
            values.setdefault("CR", _scopus_references(values.get("N1", [])))
        if dialect is _PUBMED:
            if values.get("TI") == ["[Not Available]."]:  # No translation; TT has the original.
                del values["TI"]
            values["MH"] = [heading.partition("/")[0].lstrip("*") + ";" for heading in values.get("MH", ())]
        yield flat_record(values, dialect.layout, f"line {line}")


def _tagged_records(text: str, dialect: _Dialect) -> Iterator[tuple[int, dict[str, list[str]]]]:
    """Each record's first line and values. A missing end tag does not run two records together."""
    start, tag, opening = 0, "", ""
    lines: defaultdict[str, list[list[str]]] = defaultdict(list)
    for number, line in enumerate(text.replace("\xa0", " ").split("\n"), 1):
        tagged = dialect.tagged_line.match(line.lstrip("\ufeff"))
        if tagged and dialect is _RIS and _is_wrapped_prose(tagged, opening):
            tagged = None
        if tagged:
            opening, tag, line = tagged[0], tagged[1].upper(), tagged[2]
            if lines and (tag == dialect.first_tag or tag in _BETWEEN_RECORDS):
                yield start, _joined(lines)
                lines.clear()
            start = start if lines else number
        if not tag or tag in _BETWEEN_RECORDS:
            continue
        if tagged or tag in dialect.listed:
            lines[tag].append([])
        lines[tag][-1].append(line.strip())
    if lines:
        yield start, _joined(lines)


def _is_wrapped_prose(line: re.Match[str], opening: str) -> bool:
    """Where the field's opening line keeps to the standard, "IL - 6 rose" is the rest of its text."""
    if _STANDARD_RIS_LINE.match(line[0]) or not _STANDARD_RIS_LINE.match(opening):
        return False
    if line[1].upper() == "TY" or not line[2].strip():
        return False
    return opening[:2] in ("AB", "N2") or (opening[:2] in ("TI", "T1") and line[1].upper() not in _RIS_TAGS)


def _joined(lines: dict[str, list[list[str]]]) -> dict[str, list[str]]:
    return {tag: [text for value in lines[tag] if (text := " ".join(value).strip())] for tag in lines}


def _scopus_references(notes: list[str]) -> list[str]:
    return [found[1] for note in notes if (found := re.search(r"(?:^|; )References: (.*)", note))]
