"""A draft: its sentences, where each stands, and what each already cites."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from topicite.corpus.work import Work


@dataclass(frozen=True, slots=True)
class Citation:
    """One citation marker, at `start:end` of its file."""

    keys: tuple[str, ...]
    """Empty for a typed marker, such as "[3]", that the draft's reference list does not explain."""
    start: int
    end: int
    style: str
    """A LaTeX command with its backslash, a MyST role, or pandoc, author-year, numeric, field and note."""
    in_text: bool = False
    """Whether it is a part of speech, as in "Blei (2003) showed"."""
    join_at: int | None = None
    """Where a further key can go. None if that would change the meaning, as before a page number."""


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    """Plain words: no markup and no citation markers. An ellipsis stands for a formula or the like."""
    file: str = ""
    line: int = 1
    """In a Word file, the paragraph; in a PDF, the page."""
    start: int = 0
    end: int = 0
    """`start` and `end` are character offsets into `Draft.files[file]`."""
    cites: tuple[str, ...] = ()
    """Citation keys as the author typed them, or ids of `Draft.embedded` works."""
    section: str = ""
    paragraph: int = 0
    citations: tuple[Citation, ...] = ()
    anchor: int | None = None
    """The offset of its closing punctuation, where a citation can go before that."""


class Original(NamedTuple):
    """A file as it was given."""

    data: bytes
    encoding: str = ""


@dataclass(slots=True)
class Draft:
    name: str
    format: str
    """One of text, markdown, latex, word and pdf."""
    sentences: list[Sentence]
    title: str = ""
    abstract: str = ""
    files: dict[str, str] = field(default_factory=dict)
    """The text of the main file and of each file that it includes."""
    bibliographies: list[Path] = field(default_factory=list)
    missing: list[str] = field(default_factory=list, repr=False)
    """The paths at which a file that it names was looked for in vain."""
    embedded: list[Work] = field(default_factory=list)
    """Cited works that the draft itself describes, unparsed: `extra` holds a citation field's "csl" item or
    a "reference" of the reference list. `sources.writing.embedded_works` reads them."""
    warnings: list[str] = field(default_factory=list)
    other_cites: list[str] = field(default_factory=list)
    """Keys that are cited outside sentences, as in tables and headings."""
    authors: list[str] = field(default_factory=list)
    year: int | None = None
    doi: str = ""
    """These three are read only from a PDF, which may be a published paper."""
    originals: dict[str, Original] = field(default_factory=dict, repr=False)

    @property
    def cites(self) -> list[str]:
        in_sentences = [key for sentence in self.sentences for key in sentence.cites]
        return list(dict.fromkeys(in_sentences + self.other_cites))

    def locate(self, sentence: Sentence) -> str:
        """Where a person finds the sentence, such as "intro.tex:12" or "paper.pdf, page 3"."""
        joint = {"word": ", paragraph ", "pdf": ", page "}.get(self.format, ":")
        return f"{sentence.file or self.name}{joint}{sentence.line}"
