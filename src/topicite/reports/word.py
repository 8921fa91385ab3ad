"""A copy of a Word draft with a comment at each sentence that has suggestions."""

import copy
import io
import posixpath
import re
import zipfile
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, pairwise

from lxml import etree

from topicite.drafts import Draft, Sentence
from topicite.drafts.word_package import Element, Package, W, relationships_of
from topicite.drafts.word_text import Block, Piece, blocks_of
from topicite.errors import InputError
from topicite.recommend.results import Suggestion
from topicite.reports import wording
from topicite.reports.escaping import printable

_COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_COMMENTS_RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/comments"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
_CONTENT_TYPES = "[Content_Types].xml"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_NOT_IN_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")


def commented_copy(draft: Draft, suggestions: Iterable[Suggestion]) -> bytes:
    """Text, fields, tracked changes and earlier comments stay as they are. Nothing is written."""
    if draft.format != "word":
        raise InputError(f"{draft.name}: not a Word draft, so it cannot take comments. Use a patch instead.")
    package = Package(draft.name, draft.originals[draft.name].data)
    changed = {package.main: package.document}
    comments = _comments_part(package, changed)
    taken = [int(number) for comment in comments if (number := comment.get(W + "id", "")).isdecimal()]
    numbers = map(str, count(max(taken, default=-1) + 1))
    at: dict[Sentence, list[Suggestion]] = defaultdict(list)
    for suggestion in suggestions:
        at[suggestion.sentence].append(suggestion)
    text = _Text(blocks_of(package))
    for sentence in sorted(at, key=lambda sentence: -sentence.start):  # splitting a run keeps its first half
        number = next(numbers)
        comments.append(_comment(number, at[sentence]))
        text.anchor(sentence, number)
    return _saved(package, changed)


def _comments_part(package: Package, changed: dict[str, Element]) -> Element:
    if part := package.related("comments", package.main):
        return changed.setdefault(part, package.xml(part))
    part = posixpath.join(posixpath.dirname(package.main), "comments.xml")
    listing = relationships_of(package.main)
    empty = etree.Element(f"{{{_RELATIONSHIPS}}}Relationships", nsmap={None: _RELATIONSHIPS})  # type: ignore[dict-item]
    changed[listing] = package.xml(listing) if listing in package.parts else empty
    _add_entry(
        changed[listing],
        "Relationship",
        Id="topiciteComments",
        Type=_COMMENTS_RELATIONSHIP,
        Target="comments.xml",
    )
    types = changed[_CONTENT_TYPES] = package.xml(_CONTENT_TYPES)
    if all(entry.get("PartName") != f"/{part}" for entry in types):
        _add_entry(types, "Override", PartName=f"/{part}", ContentType=_COMMENTS_TYPE)
    return changed.setdefault(part, etree.Element(W + "comments", nsmap={"w": W.strip("{}")}))


def _add_entry(listing: Element, name: str, **attributes: str) -> None:
    etree.SubElement(listing, f"{{{etree.QName(listing).namespace}}}{name}", attributes)


def _comment(number: str, suggestions: list[Suggestion]) -> Element:
    comment = etree.Element(W + "comment", {W + "id": number, W + "author": "topicite", W + "initials": "tc"})
    for suggestion in suggestions:
        for line in _lines(suggestion):
            run = etree.SubElement(etree.SubElement(comment, W + "p"), W + "r")
            etree.SubElement(run, W + "t", {_SPACE: "preserve"}).text = _NOT_IN_XML.sub("", printable(line))
    return comment


def _lines(suggestion: Suggestion) -> Iterator[str]:
    work = suggestion.work
    notes = ", ".join([wording.confidence(suggestion), *wording.cautions(work)])
    facts = [wording.byline(work), work.title.rstrip("."), work.doi and f"https://doi.org/{work.doi}"]
    yield f"Consider citing: {'. '.join(filter(None, facts))} ({notes})"
    yield f"Why: {suggestion.reason.summary}"


class _Text:
    """The document's pieces of text, by their offsets in the draft."""

    def __init__(self, blocks: list[Block]) -> None:
        self._starts: list[int] = []
        self._pieces: list[tuple[Block, Piece]] = []
        offset = 0
        for block in blocks:
            for piece in block.pieces:
                self._starts.append(offset)
                self._pieces.append((block, piece))
                offset += len(piece.text)
            offset += 1

    def anchor(self, sentence: Sentence, number: str) -> None:
        closing, reference = etree.Element(W + "commentRangeEnd", {W + "id": number}), etree.Element(W + "r")
        etree.SubElement(reference, W + "commentReference", {W + "id": number})
        self._edge(sentence.end, is_end=True).addnext(closing)
        # Inside a tracked insertion, the comment would be lost if that change were rejected.
        chain = [closing, *closing.iterancestors()]
        next(element for element, parent in pairwise(chain) if parent.tag == W + "p").addnext(reference)
        self._edge(sentence.start, is_end=False).addprevious(
            etree.Element(W + "commentRangeStart", {W + "id": number})
        )

    def _edge(self, offset: int, is_end: bool) -> Element:
        """The element that ends or begins at `offset`, or the whole field or footnote mark that holds it."""
        index = bisect_right(self._starts, offset - is_end) - 1
        block, piece = self._pieces[index]
        if block.mark is not None:
            return block.mark
        if piece.field:
            return piece.field.last if is_end else piece.field.first
        run = piece.element.getparent()
        if run is None or run.tag != W + "r":
            return piece.element
        cut = offset - self._starts[index]
        if piece.element.tag != W + "t" or not 0 < cut < len(piece.element.text or ""):
            return run
        second_half = _split(run, piece.element, cut)
        return run if is_end else second_half


def _split(run: Element, text: Element, cut: int) -> Element:
    """Move what follows character `cut` of `text` to a new run with the same formatting."""
    second = etree.Element(run.tag)
    second.extend(map(copy.deepcopy, run.findall(W + "rPr")))
    whole = text.text or ""
    etree.SubElement(second, W + "t", {_SPACE: "preserve"}).text = whole[cut:]
    second.extend(list(text.itersiblings()))
    text.text = whole[:cut]
    text.set(_SPACE, "preserve")
    run.addnext(second)
    return second


def _saved(package: Package, changed: dict[str, Element]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for part in package.parts | changed:
            if part in changed:
                data = etree.tostring(changed[part], xml_declaration=True, encoding="UTF-8", standalone=True)
            else:
                data = package.read(part)
            archive.writestr(zipfile.ZipInfo(part), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
