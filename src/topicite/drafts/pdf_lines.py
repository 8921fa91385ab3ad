"""A PDF's lines of text, with their places and fonts."""

import ctypes
import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from statistics import median_high
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from topicite import progress
from topicite.drafts.limits import MAX_PAGES, MAX_TEXT_BYTES
from topicite.drafts.pdf_line_numbers import without_line_numbers
from topicite.errors import InputError

SOFT_HYPHEN = "\xad"
"""Ends a line that breaks a word."""

_PDFIUM = threading.Lock()  # it is not thread-safe, even across documents
_LINE = re.compile(r"[^\s\ufffe\x02][^\r\n\ufffe\x02]*[\ufffe\x02]?")
_DIGITS = re.compile(r"(?<=[^\d\s(\[–-]) ?(\d+(?:[,–-] ?\d+)*)|^(\d{1,2})(?=[^\W\d])")
_BOLD = re.compile(rb"(?i)bold|black|demi|medi|cmbx|sfbx|[-.,]b[di]?\b|(?-i:TB$)")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_SPACING_ACCENT = re.compile(r"([´¨˜ˆˇ˘˚˝]) ?([^\W\d_])")
# TeX's bitmap fonts do not say which characters their ligatures and dashes are.
_TEX_CODE = re.compile(r"[\x1b-\x1f](?=[a-z])|(?<=[a-z])\x1b|(?<=\w)[\x15\x16](?=\w)")
_TEX_CHARACTERS = str.maketrans("\x15\x16\x1b\x1c\x1d\x1e\x1f", "–—\ufb00\ufb01\ufb02\ufb03\ufb04")
_LIGATURE = re.compile("[\ufb00-\ufb06]")


@dataclass(slots=True)
class Line:
    text: str
    page: int
    left: float
    right: float
    y: float
    """The height of its baseline above the foot of the page."""
    size: float
    bold: bool
    raised: list[tuple[int, int]] = field(default_factory=list)


class Pages(NamedTuple):
    lines: list[Line]
    page_count: int
    metadata: dict[str, str]
    first_page: str
    """All of its text, as the margins often hold the DOI and the year."""


def read_pages(name: str, data: bytes) -> Pages:
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as document:
            return _read(name, document)
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError(f"{name}: the PDF needs a password. Save a copy without one.") from error
        raise InputError(f"{name}: not a PDF, or a damaged one. Download or export it again.") from error


def _read(name: str, document: Any) -> Pages:
    too_long = InputError(
        f"{name}: longer than the limit of {MAX_PAGES:,} pages "
        f"or {MAX_TEXT_BYTES // 2**20} MiB of text. Split the file."
    )
    if len(document) > MAX_PAGES:
        raise too_long
    lines, first_page, characters = list[Line](), "", 0
    for number in progress.track(range(len(document)), "Reading a PDF"):
        with closing(document[number]) as page, closing(_unturned(page).get_textpage()) as text_page:
            if (characters := characters + text_page.count_chars()) > MAX_TEXT_BYTES:
                raise too_long
            text = _PageText(text_page)
            lines += text.lines(number + 1)
            first_page = first_page or text.text
    try:
        metadata = document.get_metadata_dict()
    except UnicodeDecodeError:
        metadata = {}
    return Pages(lines, len(document), metadata, first_page)


def _unturned(page: Any) -> Any:
    """PDFium shuffles the lines of a page that was turned in a viewer."""
    page.set_rotation(0)
    return page


class _Glyph(NamedTuple):
    x: float
    y: float
    size: float
    upright: bool


