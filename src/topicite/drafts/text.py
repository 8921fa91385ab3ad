"""Plain text, whether wrapped by hand or with a paragraph on each line."""

import re
from collections.abc import Iterator

from topicite.drafts.assembly import ABSTRACT_HEADING, REFERENCES_HEADING, assemble
from topicite.drafts.draft import Draft
from topicite.drafts.includes import Includes
from topicite.drafts.paragraph import Paragraph

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_BULLET_ITEM = re.compile(r"\s*[-*•]\s")
_ENTRY = re.compile(r"\s*(?:\d{1,3}[.)]|\[\d{1,4}\])\s+[^\sa-z]|(?:[a-z]{2,3} ){0,2}[A-Z][\w'’-]+, [A-Z]\.")
_BULLET = re.compile(r"\s*(?:[-*•]\s+)?")
_RULE = re.compile(r"[-=~*_\s]*")
_LONGEST_HEADING, _LONGEST_TITLE, _WIDEST_WRAP = 50, 160, 130


def read(draft: Draft, includes: Includes) -> None:
    text = draft.files[draft.name]
    paragraphs = []
    for start, end in _blocks(text):
        paragraph = Paragraph(draft.name)
        words = text[start:end][_BULLET.match(text[start:end]).end() :]  # type: ignore[union-attr]
        paragraph.write(words, end - len(words))
        paragraphs.append(paragraph)
    for number, paragraph in enumerate(paragraphs[:-1]):
        if number == 0 and is_heading(paragraph.text, _LONGEST_TITLE) and not _is_named(paragraph.text):
            paragraph.kind = "title"
        elif is_heading(paragraph.text):
            paragraph.kind = "heading"
    if not any(
        paragraph.kind == "body" and paragraph.text.rstrip()[-1:] in ".!?。" for paragraph in paragraphs
    ):
        for paragraph in paragraphs:  # jotted lines, not headings
            paragraph.kind = "body"
    assemble(draft, paragraphs)


def is_heading(text: str, longest: int = _LONGEST_HEADING) -> bool:
    """Whether unstyled text looks like a heading: one short line that is not a sentence."""
    text = text.strip()
    return (
        0 < len(text) <= longest
        and "\n" not in text
        and text[-1] not in ".,;:!?])。"
        and not text[0].islower()
    )


def _is_named(line: str) -> bool:
    return any(heading.fullmatch(line.strip()) for heading in (ABSTRACT_HEADING, REFERENCES_HEADING))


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
    if _is_named(line) or _is_named(previous) or _BULLET_ITEM.match(line):
        return True
    if _ENTRY.match(line) and (previous[-1] in ".:)0123456789" or _ENTRY.match(previous)):
        return True
    if line.lstrip()[0].islower():
        return False
    return len(previous) > _WIDEST_WRAP or (
        alone and is_heading(previous) and len(previous) < 0.7 * len(line)
    )
