"""Word drafts. The draft's text has one paragraph on each line."""

import re
from bisect import bisect_right
from itertools import groupby

from topicite.drafts.assembly import assemble
from topicite.drafts.draft import Draft
from topicite.drafts.includes import Includes
from topicite.drafts.paragraph import Kind, Paragraph
from topicite.drafts.text import is_heading
from topicite.drafts.word_citations import EmbeddedRecords, is_bibliography, is_citation, is_contents
from topicite.drafts.word_package import Package, W
from topicite.drafts.word_text import Block, Piece, blocks_of, is_on, setting

# Word keeps these names in English, whatever the language of its menus.
_KIND_OF_STYLE: dict[str, Kind] = {
    r"^title$": "title",
    r"heading|abstract ?title": "heading",
    r"abstract": "abstract",
    r"bibliography|^references?$": "reference",
    r"^toc |code|preformatted|^author|^date$|^subtitle|affiliation": "table",
}
_LONGEST_BOLD_HEADING, _LONGEST_TITLE, _SHORTEST_PROSE_IN_TABLE = 120, 300, 200


def read(draft: Draft, includes: Includes) -> None:
    package = Package(draft.name, draft.originals[draft.name].data)
    blocks, records, styles = blocks_of(package), EmbeddedRecords(package), _kinds_of_styles(package)
    draft.files[draft.name] = "\n".join(block.text for block in blocks)
    paragraphs, starts, offset = [], [], 0
    keys_of: dict[int, tuple[str, ...]] = {}
    for block in blocks:
        for group in [piece.field for piece in block.pieces if piece.field]:
            if id(group) not in keys_of and is_citation(group):
                keys_of[id(group)] = records.ids(group)
    for block in blocks:
        paragraphs.append(_paragraph(Paragraph(draft.name, _kind(block, styles)), block, offset, keys_of))
        if block.mark is None:
            starts.append(offset)
        offset += paragraphs[-1].length + 1
    _find_title(paragraphs)
    draft.embedded = list(records.works.values())
    if records.unreadable:
        draft.warnings.append(
            f"{draft.name}: {records.unreadable} of its citation fields hold no readable record, "
            "so the works that they cite may be suggested again."
        )
    assemble(draft, paragraphs, lambda file, offset: bisect_right(starts, offset))


def _paragraph(
    paragraph: Paragraph, block: Block, offset: int, keys_of: dict[int, tuple[str, ...]]
) -> Paragraph:
    def cited_by(pieces: list[Piece]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(key for piece in pieces for key in keys_of.get(id(piece.field), ())))

    for (group, raised, _), alike in groupby(block.pieces, lambda piece: _group(piece, keys_of)):
        pieces = list(alike)
        text, start = "".join(piece.text for piece in pieces), paragraph.length
        paragraph.write(text, offset + start)
        if group:
            in_text = bool(re.match(r"[^\W\d]", text)) and block.mark is None
            paragraph.marks.append(
                paragraph.mark(start, paragraph.length, cited_by(pieces), "field", in_text)
            )
        elif noted := cited_by([piece for note in pieces[0].note for piece in note.pieces]):
            paragraph.marks.append(paragraph.mark(start, paragraph.length, noted, "note"))
        elif raised:
            paragraph.raised.append((start, paragraph.length))
    return paragraph


def _group(piece: Piece, keys_of: dict[int, tuple[str, ...]]) -> tuple[int, bool, int]:
    """Equal for neighbouring pieces of one citation, one raised span, or plain text."""
    if id(piece.field) in keys_of:
        return id(piece.field), False, 0
    is_raised = setting(piece.element.getparent(), "vertAlign") == "superscript"
    return 0, is_raised, id(piece) if piece.note else 0


def _kinds_of_styles(package: Package) -> dict[str | None, Kind]:
    kinds = {}
    for style in package.children("styles"):
        name = style.find(W + "name")
        words = "" if name is None else name.get(W + "val", "").lower()
        if kind := next(
            (kind for pattern, kind in _KIND_OF_STYLE.items() if re.search(pattern, words)), None
        ):
            kinds[style.get(W + "styleId")] = kind
    return kinds


def _kind(block: Block, styles: dict[str | None, Kind]) -> Kind:
    if block.mark is not None:
        return "note"
    if field := block.pieces[-1].field or block.pieces[0].field:
        if is_bibliography(field):
            return "reference"
        if is_contents(field):
            return "table"
    style = block.element.find(f"{W}pPr/{W}pStyle")
    if style is not None and (kind := styles.get(style.get(W + "val"))):
        return kind
    text = block.text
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
