"""What the XML readers share: an element's text, and paragraphs as citing sentences."""

import html
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TypeAlias

from lxml import etree

from topicite.corpus.work import Context
from topicite.drafts.draft import Citation
from topicite.drafts.paragraph import Paragraph
from topicite.drafts.sentences import plain, split
from topicite.sources.record import Record

Element: TypeAlias = etree._Element
Targets: TypeAlias = Callable[[Element], list[str] | None]
"""The labels that an element cites, or None if it is no citation marker."""

_DASH = re.compile(r"[\])]?\s?[-‐‑–—−]{1,2}\s?[\[(]?")
_NUMBER_RANGE = re.compile(r"\W{0,2}(\d{1,4}) ?[-‐‑–—−] ?(\d{1,4})\W{0,2}")
_LONGEST_RANGE = 50


def text_of(element: Element | None) -> str:
    return "" if element is None else "".join(map(str, element.itertext())).strip()


def texts_at(element: Element, path: str) -> list[str]:
    return [text for found in element.iterfind(path) if (text := text_of(found))]


def text_at(element: Element, *paths: str) -> str:
    """The text at the first path that has any."""
    return next((text for path in paths for text in texts_at(element, path)), "")


def place_of(element: Element) -> str:
    return f"line {element.sourceline}"


def add_body(record: Record, parts: Iterable[Element], targets: Targets, skipped: Collection[str]) -> None:
    """Give the record its text and citing sentences. Its reference list must be there already."""
    order = {label: position for position, label in enumerate(record.cited)}
    labels, paragraphs = list(order), []
    for element in (paragraph for part in parts for paragraph in _paragraphs(part, skipped)):
        pieces = list(_pieces(element, targets, skipped))
        paragraph = _written(_with_ranges(pieces, labels, order), order)
        paragraphs.append(plain(paragraph))
        if paragraph.marks:
            citing = (sentence for sentence in split(paragraph) if sentence.cites)
            record.work.contexts += [Context(sentence.text, list(sentence.cites)) for sentence in citing]
    record.work.text = "\n\n".join(filter(None, paragraphs))


def _paragraphs(element: Element, skipped: Collection[str]) -> Iterator[Element]:
    for child in element:
        if child.tag == "p":
            yield child
        elif child.tag not in skipped:
            yield from _paragraphs(child, skipped)


_Piece: TypeAlias = tuple[str, list[str] | None]


def _pieces(element: Element, targets: Targets, skipped: Collection[str]) -> Iterator[_Piece]:
    """The runs of text, each with the labels that it cites if it is a marker."""
    if element.text:
        yield element.text, None
    for child in element:
        if (cited := targets(child)) is not None:
            yield text_of(child), cited
        elif isinstance(child, etree._Entity):  # Such as &ndash;, which only the DTD declares.
            yield html.unescape(child.text), None
        elif child.tag not in skipped:
            yield from _pieces(child, targets, skipped)
        if tail := (" " if child.tag in ("p", "s") else "") + (child.tail or ""):
            yield tail, None


def _with_ranges(pieces: list[_Piece], labels: list[str], order: dict[str, int]) -> list[_Piece]:
    """In "[3-6]" only the ends are linked, or only the start; add the references between."""
    for at, (text, cited) in enumerate(pieces):
        if not cited or cited[0] not in order:
            continue
        first = last = order[cited[0]]
        if numbers := _NUMBER_RANGE.fullmatch(text):
            last += int(numbers[2]) - int(numbers[1])
        elif at + 2 < len(pieces) and _DASH.fullmatch(pieces[at + 1][0]) and (end := pieces[at + 2][1]):
            last = order.get(end[0], first)
        if last - first < _LONGEST_RANGE:
            cited += labels[first + 1 : last + 1]
    return pieces


def _written(pieces: list[_Piece], known: Collection[str]) -> Paragraph:
    paragraph = Paragraph(file="")
    for text, cited in pieces:
        start = paragraph.length
        if cited is None:
            paragraph.write(text, start)
            continue
        # GROBID takes the brackets around a citation into its marker, often only one of the two.
        opens, closes = text.count("(") + text.count("["), text.count(")") + text.count("]")
        paragraph.write("(" if opens > closes else "", start)
        paragraph.cite(Citation(tuple(label for label in cited if label in known), start, start + 1, "field"))
        paragraph.write(")" if closes > opens else "", start)
    return paragraph
