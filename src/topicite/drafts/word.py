"""Word drafts. The draft's text has one paragraph on each line."""

from bisect import bisect_right
from itertools import groupby
from typing import TypeAlias

from topicite.drafts.assembly import assemble
from topicite.drafts.draft import Draft
from topicite.drafts.includes import Includes
from topicite.drafts.paragraph import Paragraph
from topicite.drafts.text import is_heading
from topicite.drafts.word_citations import EmbeddedRecords, is_citation
from topicite.drafts.word_package import Package
from topicite.drafts.word_passages import LONGEST_TITLE, passages
from topicite.drafts.word_styles import Styles
from topicite.drafts.word_text import Block, Field, Piece, blocks_of, boxed_blocks

Cited: TypeAlias = dict[Field | None, tuple[str, ...]]


def read(draft: Draft, includes: Includes) -> None:
    package = Package(draft.name, draft.originals[draft.name].data)
    blocks, records, styles = blocks_of(package), EmbeddedRecords(package), Styles(package)
    boxed = dict.fromkeys(piece.field for block in boxed_blocks(package) for piece in block.pieces)
    fields = dict.fromkeys(piece.field for block in blocks for piece in block.pieces) | boxed
    cited: Cited = {field: records.ids(field) for field in fields if field and is_citation(field)}
    paragraphs, starts = [], []
    for passage in passages(blocks, styles):
        paragraphs.append(Paragraph(draft.name, passage.kind))
        _write(paragraphs[-1], passage.block, passage.offset, cited, styles)
        if passage.is_counted:
            starts.append(passage.offset)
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


def _find_title(paragraphs: list[Paragraph]) -> None:
    """Without the Title style, an opening paragraph that is not a sentence is the title."""
    if len(paragraphs) > 1 and not any(paragraph.kind == "title" for paragraph in paragraphs):
        first = paragraphs[0]
        if (
            not first.marks
            and is_heading(first.text.rstrip(" ?)]"), LONGEST_TITLE)
            and " " in first.text.strip()
        ):
            first.kind = "title"
