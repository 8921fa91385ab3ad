"""Citations that are only typed: "[3, 5–7]", a raised number, "(Blei et al., 2003)", "Blei (2003)"."""

import re
from collections.abc import Callable, Iterator
from typing import TypeAlias

from topicite.drafts.paragraph import Mark, Paragraph
from topicite.drafts.references import AND, YEAR, ReferenceList

Finder: TypeAlias = Callable[[Paragraph, ReferenceList], Iterator[Mark]]

NUMBERS = r"[1-9]\d{0,2}(?:\s?[,;–—−\u2010\u2011-]{1,2}\s?[1-9]\d{0,2}){0,40}"
_CAPITAL = "[A-ZÀ-ÖØ-ÞĆČĐİŁŘŚŞŠŻŽ]"
_PAGE = r"(?:[,:]\s?(?:(?:pp?|[Cc]h(?:ap)?|[Ss]ec)\.\s?)?\d{1,4}(?:[–-]\d{1,4})?(?!\d))?"
_BRACKETED = re.compile(
    rf"\[\s?({NUMBERS}|{_CAPITAL}(?:[^\W\d]|\+){{1,6}}\d\d[\w+, ]{{0,80}})(?:, [A-Zpc][\w. –-]{{2,20}})?\s?\]"
)
_BRACKETED_RANGE = re.compile(r"(?<=\d)\][–-]\[(?=\d)")
_PARENTHESIZED = re.compile(rf"(?<=[^\W\d_]{{2}}\s)(?<!quation\s)\(({NUMBERS})\)")

_BASE = re.compile(r"(?:\d|\b[^\W\d]{1,2})\Z")

_FAMILY = rf"(?:(?:[Vv][ao]n|[Dd][aeiou][nr]?|[Ll][ae]|[Tt]e[nr]?)\s){{0,2}}{_CAPITAL}[\w'’´¨`-]{{1,30}}+"
_OTHERS = rf"(?:,?\set\.?\sal\.?|(?:,\s{_FAMILY}){{0,4}},?\s{AND}\s{_FAMILY}(?:\s{_FAMILY})?)?"
_YEARS = rf"{YEAR}(?:,\s?(?:{YEAR}|[a-h])\b){{0,9}}\b"
_ACRONYM = r"\s\[[A-Z]{2,10}\]"  # APA's "(World Health Organization [WHO], 2019)"
_PARENTHESES = re.compile(rf"[(\[](?:{_ACRONYM}|[^()\[\]]){{6,1000}}+[)\]]")
_CITED = re.compile(rf"\b({_FAMILY}(?:\s{_FAMILY}){{0,3}}{_OTHERS})(?:{_ACRONYM})?,?\s({_YEARS}){_PAGE}")
_NARRATED = re.compile(rf"\b({_FAMILY}{_OTHERS})(?:['’]s)?,?\s[(\[]({_YEARS}){_PAGE}[)\]]")
_MONTH = re.compile(
    r"(?:January|February|March|April|May|June|July|August|September|October|November|December)$"
)


def add_typed_citations(paragraphs: list[Paragraph], references: ReferenceList) -> None:
    """Mark the citations of the text's style, and the raised numbers that only point to a footnote."""
    footnotes = [(paragraph, mark) for paragraph in paragraphs for mark in _footnote_marks(paragraph)]
    taken: dict[Paragraph, set[int]] = {}
    for paragraph, mark in _in_commonest_style(paragraphs, references) + footnotes:
        if paragraph not in taken:
            taken[paragraph] = {at for known in paragraph.marks for at in range(known.start, known.end)}
        if taken[paragraph].isdisjoint(span := range(mark.start, mark.end)):
            taken[paragraph].update(span)
            paragraph.marks.append(mark)


def _in_commonest_style(
    paragraphs: list[Paragraph], references: ReferenceList
) -> list[tuple[Paragraph, Mark]]:
    """A text keeps to one style, so the one that names the most entries of the list is taken alone."""
    finders: list[Finder] = [_bracketed, _author_year]
    if references.works and not any(paragraph.marks for paragraph in paragraphs):
        finders += [_raised, _parenthesized]
    found = [
        [(paragraph, mark) for paragraph in paragraphs for mark in find(paragraph, references)]
        for find in finders
    ]
    named = [len({key for _, mark in marks for key in mark.citation.keys}) for marks in found]
    return found[named.index(max(named))] if any(named) else found[0] + found[1]


