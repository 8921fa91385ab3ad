"""BibTeX and BibLaTeX, with the reference fields of Scopus and Web of Science."""

import logging
import re
from collections.abc import Iterator

from bibtexparser.model import Block, Entry, ImplicitComment, ParsingFailedBlock, String
from bibtexparser.splitter import Splitter

from topicite.sources.attachments import pdf_paths
from topicite.sources.fields import describe, split_keywords
from topicite.sources.names import join_name
from topicite.sources.readers.bibtex_slips import without_slips
from topicite.sources.readers.latex_text import latex_to_text
from topicite.sources.record import Problem, Record, Source

logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # Its warnings become our problems.

# The fields that a bibliography prints. The rest are private notes, paths and exporters' statistics.
_PRINTED = frozenset({
    "address", "archiveprefix", "author", "booktitle", "chapter", "date", "doi", "edition", "editor",
    "eprint", "eprinttype", "howpublished", "institution", "isbn", "journal", "journaltitle", "location",
    "month", "note", "number", "organization", "pages", "primaryclass", "publisher", "school", "series",
    "pubstate", "subtitle", "title", "url", "version", "volume", "year",
})  # fmt: skip
_VENUES = ("journal", "journaltitle", "booktitle", "eventtitle", "school", "institution")
_NOT_WORKS = frozenset({"xdata", "set", "control", "ieeetranbstctl"})
_LONGEST_MACRO = 10_000
_DELIMITER = re.compile(r'\\.|[{}"]')
_BARE_VALUE = re.compile(r'[^\s#{}",=]+')
_JOINER = re.compile(r"\s*#\s*")
_NEXT_FIELD = re.compile(r"\s*([\w-]+)\s*=\s*")
_ENTRY_WITHOUT_AT = re.compile(r"[ \t]*+[a-zA-Z]++ *+\{[^\s,{}]++,")
_UNDERSCORE = re.compile(r"\\textunderscore *")
_NAME_BREAK = re.compile(r"[{}]|\sand\s", re.IGNORECASE)
_NAME_PART = re.compile(r"\b(family|given|prefix) *= *([^,]*)")


def read(source: Source) -> Iterator[Record | Problem]:
    macros: dict[str, str] = {}
    entries = []
    for block in map(_recovered, Splitter(without_slips(source.text)).split().blocks):
        place = f"line {(block.start_line or 0) + 1}"
        if isinstance(block, String):
            macros[block.key.lower()] = _take_value(block.value, macros)[0][:_LONGEST_MACRO]
        elif isinstance(block, Entry) and block.entry_type not in _NOT_WORKS:
            entries.append((place, block, _fields(block, macros)))
        elif isinstance(block, ParsingFailedBlock):
            opening = (block.raw or "").partition("\n")[0][:60]
            yield Problem(place, f"left out: a brace, quote, comma or = is missing in {opening!r}.")
        elif isinstance(block, ImplicitComment):
            yield from _entries_without_at(block)
    by_key = {entry.key.lower(): fields for _, entry, fields in entries if entry.key}
    for place, entry, fields in entries:
        parent = by_key.get(fields.get("crossref", "").lower())
        yield _record(entry, _inherited(parent) | fields if parent else fields, place)


def _entries_without_at(comment: ImplicitComment) -> Iterator[Problem]:
    """To BibTeX they are comments, which may or may not be meant."""
    for number, line in enumerate(comment.comment.split("\n"), (comment.start_line or 0) + 1):
        if opening := _ENTRY_WITHOUT_AT.match(line):
            yield Problem(f"line {number}", f"left out: no @ stands before {opening[0].strip()[:60]!r}.")


def _recovered(block: Block) -> Block:
    """bibtexparser sets aside a sound block that repeats a key or a field."""
    while isinstance(block, ParsingFailedBlock) and block.ignore_error_block:
        block = block.ignore_error_block
    return block


def _fields(entry: Entry, macros: dict[str, str]) -> dict[str, str]:
    fields: dict[str, str] = {}
    for field in entry.fields:
        name, rest = field.key.rpartition("\n")[2].strip(), field.value  # A comment may precede the name.
        while True:
            value, rest = _take_value(rest, macros)
            if value := value.strip():
                name = name.lower()
                repeats_keywords = name == "keywords" and name in fields
                fields[name] = f"{fields[name]}; {value}" if repeats_keywords else value
            # Where a comma is missing, the next field is still part of this value.
            if not (following := _NEXT_FIELD.match(rest)):
                break
            name, rest = following[1], rest[following.end() :]
    return fields