class _PageText:
    def __init__(self, text_page: Any) -> None:
        self._page = text_page.raw
        # One character for each of PDFium's indexes; its own extraction skips some and doubles others.
        codes = (raw.FPDFText_GetUnicode(self._page, index) for index in range(text_page.count_chars()))
        text = "".join([chr(code) if 0 < code < 0x110000 else " " for code in codes])
        self.text = _TEX_CODE.sub(lambda found: found[0].translate(_TEX_CHARACTERS), text)
        self._matrix, self._font = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
        self._x, self._y = ctypes.c_double(), ctypes.c_double()

    def lines(self, page: int) -> Iterator[Line]:
        previous = None
        for found in _LINE.finditer(without_line_numbers(self.text, list(_LINE.finditer(self.text)))):
            line = self._line(found[0].rstrip(), found.start(), page)
            if line and previous and _continues(previous, line):
                _append(previous, line)
            elif line:
                if previous:
                    yield previous
                previous = line
        if previous:
            yield previous

    def _line(self, text: str, start: int, page: int) -> Line | None:
        inked = [start + at for at in range(0, len(text), len(text) // 7 + 1) if text[at] != " "]
        glyphs = [self._glyph(index) for index in inked]
        if not glyphs[0].upright:
            return None  # a stamp in the margin, or an axis label
        size, y = median_high(glyph.size for glyph in glyphs), median_high(glyph.y for glyph in glyphs)
        last = start + len(text) - 1
        raised = [
            found.span(found.lastindex or 0)
            for found in _DIGITS.finditer(text)
            if (glyph := self._glyph(start + found.start(found.lastindex or 0))).size < 0.85 * size
            and glyph.y > y + 0.15 * size
        ]
        bold = all(map(self._is_bold, (inked[len(inked) // 3], inked[-1])))
        if text.endswith(("\ufffe", "\x02")):
            text = text[:-1] + SOFT_HYPHEN
        right = self._glyph(last).x + size / 2
        return Line(_UNPRINTABLE.sub(" ", text), page, glyphs[0].x, right, y, round(size, 1), bold, raised)

    def _glyph(self, index: int) -> _Glyph:
        matrix = self._matrix
        raw.FPDFText_GetMatrix(self._page, index, matrix)
        raw.FPDFText_GetCharOrigin(self._page, index, self._x, self._y)
        size = abs(raw.FPDFText_GetFontSize(self._page, index) * matrix.d)
        return _Glyph(self._x.value, self._y.value, size, abs(matrix.b) < 0.1 * abs(matrix.a))

    def _is_bold(self, index: int) -> bool:
        self._font.value = b""
        raw.FPDFText_GetFontInfo(self._page, index, self._font, len(self._font), None)
        return bool(_BOLD.search(self._font.value))


def legible(text: str) -> str:
    """With ligatures taken apart, and TeX's free-standing accents put on their letters."""
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = _SPACING_ACCENT.sub(lambda found: found[2].replace("ı", "i") + _combining(found[1]), text)
    return unicodedata.normalize("NFC", text)


def _combining(accent: str) -> str:
    return {"ˆ": "\u0302", "ˇ": "\u030c"}.get(accent) or unicodedata.normalize("NFKD", accent)[-1]


def _continues(line: Line, rest: Line) -> bool:
    """PDFium breaks a line after a superscript or a subscript."""
    size = max(line.size, rest.size)
    return abs(rest.y - line.y) < 0.6 * size and -size < rest.left - line.right < 2 * size


def _append(line: Line, rest: Line) -> None:
    shift = len(line.text) + (rest.left - line.right > 0.1 * line.size and rest.text[0] not in ",.;:)")
    if rest.size < 0.85 * line.size and rest.y > line.y + 0.15 * line.size:
        shift = len(line.text)
        line.raised.append((shift, shift + len(rest.text)))
    else:
        line.raised += [(start + shift, end + shift) for start, end in rest.raised]
    if len(rest.text) > len(line.text):
        if line.size < 0.85 * rest.size and line.y > rest.y:
            line.raised = [(0, len(line.text)), *(span for span in line.raised if span[0] >= shift)]
        line.size, line.y, line.bold = rest.size, rest.y, rest.bold
    line.text, line.right = line.text.ljust(shift) + rest.text, rest.right
