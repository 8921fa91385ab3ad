"""A reference list that was typed or typeset, and finding the entry that a marker means."""

import re
import unicodedata
from collections import defaultdict

from topicite.corpus.work import Work
from topicite.drafts.paragraph import Paragraph

YEAR = r"(?:1[6-9]|20)\d\d[a-z]?"
AND = r"(?:and|&|und|et|y|e)"
LABEL = re.compile(
    r"\s*(?:\[([^\[\]]{1,50})\]|\((\d{1,3})\)|(\d{1,3})(?:[.)]\s*(?!\d)|\s+(?=[^\W\d])|(?=[A-Z][a-z.])))\s*"
)
_YEAR = re.compile(rf"(?<![\d/–-]){YEAR}\b")
_FIRST_AUTHOR = re.compile(r"(.{1,80}?)(?:[,(\d;:]| and | & |(?<=\w{3})\. |$)")
_NAME = re.compile(r"[^\W\d_]{2,}")
_MOST_NAMESAKES = 20


class ReferenceList:
    def __init__(self, entries: list[Paragraph]) -> None:
        self.works: list[Work] = []
        self.by_label: dict[str, str] = {}
        """Ids, by the entries' own labels or else by their positions."""
        self._by_name_and_year: dict[tuple[str, str], list[Work]] = defaultdict(list)
        for entry in entries:
            text = " ".join(entry.text.split())
            if len(text) >= 15:
                self._add(text, entry.key)

    def _add(self, text: str, key: str) -> None:
        position = str(len(self.works) + 1)
        label = LABEL.match(text)
        text = text[label.end() :] if label else text
        work = Work(key or f"reference-{position}", in_library=False, extra={"reference": text})
        self.works.append(work)
        self.by_label[label[label.lastindex or 0] if label else position] = work.id
        first_author = _FIRST_AUTHOR.match(text)
        for name in set(_names(first_author[1] if first_author else "")):
            for year in set(_YEAR.findall(text)):
                self._by_name_and_year[name, year].append(work)

    def by_authors(self, authors: str, year: str) -> str | None:
        """The id of the one entry that "Blei et al." or "Blei and Lafferty" means in that year."""
        first, *others = re.split(rf",? {AND} |, ", re.sub(r",? et\.? al\.?", "", authors))
        names = _names(first)
        found = self._by_name_and_year.get((names[-1], year), []) if names else []
        if 1 < len(found) <= _MOST_NAMESAKES:
            wanted = set(_names(" ".join([first, *others])))
            found = [work for work in found if wanted <= set(_names(work.extra["reference"][:200]))]
            found = [work for work in found if _YEAR.findall(work.extra["reference"])[0] == year] or found
        return found[0].id if len(found) == 1 else None


def _names(text: str) -> list[str]:
    """Lower-case words without accents, which PDFs set apart from their letters in many ways."""
    return _NAME.findall(re.sub(r" ?[\u0300-\u036f`ˆˇ]", "", unicodedata.normalize("NFKD", text)).casefold())