def _bracketed(paragraph: Paragraph, references: ReferenceList) -> Iterator[Mark]:
    text = _BRACKETED_RANGE.sub(lambda joint: "–".center(len(joint[0])), paragraph.text)
    for found in _BRACKETED.finditer(text):
        keys = _labelled(found[1], references)
        if keys or (not references.works and found[1][0].isdigit()):
            yield paragraph.mark(*found.span(), keys, "numeric")


def _parenthesized(paragraph: Paragraph, references: ReferenceList) -> Iterator[Mark]:
    for found in _PARENTHESIZED.finditer(paragraph.text):
        if keys := _labelled(found[1], references):
            yield paragraph.mark(*found.span(), keys, "numeric")


def _raised(paragraph: Paragraph, references: ReferenceList) -> Iterator[Mark]:
    text = paragraph.text
    for start, end, _ in _footnote_marks(paragraph):
        if start and (keys := _labelled(text[start:end], references)):
            yield paragraph.mark(start, end, keys, "numeric")


def _footnote_marks(paragraph: Paragraph) -> Iterator[Mark]:
    """Raised numbers that are not powers, as those of m² and 10³ are."""
    text = paragraph.text
    for start, end in paragraph.raised:
        is_power = _BASE.search(text, max(0, start - 3), start)
        if not is_power and re.fullmatch(NUMBERS, text[start:end].strip()):
            yield paragraph.mark(start, end, (), "note")


def _labelled(labels: str, references: ReferenceList) -> tuple[str, ...]:
    """The ids for "3, 5–7", or none unless the list has them all."""
    wanted: list[str] = []
    for label in re.split("[,;]", "".join(labels.split())):
        span = re.fullmatch(r"(\d+)\D+(\d+)", label)
        wanted += map(str, range(int(span[1]), int(span[2]) + 1)) if span else [label]
    known = references.by_label
    return tuple(known[label] for label in wanted) if all(label in known for label in wanted) else ()


def _author_year(paragraph: Paragraph, references: ReferenceList) -> Iterator[Mark]:
    text = paragraph.text
    enclosed = [
        found for around in _PARENTHESES.finditer(text) for found in _CITED.finditer(text, *around.span())
    ]
    for found in [*_NARRATED.finditer(text), *enclosed]:
        start, keys = _first_that_resolves(found, references)
        if keys or _is_plainly_a_citation(found[1], references):
            in_text = found.re is _NARRATED
            can_join = not in_text and text[found.end() : found.end() + 1] in (")", "]")
            yield paragraph.mark(start, found.end(), keys, "author-year", in_text, can_join)


def _first_that_resolves(found: re.Match[str], references: ReferenceList) -> tuple[int, tuple[str, ...]]:
    """A capitalised word and a comma, as in "However, Bell and Ng (2002)", looks like one more author."""
    for skipped in [0, *(comma.end() for comma in re.finditer(r",\s(?!and|&|et)", found[1]))]:
        authors = " ".join(found[1][skipped:].split())
        if keys := tuple(
            filter(None, (references.by_authors(authors, year) for year in _each_year(found[2])))
        ):
            return found.start() + skipped, keys
    return found.start(), ()


def _is_plainly_a_citation(authors: str, references: ReferenceList) -> bool:
    """Unlike "(March 2019)" or "(MICS 2019)". A lone name must be in the list, if there is one."""
    if _MONTH.search(authors) or authors.isupper():
        return False
    return not references.works or bool(re.search(r"et\.?\sal|&|\sand\s", authors))


def _each_year(years: str) -> Iterator[str]:
    """2003a and 2003b, for "2003a,b"."""
    digits = ""
    for year in map(str.strip, years.split(",")):
        digits = year[:4] if len(year) >= 4 else digits
        yield year if len(year) >= 4 else digits + year
