"""Plain text, whether wrapped by hand or with a paragraph on each line."""

import re
from collections.abc import Iterator

from topicite.drafts.assembly import ABSTRACT_HEADING, REFERENCES_HEADING, assemble
from topicite.drafts.draft import Draft
from topicite.drafts.includes import Includes
from topicite.drafts.paragraph import Kind, Paragraph, plain_spacing

_LINE = re.compile(r"(.*)(?:\n|\Z)")
_BULLET = re.compile(r"\s*[-*•]\s")
_ENTRY = re.compile(r"\s*(?:\d{1,3}[.)]|\[\d{1,4}\])\s+[^\sa-z]|(?:[a-z]{2,3} ){0,2}[A-Z][\w'’-]+, [A-Z]\.")
_SENTENCE_END = re.compile(r"[.!?。]")
_RULE = re.compile(r"[-=~*_\s]*")
_LONGEST_HEADING, _LONGEST_TITLE, _WIDEST_WRAP = 50, 160, 130


def read(draft: Draft, includes: Includes) -> None:
    text = plain_spacing(draft.files[draft.name])
    blocks = [(start, text[start:end]) for start, end in _blocks(text)]
    has_prose = any(_SENTENCE_END.search(block) for _, block in blocks)  # or else jotted lines, not headings
    paragraphs = []
    for number, (start, block) in enumerate(blocks):
        paragraph = Paragraph(draft.name)
        bullet = _BULLET.match(block)
        if has_prose and not bullet and number < len(blocks) - 1:
            paragraph.kind = _kind(block, is_first=number == 0)
        skipped = bullet.end() if bullet else 0
        paragraph.write(block[skipped:], start + skipped)
        paragraphs.append(paragraph)
    assemble(draft, paragraphs)


def is_heading(text: str, longest: int = _LONGEST_HEADING) -> bool:
    """Whether unstyled text looks like a heading: one short line that is not a sentence."""
    text = text.strip()
    is_one_line = len(text) <= longest and len(text.splitlines()) == 1
    return is_one_line and text[-1] not in ".,;:!?])。" and not text[0].islower()


def is_named_heading(line: str) -> bool:
    return any(heading.fullmatch(line.strip()) for heading in (ABSTRACT_HEADING, REFERENCES_HEADING))


def opens_entry(previous: str, line: str) -> bool:
    """Whether a line begins the next entry of a list, with a number or an author's name."""
    return bool(_ENTRY.match(line) and (previous[-1] in ".:)0123456789" or _ENTRY.match(previous)))


def _kind(block: str, is_first: bool) -> Kind:
    if is_first and is_heading(block, _LONGEST_TITLE):
        return "title"
    return "heading" if is_heading(block) else "body"


def _blocks(text: str) -> Iterator[tuple[int, int]]:
    start, end, previous = 0, 0, ""
    for found in _LINE.finditer(text):
        line = "" if _RULE.fullmatch(found[1]) else found[1].rstrip()
        if previous and (not line or _breaks(previous, line, alone=end - start == len(previous))):
            yield start, end
            previous = ""
        if not previous:
            start = found.start()
        end, previous = found.start() + len(line), line
    if previous:
        yield start, end


def _breaks(previous: str, line: str, alone: bool) -> bool:
    """Whether a paragraph ends between two lines that no blank line parts."""
    if is_named_heading(line) or is_named_heading(previous):
        return True
    if _BULLET.match(line) or opens_entry(previous, line):
        return True
    if line.lstrip()[0].islower():
        return False
    is_set_off = len(previous) < 0.7 * len(line) or previous[0].isdigit()
    return len(previous) > _WIDEST_WRAP or (alone and is_set_off and is_heading(previous))
