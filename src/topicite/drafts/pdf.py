"""PDF drafts and papers. The draft's text has one paragraph on each line."""

import re
from bisect import bisect_right

from topicite.drafts import pdf_front
from topicite.drafts.assembly import assemble
from topicite.drafts.draft import Draft
from topicite.drafts.includes import Includes
from topicite.drafts.paragraph import Paragraph
from topicite.drafts.pdf_layout import RUN_IN_ABSTRACT, Block, blocks_of
from topicite.drafts.pdf_lines import SOFT_HYPHEN, Line, legible, read_pages
from topicite.drafts.pdf_margins import without_margins
from topicite.errors import InputError

_FEWEST_LETTERS_A_PAGE = 20
_WORD = re.compile(r"\w+(?:-\w+)*")
_BROKEN_ADDRESS = re.compile(r"(?:https?:|doi\.org|\b10\.\d{4})\S*[/_:-]$|(?:https?://\w+|\b10|/doi)\.$")


def read(draft: Draft, includes: Includes) -> None:
    pages = without_margins(read_pages(draft.name, draft.originals[draft.name].data))
    text = " ".join(line.text for line in pages.lines)
    if sum(map(str.isalpha, text)) < _FEWEST_LETTERS_A_PAGE * max(pages.page_count, 1):
        raise InputError(
            f"{draft.name}: a scan without text. Add text to it first, with OCRmyPDF for example."
        )
    blocks = blocks_of(pages.lines)
    draft.authors = pdf_front.authors(pdf_front.mark_front_matter(blocks, pages.metadata), pages)
    writer = _Writer(draft.name, set(_WORD.findall(legible(text).lower())))
    paragraphs = [writer.paragraph(block) for block in blocks]
    draft.files[draft.name] = "\n".join(paragraph.text for paragraph in paragraphs)
    assemble(draft, paragraphs, writer.page_at)
    draft.title = draft.title.rstrip(" *∗⋆†‡,")
    draft.year = pdf_front.year(pages)
    draft.doi = pdf_front.doi(pages, [work.extra["reference"] for work in draft.embedded])


class _Writer:
    """Joins lines into paragraphs, and notes the page of each."""

    def __init__(self, name: str, words: set[str]) -> None:
        self._name, self._words = name, words
        self._offset = 0
        self._starts: list[int] = []
        self._pages: list[int] = []

    def page_at(self, file: str, offset: int) -> int:
        return self._pages[bisect_right(self._starts, offset) - 1]

    def paragraph(self, block: Block) -> Paragraph:
        paragraph = Paragraph(self._name, block.kind)
        for line, following in zip(block.lines, [*block.lines[1:], None], strict=True):
            self._starts.append(self._offset + paragraph.length)
            self._pages.append(line.page)
            self._write_line(paragraph, line, self._ending(line.text, following.text if following else ""))
        self._offset += paragraph.length + 1
        return paragraph

    def _write_line(self, paragraph: Paragraph, line: Line, ending: str) -> None:
        label = (
            RUN_IN_ABSTRACT.match(line.text)
            if paragraph.kind == "abstract" and not paragraph.length
            else None
        )
        done = label.end() if label else 0
        for start, end in line.raised:
            if start >= done:
                self._write(paragraph, line.text[done:start])
                if paragraph.kind != "title":
                    position = paragraph.length
                    self._write(paragraph, line.text[start:end])
                    paragraph.raised.append((position, paragraph.length))
                done = end
        self._write(paragraph, line.text[done:].removesuffix(SOFT_HYPHEN) + ending)

    def _write(self, paragraph: Paragraph, text: str) -> None:
        paragraph.write(legible(text), self._offset + paragraph.length)

    def _ending(self, line: str, following: str) -> str:
        """A hyphen at the end of a line stays if the paper spells the word so elsewhere."""
        if not line.endswith(SOFT_HYPHEN):
            is_joined = line.endswith(("-", "–")) or _BROKEN_ADDRESS.search(line[-120:])
            return "" if is_joined or not following else " "
        head, tail = re.split(r"\W", legible(line[:-1]))[-1], re.split(r"\W", legible(following))[0]
        if (head + tail).lower() in self._words:
            return ""
        return (
            "-" if f"{head}-{tail}".lower() in self._words or (head.islower() and not tail.islower()) else ""
        )
