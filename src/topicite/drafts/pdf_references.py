"""Where a PDF's reference list is, and where each of its entries begins."""

import re
from itertools import pairwise
from statistics import median_low

from topicite.drafts.assembly import AFTER_THE_LIST, REFERENCES_HEADING
from topicite.drafts.pdf_lines import SOFT_HYPHEN, Line
from topicite.drafts.references import LABEL, YEAR

_YEAR = re.compile(rf"\b{YEAR}\b")
_FIRST_APPENDIX = re.compile(r"A\.? [A-Z]")
_NAME_FIRST = re.compile(r"(?:[a-z]{2,3} ){0,2}[A-Z][\w'’ -]{1,30},? [A-Z][A-Z.,]|[A-Z]\. ?[A-Z]")
_SHORTEST_UNHEADED_LIST, _LONGEST_ENTRY = 5, 12


def find_reference_list(lines: list[Line], body_size: float) -> tuple[int, int]:
    """The span of its lines; empty, at the end, if there is none."""
    headed = [
        at + 1
        for at, line in enumerate(lines)
        if REFERENCES_HEADING.fullmatch(line.text)
        and not line.text[0].islower()
        and _is_list(lines[at + 1 : at + 21])
    ]
    starts = headed or [at for at in range(len(lines) // 3, len(lines)) if _counts_from_one(lines, at)][-1:]
    spans = [(start, _end_of_list(lines, start, body_size)) for start in starts[-20:]]
    return max(spans, key=lambda span: span[1] - span[0], default=(len(lines), len(lines)))


def entries(lines: list[Line]) -> list[list[Line]]:
    if not lines:
        return []
    size = median_low(line.size for line in lines[:15])
    lines = [line for line in lines if abs(line.size - size) < 0.15 * size]  # less tables and footers
    starts = _labelled(lines) or _hanging(lines) or _spaced(lines) or _named(lines)
    return [lines[start:end][: _LONGEST_ENTRY * 3] for start, end in pairwise([*starts, len(lines)])]


def _is_list(lines: list[Line]) -> bool:
    """A table of contents has the same heading, but no years under it."""
    return sum(bool(_YEAR.search(line.text)) for line in lines) >= max(1, len(lines) // 10)


def _counts_from_one(lines: list[Line], at: int) -> bool:
    if _label(lines[at]) != "1":
        return False
    following = lines[at : at + _SHORTEST_UNHEADED_LIST * 6]
    years = sum(bool(_YEAR.search(line.text)) for line in following)
    return len(_labelled(following)) >= _SHORTEST_UNHEADED_LIST and years >= _SHORTEST_UNHEADED_LIST


def _end_of_list(lines: list[Line], start: int, body_size: float) -> int:
    size = median_low(line.size for line in lines[start : start + 15])
    for at in range(start + 1, len(lines)):
        line = lines[at]
        if line.size <= 1.1 * size and not line.bold and not line.text.isupper():
            continue
        following = [after for after in lines[at + 1 : at + 25] if abs(after.size - size) < 0.1 * size]
        is_heading = line.size > 0.95 * body_size and line.text[0].isalnum() and not _YEAR.search(line.text)
        is_appendix = line.bold and _FIRST_APPENDIX.match(line.text)  # which may cite as many years as a list
        if AFTER_THE_LIST.match(line.text) or (is_heading and (is_appendix or not _is_list(following))):
            return at
    return len(lines)


def _label(line: Line) -> str:
    if line.raised and line.raised[0][0] == 0:
        return line.text[: line.raised[0][1]]
    label = LABEL.match(line.text)
    return label[label.lastindex or 0] if label else ""


def _labelled(lines: list[Line]) -> list[int]:
    """Entries that are numbered in turn, or have labels such as [BNJ03]."""
    if lines[0].text.startswith("[") and not _label(lines[0]).isdecimal():
        return [at for at, line in enumerate(lines) if line.text.startswith("[") and _label(line)]
    starts, expected = list[int](), 1
    for at, line in enumerate(lines):
        label = _label(line)
        may_skip = line.text.startswith("[") or (starts and at - starts[-1] > _LONGEST_ENTRY // 2)
        if label.isdecimal() and 0 <= int(label) - expected <= (3 if may_skip else 0):
            starts.append(at)
            expected = int(label) + 1
    return starts if starts and starts[0] < 3 and len(starts) * _LONGEST_ENTRY >= min(len(lines), 60) else []


def _hanging(lines: list[Line]) -> list[int]:
    """Entries whose first line stands out to the left of the others."""
    starts, is_first, indents = [0], True, 0
    for at, (last, line) in enumerate(pairwise(lines), 1):
        shift = line.left - last.left
        if line.page != last.page or abs(shift) > 5 * line.size:  # a new column: go by the lines below
            below = [after.left - line.left for after in lines[at + 1 : at + 6]]
            is_first = not any(-5 * line.size < left < -0.4 * line.size for left in below)
        elif abs(shift) > 0.4 * line.size:
            is_first, indents = shift < 0, indents + (shift > 0)
        if is_first and not last.text.endswith(SOFT_HYPHEN):
            starts.append(at)
    return starts if indents * 4 >= len(starts) else []


def _spaced(lines: list[Line]) -> list[int]:
    drops = [last.y - line.y for last, line in pairwise(lines)]
    usual = min((drop for drop, line in zip(drops, lines, strict=False) if drop > 0.8 * line.size), default=0)
    starts = [
        at for at, drop in enumerate(drops, 1) if drop > 1.2 * usual or (drop < 0 and _opens(lines, at))
    ]
    return [0, *starts] if len(starts) * _LONGEST_ENTRY >= len(lines) else []


def _named(lines: list[Line]) -> list[int]:
    return [0, *(at for at in range(1, len(lines)) if _opens(lines, at))]


def _opens(lines: list[Line], at: int) -> bool:
    return lines[at - 1].text[-1] in ".)0123456789" and bool(_NAME_FIRST.match(lines[at].text))
