"""What every reader takes and gives: `read(source: Source) -> Iterable[Record | Problem]`."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from topicite.corpus.work import Work
from topicite.files.reading import decode


@dataclass
class Source:
    """One file to read, already unpacked and within the size limit."""

    path: Path
    data: bytes
    also_read: list[Path] = field(default_factory=list)
    """A reader adds every other file that it opens, so that a cache notices when one changes."""
    missing: list[Path] = field(default_factory=list)
    """And every file that it looks for in vain, so that a cache notices when one appears."""

    @cached_property
    def text(self) -> str:
        """The decoded content, with plain line ends."""
        return decode(self.data, self.path).text.replace("\r\n", "\n").replace("\r", "\n")


@dataclass(slots=True)
class Record:
    """A work as one source describes it, before linking.

    `work.id` is the user's citation key, or empty. `work.references` and the `cites` of its contexts
    hold labels: a key of `cited`, or else the citation key of a work in any source.
    """

    work: Work
    place: str = ""
    cited: dict[str, Work] = field(default_factory=dict)
    """What its reference list says of each cited work, by label."""
    pdfs: list[str] = field(default_factory=list)
    """Paths of attached PDFs, as the source spells them."""
    distinct: bool = False
    """True if it differs from every record of its file that has another id, whatever their titles."""

    def cite(self, work: Work, label: str = "") -> None:
        label = label or f"#{len(self.cited) + 1}"
        self.cited[label] = work
        self.work.references.append(label)


class Problem(NamedTuple):
    """Something that was left out or changed. The importer fills in the file."""

    place: str
    reason: str
    file: str = ""

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.file, self.place))) + f": {self.reason}"
