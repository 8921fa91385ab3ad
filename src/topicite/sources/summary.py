"""The account of an import: what was read, merged and left out."""

from dataclasses import dataclass, field
from typing import Any

from topicite.prose import counted
from topicite.sources.cleaning import plain
from topicite.sources.record import Problem

_PROBLEMS_SHOWN = 10


@dataclass
class Summary:
    records: int = 0
    """This and the next two count the sources' own records, before merging."""
    with_abstract: int = 0
    with_references: int = 0
    works: int = 0
    """After merging, cited works included."""
    merged: int = 0
    """Records that turned out to be another record's work."""
    problems: list[Problem] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"problems": [problem._asdict() for problem in self.problems]}

    def __str__(self) -> str:
        counts = (
            f"Read {counted(self.records, 'record')}: {self.with_abstract:,} with an abstract, "
            f"{self.with_references:,} with references."
        )
        if self.merged:
            counts += f" Merged {counted(self.merged, 'duplicate')}."
        if cited := self.works - self.records + self.merged:
            counts += f" Their references name {counted(cited, 'more work')}."
        lines = [counts, *(f"  {plain(str(problem))}" for problem in self.problems[:_PROBLEMS_SHOWN])]
        if (hidden := len(self.problems) - _PROBLEMS_SHOWN) > 0:
            lines.append(f"  ...and {hidden:,} more; `topicite import --json` lists them all.")
        return "\n".join(lines)
