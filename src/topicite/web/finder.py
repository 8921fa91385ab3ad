"""Search as you type: half-typed words, authors and keys, ahead of the library's own ranking."""

from topicite.corpus.weighting import column_sizes
from topicite.corpus.work import Work
from topicite.recommend.library import Library
from topicite.sources.cleaning import folded_words

_MOST_WORDS = 12


class Finder:
    def __init__(self, library: Library) -> None:
        self._library = library
        links = library.catalogue.links
        ranked = sorted(zip(-column_sizes(links), library.catalogue.ids, library.works, strict=True))
        self._entries = [
            (_folded(" ".join([work.title, *work.authors, str(work.year or ""), work.id])), work)
            for _, _, work in ranked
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
        starts = [f" {word}" if word.isascii() else word for word in words]
        for start in sorted(starts, key=len, reverse=True):
            entries = [entry for entry in entries if start in entry[0]]
        return [work for text, work in sorted(entries, key=lambda entry: not entry[0].startswith(query))]


def _folded(text: str) -> str:
    """With a space before each word."""
    return " " + " ".join(folded_words(text))
