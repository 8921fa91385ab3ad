"""Plain text that remembers where each of its characters came from. Every reader writes these."""

from bisect import bisect_right
from typing import Literal, NamedTuple, TypeAlias

from topicite.drafts.draft import Citation

Kind: TypeAlias = Literal["body", "abstract", "title", "heading", "table", "note", "reference"]
OMITTED = "…"
"""Stands for what is not words: a formula, an address, a cross-reference."""


def plain_spacing(text: str) -> str:
    """With one kind of line end and no non-breaking spaces, and every character at its offset."""
    return text.replace("\r\n", " \n").replace("\r", "\n").replace("\xa0", " ")


class Mark(NamedTuple):
    """A citation, at `start:end` of the paragraph's plain text."""

    start: int
    end: int
    citation: Citation


class Paragraph:
    def __init__(self, file: str, kind: Kind = "body") -> None:
        self.file, self.kind = file, kind
        self.key = ""  # of an entry of the reference list, if the author gave it one
        self.marks: list[Mark] = []
        self.raised: list[tuple[int, int]] = []  # spans in superscript
        self.length = 0
        self._pieces: list[str] = []
        self._positions: list[int] = []
        self._spans: list[tuple[int, int | None]] = []
        self._closed_at: dict[int, int] = {}

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    def write(self, text: str, start: int, end: int | None = None) -> None:
        """Add text that stands for `start:end` of the file, or that stands at `start` as it is."""
        if text:
            self._pieces.append(text)
            self._positions.append(self.length)
            self._spans.append((start, end))
            self.length += len(text)

    def cite(self, citation: Citation) -> None:
        self.marks.append(Mark(self.length, self.length + 1, citation))
        self.write(" ", citation.start, citation.end)

    def mark(
        self,
        start: int,
        end: int,
        keys: tuple[str, ...],
        style: str,
        in_text: bool = False,
        joins: bool = False,
    ) -> Mark:
        """A citation whose marker is text that was already written."""
        first, last = self.span_of(start)[0], self.span_of(end - 1)[1]
        return Mark(start, end, Citation(keys, first, last, style, in_text, last if joins else None))

    def close(self, start: int, end: int) -> None:
        """Count closing markup, such as a brace, as part of the character before it."""
        if self.length and self.span_of(self.length - 1)[1] == start:
            self._closed_at[self.length - 1] = end

    def span_of(self, position: int) -> tuple[int, int]:
        """The file offsets of the character at `position`."""
        piece = bisect_right(self._positions, position) - 1
        start, end = self._spans[piece]
        if end is None:
            start += position - self._positions[piece]
            end = start + 1
        return start, self._closed_at.get(position, end)
