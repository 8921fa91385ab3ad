"""From a PDF's lines to blocks: headings, paragraphs, notes and the entries of the reference list."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from topicite.drafts.assembly import ABSTRACT_HEADING, KEYWORDS, REFERENCES_HEADING
from topicite.drafts.paragraph import Kind
from topicite.drafts.pdf_lines import SOFT_HYPHEN, Line
from topicite.drafts.pdf_references import entries, find_reference_list

_NUMBERED = re.compile(r"(?:\d{1,2}(?:\.\d{1,2}){0,3}\.?|[IVX]{1,4}\.|[A-Z]\.(?:\d\.?)?) +[A-Z][A-Za-z]")
_CAPTION = re.compile(
    r"(?:Fig(?:ure|\.)|FIG(?:URE|\.)|Table|TABLE|Listing|Algorithm) ?[\dIVX]+(?:[.:|]| [A-Z|]|$)"
)
RUN_IN_ABSTRACT = re.compile(r"(?:Abstract|ABSTRACT|Summary|SUMMARY)(?:\s?[.:—–-]\s*|\s+(?=[A-Z]))")
_ENDED = re.compile(r"[.!?:。][\d,–”’\")\]]{0,9}$")
_BULLET = re.compile(r"[•◦▪‣∙●]")
_WORD = re.compile(r"[^\W\d_]{2,}")


@dataclass
class Block:
    lines: list[Line]
    kind: Kind = "body"

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


def blocks_of(lines: list[Line]) -> list[Block]:
    """In reading order, with a paragraph made whole where a column's end or a figure interrupts it."""
    lines = [_unspaced(line) for line in lines]
    size = _commonest_size(lines[: max(len(lines) * 2 // 3, 1)])
    first, last = find_reference_list(lines, size)
    pitch = _pitch(lines, size)
    before, after = (_rejoined(_cut(part, size, pitch)) for part in (lines[:first], lines[last:]))
    listed = [Block(entry, "reference") for entry in entries(lines[first:last])]
    return [*before, *listed, *after]


def _unspaced(line: Line) -> Line:
    """Some journals letter-space their headings: "A B S T R A C T"."""
    joined = line.text.replace(" ", "") if len(line.text) < 40 else ""
    if joined.isalpha() and (ABSTRACT_HEADING.fullmatch(joined) or REFERENCES_HEADING.fullmatch(joined)):
        line.text, line.raised = joined, []
    return line


def _commonest_size(lines: list[Line]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    most = max(sizes.values())
    return max(size for size, count in sizes.items() if count > 0.6 * most)  # small print can rival the body


def _pitch(lines: list[Line], size: float) -> float:
    """The usual distance between lines, in font sizes."""
    steps = [a.y - b.y for a, b in pairwise(lines) if a.size == b.size == size and 0 < a.y - b.y < 3 * size]
    return median(steps) / size if steps else 1.2


def _cut(lines: list[Line], size: float, pitch: float) -> list[Block]:
    blocks: list[Block] = []
    for line in lines:
        if blocks and not _starts_block(blocks[-1], line, pitch):
            blocks[-1].lines.append(line)
        else:
            blocks.append(Block([line]))
    for block in blocks:
        block.kind = _kind(block, size)
    return blocks


def _starts_block(block: Block, line: Line, pitch: float) -> bool:
    last = block.lines[-1]
    drop = last.y - line.y
    if line.page != last.page or abs(line.size - last.size) > 0.06 * last.size:
        return True
    if not 0 < drop < max(1.25 * pitch, 1.5) * line.size:
        return True
    if last.text.endswith(SOFT_HYPHEN) or (line.text[0].islower() and not _is_named(last)):
        return False
    if _is_named(line) or _is_named(last) or KEYWORDS.match(line.text) or _BULLET.match(line.text):
        return True
    is_short = last.right < max(line.right, block.lines[0].right) - 3 * line.size
    if line.bold != last.bold and (is_short or line.bold):
        return bool(_ENDED.search(last.text)) or len(block.lines) <= 2
    if len(block.lines) == 1 and is_short and _NUMBERED.match(last.text):
        return True
    return bool(_ENDED.search(last.text)) and (is_short or line.left > last.left + 0.5 * line.size)


def _is_named(line: Line) -> bool:
    return any(heading.fullmatch(line.text) for heading in (ABSTRACT_HEADING, REFERENCES_HEADING)) and (
        not line.text[0].islower() or line.text == "abstract"
    )


def _kind(block: Block, size: float) -> Kind:
    text, first = block.text, block.lines[0]
    words = _WORD.findall(text)
    if _is_named(first) and len(block.lines) == 1:
        return "heading" if ABSTRACT_HEADING.fullmatch(text) else "table"  # the list itself was taken out
    if _CAPTION.match(text):
        return "note"
    if sum(map(len, words)) < 0.5 * len(text.replace(" ", "")):
        return "table"
    if _is_heading(text, first, size):
        return "heading"
    if first.size < 0.93 * size:
        return "note" if _is_prose(text) else "table"
    return "body" if _is_prose(text) or first.right - first.left > 15 * size else "table"


def _is_heading(text: str, first: Line, size: float) -> bool:
    if len(text) > 120 or text.endswith((".", ",", ";")) or not text[0].isalnum() or text[0].islower():
        return False
    signs = first.size > 1.08 * size, first.bold, text.isupper(), bool(_NUMBERED.match(text))
    return first.size > 0.85 * size and sum(signs) >= (1 if first.size > 0.93 * size else 2)


def _is_prose(text: str) -> bool:
    return bool(re.search(r"[^\W\d]{2}[)\]”]?[.!?:](?:\s|\d|$)|[)\]]\.|。", text))


def _rejoined(blocks: list[Block]) -> list[Block]:
    kept: list[Block] = []
    unfinished = None
    for block in blocks:
        if unfinished and _goes_on(unfinished, block):
            unfinished.lines += block.lines
            block = unfinished
        else:
            kept.append(block)
        if block.kind == "body":
            unfinished = None if _ENDED.search(block.lines[-1].text) else block
    return kept


def _goes_on(unfinished: Block, block: Block) -> bool:
    last, line = unfinished.lines[-1], block.lines[0]
    is_scrap = block.kind == "table" and line.size == last.size and _ENDED.search(block.text)  # "2017)."
    if block.kind != "body" and not is_scrap:
        return False
    is_next_column = line.page > last.page or line.y > last.y
    is_full = len(unfinished.lines) > 1 and last.right > unfinished.lines[-2].right - 2 * last.size
    return line.page - last.page <= 2 and (line.text[0].islower() or (is_next_column and is_full))
