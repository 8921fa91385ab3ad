"""A Word document's headings, prose and references, which need not coincide with its paragraphs."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from topicite.drafts.assembly import REFERENCES_HEADING
from topicite.drafts.paragraph import Kind
from topicite.drafts.text import is_heading, is_named_heading, opens_entry
from topicite.drafts.word_citations import is_bibliography, is_contents
from topicite.drafts.word_package import Element, W
from topicite.drafts.word_styles import Styles
from topicite.drafts.word_text import Block, Piece, is_on

LONGEST_TITLE = 300
_LONGEST_BOLD_HEADING, _SHORTEST_PROSE_IN_TABLE = 120, 200
_LINE_BREAKS = (W + "br", W + "cr")


class Passage(NamedTuple):
    kind: Kind
    block: Block
    offset: int
    is_counted: bool
    """Whether it begins a paragraph, as the numbers of places count them."""


def passages(blocks: list[Block], styles: Styles) -> list[Passage]:
    found: list[Passage] = []
    offset, reference_table, previous = 0, None, ""
    for block in blocks:
        table = _enclosing(block, "tbl")
        if REFERENCES_HEADING.fullmatch(previous.strip()) and found[-1].kind != "table":
            reference_table = table
        if table is None or table is not reference_table:
            found += _passages_of(block, offset, _kind(block, styles))
        elif found[-1].kind == "reference" and _is_next_cell(found[-1].block, block):
            # The space stands for the line end between the two paragraphs.
            found[-1].block.pieces.extend([Piece(" ", block.element, None, []), *block.pieces])
        else:
            found += (part._replace(is_counted=False) for part in _passages_of(block, offset, "reference"))
        previous = block.text
        offset += len(previous) + 1
    return found


def _passages_of(block: Block, offset: int, kind: Kind) -> Iterator[Passage]:
    is_counted = block.mark is None and kind != "table"
    for part in _parts(block) if kind in ("body", "reference") else [block]:
        yield Passage(
            "heading" if kind == "body" and _is_bold_heading(part) else kind, part, offset, is_counted
        )
        offset, is_counted = offset + len(part.text), False


def _parts(block: Block) -> list[Block]:
    """Cut at the line breaks that set off a heading or an entry of a list. Others are only spaces."""
    lines = _lines(block)
    parts = [replace(block, pieces=list(lines[0].pieces))]
    for previous, line in pairwise(lines):
        sets_off = any(_is_bold_heading(each) or is_named_heading(each.text) for each in (previous, line))
        if sets_off or opens_entry(previous.text.strip(), line.text):
            parts.append(replace(block, pieces=[]))
        parts[-1].pieces += line.pieces
    return parts


def _lines(block: Block) -> list[Block]:
    """Each has text, and ends with the breaks that follow it."""
    lines = [replace(block, pieces=[])]
    has_text = is_ended = False
    for piece in block.pieces:
        if piece.text.strip():
            if is_ended:
                lines.append(replace(block, pieces=[]))
            has_text, is_ended = True, False
        elif has_text and piece.element.tag in _LINE_BREAKS and not piece.field:
            is_ended = True
        lines[-1].pieces.append(piece)
    return lines


def _kind(block: Block, styles: Styles) -> Kind:
    if block.mark is not None:
        return "note"
    if field := block.pieces[-1].field or block.pieces[0].field:
        if is_bibliography(field):
            return "reference"
        if is_contents(field):
            return "table"
    controls = (control.find(f"{W}sdtPr/{W}tag") for control in block.element.iterancestors(W + "sdt"))
    if any(tag is not None and tag.get(W + "val") == "MENDELEY_BIBLIOGRAPHY" for tag in controls):
        return "reference"
    text, kind = block.text, styles.kind_of(block.element)
    if kind and not (kind == "heading" and len(text) > LONGEST_TITLE):  # prose, typed on after a heading
        return kind
    if _enclosing(block, "tc") is not None:
        return "body" if len(text) >= _SHORTEST_PROSE_IN_TABLE else "table"
    return "heading" if _is_bold_heading(block) else "body"


def _is_bold_heading(block: Block) -> bool:
    is_bold = all(is_on(piece.element.getparent(), "b") for piece in block.pieces if piece.text.strip())
    return is_bold and is_heading(block.text.rstrip(" :"), _LONGEST_BOLD_HEADING)


def _is_next_cell(before: Block, block: Block) -> bool:
    same_row = _enclosing(before, "tr") is _enclosing(block, "tr")
    return same_row and _enclosing(before, "tc") is not _enclosing(block, "tc")


def _enclosing(block: Block, name: str) -> Element | None:
    return next(block.element.iterancestors(W + name), None)
