"""Word drafts. The draft's text has one paragraph on each line."""

from bisect import bisect_right
from itertools import groupby
from typing import TypeAlias

from topicite.drafts.assembly import assemble
from topicite.drafts.draft import Draft
from topicite.drafts.includes import Includes
from topicite.drafts.paragraph import Kind, Paragraph
from topicite.drafts.text import is_heading
from topicite.drafts.word_citations import EmbeddedRecords, is_bibliography, is_citation, is_contents
from topicite.drafts.word_package import Package, W
from topicite.drafts.word_styles import Styles
from topicite.drafts.word_text import Block, Field, Piece, blocks_of, boxed_blocks, is_on

Cited: TypeAlias = dict[Field | None, tuple[str, ...]]

_LONGEST_BOLD_HEADING, _LONGEST_TITLE, _SHORTEST_PROSE_IN_TABLE = 120, 300, 200


def read(draft: Draft, includes: Includes) -> None:
    package = Package(draft.name, draft.originals[draft.name].data)
    blocks, records, styles = blocks_of(package), EmbeddedRecords(package), Styles(package)
    boxed = dict.fromkeys(piece.field for block in boxed_blocks(package) for piece in block.pieces)
    fields = dict.fromkeys(piece.field for block in blocks for piece in block.pieces) | boxed
    cited: Cited = {field: records.ids(field) for field in fields if field and is_citation(field)}
    paragraphs, starts, offset = [], [], 0
    for block in blocks:
        paragraphs.append(Paragraph(draft.name, _kind(block, styles)))
        _write(paragraphs[-1], block, offset, cited, styles)
        if block.mark is None and paragraphs[-1].kind != "table":
            starts.append(offset)
        offset += paragraphs[-1].length + 1
    _find_title(paragraphs)
    draft.files[draft.name] = "\n".join(block.text for block in blocks)
    draft.embedded = list(records.works.values())
    draft.other_cites += [key for field in boxed for key in cited.get(field, ())]
    if unread := sum(not keys for keys in cited.values()):
        draft.warnings.append(
            f"{draft.name}: {unread} of its citation fields hold no readable record, "
            "so the works that they cite may be suggested again."
        )
    assemble(draft, paragraphs, lambda file, offset: bisect_right(starts, offset))


def _write(paragraph: Paragraph, block: Block, offset: int, cited: Cited, styles: Styles) -> None:
    for (field, note, is_raised), pieces in groupby(block.pieces, lambda piece: _role(piece, cited, styles)):
        text, start = "".join(piece.text for piece in pieces), paragraph.length
        paragraph.write(text, offset + start)
        if field:
            in_text = text[0].isalpha() and block.mark is None
            paragraph.marks.append(paragraph.mark(start, paragraph.length, cited[field], "field", in_text))
        elif note:
            keys = tuple(
                key for inner in note for piece in inner.pieces for key in cited.get(piece.field, ())
            )
            paragraph.marks.append(paragraph.mark(start, paragraph.length, keys, "note"))
        elif is_raised:
            paragraph.raised.append((start, paragraph.length))


def _role(piece: Piece, cited: Cited, styles: Styles) -> tuple[Field | None, list[Block], bool]:
    """The citation that a piece is part of, the footnote that it marks, and whether it is a superscript."""
    if piece.field in cited:
        return piece.field, [], False
    return None, piece.note, styles.is_raised(piece.element.getparent())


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
    if kind and not (kind == "heading" and len(text) > _LONGEST_TITLE):  # prose, typed on after a heading
        return kind
    if next(block.element.iterancestors(W + "tc"), None) is not None:
        return "body" if len(text) >= _SHORTEST_PROSE_IN_TABLE else "table"
    is_bold = all(is_on(piece.element.getparent(), "b") for piece in block.pieces if piece.text.strip())
    return "heading" if is_bold and is_heading(text.rstrip(" :"), _LONGEST_BOLD_HEADING) else "body"


def _find_title(paragraphs: list[Paragraph]) -> None:
    """Without the Title style, an opening paragraph that is not a sentence is the title."""
    if len(paragraphs) > 1 and not any(paragraph.kind == "title" for paragraph in paragraphs):
        first = paragraphs[0]
        if (
            not first.marks
            and is_heading(first.text.rstrip(" ?)]"), _LONGEST_TITLE)
            and " " in first.text.strip()
        ):
            first.kind = "title"