def _take_value(raw: str, macros: dict[str, str]) -> tuple[str, str]:
    """The value at the start, with its macros and # joins worked out, and whatever follows it."""
    if raw[:1] == "{" and raw.find("}") == len(raw) - 1:
        return raw[1:-1], ""
    parts, start = [], 0
    while True:
        if raw[start : start + 1] in ("{", '"'):
            end = _closing(raw, start)
            parts.append(raw[start + 1 : end])
            start = end + 1
        elif bare := _BARE_VALUE.match(raw, start):
            parts.append(macros.get(bare[0].lower(), bare[0]))
            start = bare.end()
        if not (joiner := _JOINER.match(raw, start)):
            return "".join(parts), raw[start:]
        start = joiner.end()


def _closing(raw: str, start: int) -> int:
    closer, depth = "}" if raw[start] == "{" else '"', 0
    for mark in _DELIMITER.finditer(raw, start + 1):
        if mark[0] == closer and not depth:
            return mark.start()
        depth += (mark[0] == "{") - (mark[0] == "}")
    return len(raw)


def _inherited(parent: dict[str, str]) -> dict[str, str]:
    shared = ("booktitle", "journal", "year", "date", "editor", "publisher", "series", "volume", "address")
    return {"booktitle": parent.get("title", "")} | {name: parent[name] for name in shared if name in parent}


def _record(entry: Entry, fields: dict[str, str], place: str) -> Record:
    def text(*names: str) -> str:
        return next((latex_to_text(fields[name]) for name in names if name in fields), "")

    if "doi" in fields:
        fields["doi"] = _UNDERSCORE.sub("_", fields["doi"])
    is_arxiv = "arxiv" in text("archiveprefix", "eprinttype").lower()
    work = describe(
        key=entry.key,
        title=": ".join(filter(None, (text("title"), text("subtitle")))),
        abstract=text("abstract"),
        date=" ".join(map(text, ("year", "date", "earlyaccessdate"))),
        authors=map(_name, _split_names(fields.get("author") or fields.get("editor", ""))),
        venue=text(*_VENUES) or fields.get("journal", "").strip("{\\}"),  # ADS writes macros, such as \apj.
        doi=re.sub(r"[{}]", "", fields.get("doi", "")),
        keywords=[
            keyword
            for name in ("author_keywords", "keywords", "keyword")
            if name in fields
            for keyword in split_keywords(" ".join(text(name).split()))
        ],
        volume=text("volume"),
        pages=text("pages", "article-number"),
        url=fields.get("url", ""),
        pmid=text("pmid"),
        arxiv=re.sub(r"(?i)^arxiv:|v\d+$", "", text("eprint")) if is_arxiv else "",
    )
    work.aliases = [alias for alias in map(str.strip, fields.get("ids", "").split(",")) if alias]
    work.extra["type"] = entry.entry_type
    work.extra["bibtex"] = {name: " ".join(fields[name].split()) for name in fields if name in _PRINTED}
    record = Record(work, place, pdfs=pdf_paths(fields.get("file") or fields.get("pdf", "")))
    if references := text("cited-references", "references", "cites"):
        from topicite.sources.exported_references import cite_all  # Slow to import, and rarely needed.

        cite_all(record, references)
    return record


def _name(latex: str) -> str:
    """BibLaTeX may spell out the parts, as in "family=Berg, given=Jan, prefix=van"."""
    name = latex_to_text(latex)
    if "=" in name and (parts := dict(_NAME_PART.findall(name))):
        return join_name(f"{parts.get('prefix', '')} {parts.get('family', '')}", parts.get("given", ""))
    return name


def _split_names(names: str) -> Iterator[str]:
    """Split at each "and" that no braces protect."""
    start = depth = 0
    for mark in _NAME_BREAK.finditer(names):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if len(mark[0]) > 1 and not depth:
            yield names[start : mark.start()]
            start = mark.end()
    yield names[start:]
