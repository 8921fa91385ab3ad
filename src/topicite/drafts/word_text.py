"""The text of a Word document as it reads with all tracked changes accepted."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from topicite.drafts.word_package import Element, Package, W

_OFF = (None, "0", "false", "off")
_TEXT_OF = {W + "tab": " ", W + "br": " ", W + "cr": " ", W + "noBreakHyphen": "-"}
_NOTE_KINDS = {W + "footnoteReference": "footnotes", W + "endnoteReference": "endnotes"}
_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_WRAPPERS = {
    W + name
    for name in ("ins", "moveTo", "hyperlink", "smartTag", "customXml", "sdt", "sdtContent", "dir", "bdo")
}
_BLOCK_WRAPPERS = _WRAPPERS | {W + name for name in ("body", "tbl", "tr", "tc")}


@dataclass(eq=False)
class Field:
    """A field or a content control: generated text, such as a citation, that must stay in one piece."""

    first: Element
    last: Element
    code: list[str] = field(default_factory=list)
    data: str = ""
    is_closed: bool = True


class Piece(NamedTuple):
    text: str
    element: Element
    field: Field | None
    note: list["Block"]
    """The paragraphs of the footnote whose mark this is."""


@dataclass(eq=False)
class Block:
    """A paragraph."""

    element: Element
    pieces: list[Piece] = field(default_factory=list)
    mark: Element | None = None
    """For a footnote's paragraph, its mark in the body."""

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)


def blocks_of(package: Package) -> list[Block]:
    """The paragraphs that have text, each followed by its notes. Joined by line ends, they are its text."""
    notes = {
        (kind, note.get(W + "id")): note for kind in _NOTE_KINDS.values() for note in package.children(kind)
    }
    blocks = []
    for block in _Walker(notes).blocks(package.document):
        blocks += [block, *(note for piece in block.pieces for note in piece.note)]
    return blocks


def boxed_blocks(package: Package) -> Iterator[Block]:
    """The paragraphs of text boxes. Word stores most boxes twice, once for its older versions."""
    for box in package.document.iter(W + "txbxContent"):
        if next(box.iterancestors(W + "del", W + "moveFrom", _FALLBACK), None) is None:
            yield from _Walker({}).blocks(box)


def setting(run: Element | None, name: str) -> str | None:
    """A run's own formatting, such as "b" for bold."""
    found = None if run is None else run.find(f"{W}rPr/{W}{name}")
    return None if found is None else found.get(W + "val", "on")


def is_on(run: Element | None, name: str) -> bool:
    return setting(run, name) not in _OFF


class _Walker:
    def __init__(self, notes: dict[tuple[str, str | None], Element]) -> None:
        self._notes = notes
        self._open: list[Field] = []

    def blocks(self, parent: Element) -> Iterator[Block]:
        joined: list[Piece] = []
        for paragraph in _paragraphs(parent):
            joined += self._pieces(paragraph)
            # A deleted paragraph mark joins this paragraph to the next.
            if paragraph.find(f"{W}pPr/{W}rPr/{W}del") is None or paragraph.getnext() is None:
                if any(piece.text.strip() for piece in joined):
                    yield Block(paragraph, joined)
                joined = []
        if any(piece.text.strip() for piece in joined):
            yield Block(paragraph, joined)

    def _pieces(self, parent: Element) -> Iterator[Piece]:
        for child in parent:
            if child.tag == W + "r":
                yield from self._run(child)
            elif code := _code_of_wrapper(child):
                self._open.append(Field(child, child, [code]))
                yield from self._pieces(child)
                del self._open[-1:]
            elif child.tag in _WRAPPERS:
                yield from self._pieces(child)
            elif child.tag in (_MATH + "oMath", _MATH + "oMathPara"):
                yield self._piece("…", child)

    def _run(self, run: Element) -> Iterator[Piece]:
        for child in run:
            if child.tag == W + "t" and child.text and not is_on(run, "vanish"):
                yield self._piece(child.text.replace("\n", " "), child)
            elif child.tag in _TEXT_OF:
                yield self._piece(_TEXT_OF[child.tag], child)
            elif child.tag == W + "fldChar":
                self._field_character(child, run)
            elif child.tag == W + "instrText" and self._open:
                self._open[-1].code.append(child.text or "")
            elif child.tag in _NOTE_KINDS:
                note = self._notes.pop((_NOTE_KINDS[child.tag], child.get(W + "id")), None)
                blocks = [] if note is None else list(_Walker({}).blocks(note))
                yield self._piece(" ", child, [Block(block.element, block.pieces, run) for block in blocks])

    def _field_character(self, character: Element, run: Element) -> None:
        kind = character.get(W + "fldCharType")
        if kind == "begin":
            self._open.append(Field(run, run, [], character.findtext(W + "fldData") or "", is_closed=False))
        elif kind == "end" and self._open:
            closed = self._open.pop()
            closed.last, closed.is_closed = run, True
            if self._open:  # EndNote keeps long records in a field within its citation
                self._open[-1].data = self._open[-1].data or closed.data

    def _piece(self, text: str, element: Element, note: list[Block] | None = None) -> Piece:
        return Piece(text, element, self._open[0] if self._open else None, note or [])


def _code_of_wrapper(element: Element) -> str:
    """A simple field has its code in an attribute, and Mendeley Cite has it in a content control's tag."""
    if element.tag == W + "fldSimple":
        return element.get(W + "instr", " ")
    tag = element.find(f"{W}sdtPr/{W}tag") if element.tag == W + "sdt" else None
    code = "" if tag is None else tag.get(W + "val", "")
    return code if code.startswith("MENDELEY") else ""


def _paragraphs(parent: Element) -> Iterator[Element]:
    for child in parent:
        if child.tag == W + "p":
            yield child
        elif child.tag in _BLOCK_WRAPPERS:
            yield from _paragraphs(child)
