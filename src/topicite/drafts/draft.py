"""A draft: its sentences, where each stands, and what each already cites."""

from dataclasses import dataclass, field
from pathlib import Path

from topicite.corpus.work import Work


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    """Plain words: no markup and no citation markers."""
    file: str = ""
    line: int = 1
    start: int = 0
    end: int = 0
    """`start` and `end` are character offsets into `Draft.files[file]`."""
    cites: tuple[str, ...] = ()
    """Citation keys as the author typed them, or ids of `Draft.embedded` works."""
    section: str = ""
    paragraph: int = 0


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
    embedded: list[Work] = field(default_factory=list)
    """Cited works that the draft itself describes, as Word's citation fields and PDFs do."""
    warnings: list[str] = field(default_factory=list)

    @property
    def cites(self) -> list[str]:
        return list(dict.fromkeys(key for sentence in self.sentences for key in sentence.cites))
