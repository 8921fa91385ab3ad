"""Writing a citation the way that the draft's author writes them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from topicite.corpus.work import Work
from topicite.drafts import Draft, Sentence
from topicite.files.reading import read_text
from topicite.reports.wording import byline
from topicite.sources.linking.keys import citation_key

Habit = TypeVar("Habit")

_LISTED_KEY = re.compile(r"@\w{1,30}\s*[{(]\s*([^,\s{}]+)\s*,|\bid\"?: *\"?([^\s\",]+)")  # BibTeX, or CSL
_PLAIN_PANDOC_KEY = re.compile(r"\w+(?:[:.#$%&+?<>~/-]\w+)*")
_PACKAGE = re.compile(
    r"^[^%\n]{0,200}\\usepackage(?:\[[^\]]{0,500}\])?\{[\w, ]{0,200}?(natbib|biblatex)", re.M
)
_PARENTHETICAL_OF = {
    "natbib": r"\citep",
    "biblatex": r"\autocite",
    r"\citet": r"\citep",
    r"\textcite": r"\parencite",
}


@dataclass(frozen=True)
class Habits:
    """How a draft cites."""

    style: str
    """As `Citation.style`."""
    space: str
    in_parentheses: bool
    """Whether the author types them around the command."""
    comma: str
    after_punctuation: bool
    listed_keys: frozenset[str]
    """The keys that its bibliographies define."""

    @classmethod
    def of(cls, draft: Draft) -> "Habits":
        usable = [
            (sentence, citation)
            for sentence in draft.sentences
            for citation in sentence.citations
            if citation.join_at is not None
        ]
        # What closes a sentence is the best model, as that is where a new citation goes.
        models = [pair for pair in usable if pair[1].end >= pair[0].end - 1] or usable
        before = [draft.files[s.file][max(0, cited.start - 2) : cited.start] for s, cited in models]
        lists = [draft.files[sentence.file][citation.start : citation.end] for sentence, citation in usable]
        style = _commonest((citation.style for _, citation in models), "") or _default_style(draft)
        return cls(
            style=style.replace("cites", "cite"),
            space=" "
            if style == "author-year"
            else _commonest(map(_space, before), "~" if draft.format == "latex" else " "),
            in_parentheses=style.startswith("\\") and _commonest((t.endswith("(") for t in before), False),
            comma=_commonest((found for text in lists for found in re.findall(", ?", text)), ","),
            after_punctuation=_commonest((cited.start > (s.anchor or s.end) for s, cited in models), False),
            listed_keys=_listed_keys(draft),
        )

    def key(self, work: Work) -> str:
        """Of a merged work's keys, the one that the draft's bibliography knows."""
        return next((key for key in (work.id, *work.aliases) if key in self.listed_keys), citation_key(work))

    def citation(self, works: Sequence[Work]) -> str:
        """To paste into the draft, such as "\\citep{a,b}" or "[@a; @b]"."""
        listed = self._listed(works, self.style)
        if self.style.startswith("\\"):
            command = f"{self.style}{{{listed}}}"
            return f"({command})" if self.in_parentheses else command
        if self.style.startswith("{"):
            return f"{self.style}`{listed}`"
        return f"({listed})" if self.style == "author-year" else f"[{listed}]"

    def insertion(self, text: str, sentence: Sentence, works: Sequence[Work]) -> tuple[int, str]:
        """An offset in `text`, which is the sentence's file, and what to put there."""
        for citation in reversed(sentence.citations):
            if citation.join_at is not None:
                return citation.join_at, self._separator(citation.style) + self._listed(works, citation.style)
        offset = sentence.end if self.after_punctuation or sentence.anchor is None else sentence.anchor
        would_link = self.style == "pandoc" and text[offset - 1] in "!]^"  # as an image, a link or a note
        return offset, (" " if would_link else self.space) + self.citation(works)

    def _listed(self, works: Sequence[Work], style: str) -> str:
        if style == "author-year":
            names = [byline(work) or work.title for work in works]
        else:
            names = [_pandoc(self.key(work)) if style == "pandoc" else self.key(work) for work in works]
        return self._separator(style).join(names)

    def _separator(self, style: str) -> str:
        return self.comma if style.startswith(("\\", "{")) else "; "


def _default_style(draft: Draft) -> str:
    """For a draft with no citation to copy. Numbers cannot be copied: they would need the list renumbered."""
    styles = [citation.style for sentence in draft.sentences for citation in sentence.citations]
    if draft.format == "latex":
        packages = [name for text in draft.files.values() for name in _PACKAGE.findall(text)]
        return next(
            (_PARENTHETICAL_OF[hint] for hint in styles + packages if hint in _PARENTHETICAL_OF), r"\cite"
        )
    if any(style.startswith("{") for style in styles):
        return "{cite:p}"
    return "author-year" if draft.format in ("word", "pdf") or "author-year" in styles else "pandoc"


def _listed_keys(draft: Draft) -> frozenset[str]:
    listed = (
        bibtex or csl for path in draft.bibliographies for bibtex, csl in _LISTED_KEY.findall(read_text(path))
    )
    return frozenset(listed) | {work.id for work in draft.embedded}


def _space(before: str) -> str:
    character = before.removesuffix("(")[-1:]
    return "~" if character == "~" else " " if character.isspace() else ""


def _pandoc(key: str) -> str:
    return f"@{key}" if _PLAIN_PANDOC_KEY.fullmatch(key) else f"@{{{key}}}"


def _commonest(seen: Iterable[Habit], default: Habit) -> Habit:
    return next((habit for habit, _ in Counter(seen).most_common(1)), default)
