"""Search as you type: half-typed words, authors and keys, ahead of the library's own ranking."""

import re
import unicodedata

from topicite.corpus.work import Work
from topicite.recommend.library import Library

_MOST_WORDS = 12
_ACCENTS = re.compile("[\u0300-\u036f]")
_GAPS = re.compile(r"[\W_]+")


class Finder:
    def __init__(self, library: Library) -> None:
        self._library = library
        works = sorted(library.works, key=lambda work: (-len(library.cited_by(work.id)), work.id))
        self._entries = [
            (_folded(" ".join([work.title, *work.authors, str(work.year or ""), work.id])), work)
            for work in works
            if work.title
        ]

    def find(self, query: str, top: int) -> list[Work]:
        """Works that have every word, most cited first; then those that are about the query."""
        found = {work.id: work for work in self._by_name(_folded(query))[:top]}
        if len(found) < top:
            about = (hit.work for hit in self._library.search(query, kind="sentence", top=top))
            found |= {work.id: work for work in about}
        return list(found.values())[:top]

    def _by_name(self, query: str) -> list[Work]:
        words = query.split()
        if not 0 < len(words) <= _MOST_WORDS:
            return []
        entries = self._entries
        for start in sorted(
            (f" {word}" if word.isascii() else word for word in words), key=len, reverse=True
        ):
            entries = [entry for entry in entries if start in entry[0]]
        return [work for text, work in sorted(entries, key=lambda entry: not entry[0].startswith(query))]


def _folded(text: str) -> str:
    """Lower case, without accents, and with a space before each word."""
    return _GAPS.sub(" ", " " + _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold())
