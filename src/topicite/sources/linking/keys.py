"""Citation keys for works that came without one."""

import re
import zlib

from topicite.corpus.work import Work
from topicite.sources.cleaning import folded_words
from topicite.sources.linking.matching import identifiers, title_of
from topicite.sources.names import family_name, is_organisation

_SMALL_WORDS = frozenset({
    "a", "an", "and", "are", "as", "at", "by", "can", "do", "does", "for", "from", "how", "in", "is", "of",
    "on", "the", "to", "toward", "towards", "what", "when", "why", "with",
})  # fmt: skip
_UNSAFE_IN_KEY = re.compile(r"[\s\"#%'(),={}\\~\x00-\x1f]+")


def citation_key(work: Work) -> str:
    """Its id, without the characters that BibTeX or \\cite cannot take."""
    return _UNSAFE_IN_KEY.sub("_", work.id)


def new_key(work: Work, taken: set[str]) -> str:
    """A key such as blei2003latent that is not in `taken`, where it is then noted in lower case.

    A clash is settled by a checksum of the work, not by a count, so other works do not move it.
    """
    key = stem = _readable_key(work) or "work"
    checksum = zlib.crc32(fingerprint(work).encode(errors="replace"))
    while key.lower() in taken or key == "work":
        key = f"{stem}-{checksum % 16**5:05x}"
        checksum = zlib.crc32(f"{key}{len(taken)}".encode())
    taken.add(key.lower())
    return key


def is_placeholder(work: Work) -> bool:
    """Whether its id was made from a database's id, for want of a title."""
    return not work.title and bool(identifiers(work)) and work.id == _readable_key(work)


def fingerprint(work: Work) -> str:
    return work.doi or f"{work.title} {work.year} {work.venue} {work.extra.get('pages')}".lower()


def _readable_key(work: Work) -> str:
    if not work.title and (ids := identifiers(work)):
        return re.sub(r"[^\w:./-]", "_", ":".join(min(ids.items())), flags=re.ASCII)
    name = work.authors[0] if work.authors else ""
    parts = [part for part in folded_words(family_name(name)) if part != "the"]
    author = "".join(parts[:2] if is_organisation(name) else parts)
    words = folded_words(title_of(work) or work.venue)
    word = next((word for word in words if word not in _SMALL_WORDS and len(word) > 1), "")
    return re.sub(r"[^a-z0-9]", "", f"{author[:24]}{work.year or ''}{word[:24]}")
