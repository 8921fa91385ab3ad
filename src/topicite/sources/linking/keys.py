"""Citation keys for works that came without one."""

import re
import zlib
from collections import Counter

from topicite.corpus.work import Work
from topicite.sources.cleaning import folded_words
from topicite.sources.linking.traits import identifiers, title_of
from topicite.sources.names import family_name, is_organisation

_SMALL_WORDS = frozenset({
    "a", "an", "and", "are", "as", "at", "by", "can", "do", "does", "for", "from", "how", "in", "is", "of",
    "on", "the", "to", "toward", "towards", "what", "when", "why", "with",
})  # fmt: skip
_UNSAFE_IN_KEY = re.compile(r"[\s\"#%'(),={}\\~\x00-\x1f]+")


def citation_key(work: Work) -> str:
    """Its id, without the characters that BibTeX or \\cite cannot take."""
    return _UNSAFE_IN_KEY.sub("_", work.id)


def give_keys(works: list[Work], taken: set[str]) -> None:
    """Give each work an id such as blei2003latent that is not in `taken`, which is in lower case.

    Works that want the same key all get a checksum, so a key that was pasted into a draft does not pass
    to another work when the library grows. The user's own works do not yield to cited ones.
    """
    stems = list(map(_readable_key, works))
    wanted = Counter((stem, work.in_library) for stem, work in zip(stems, works, strict=True))
    for stem, work in sorted(zip(stems, works, strict=True), key=lambda pair: not pair[1].in_library):
        key = stem if wanted[stem, work.in_library] == 1 else ""
        facts = work.doi or f"{work.title} {work.year} {work.venue} {work.extra.get('pages')}".lower()
        while not key or key.lower() in taken:
            key = f"{stem or 'work'}-{zlib.crc32(facts.encode(errors='replace')) % 16**5:05x}"
            facts += f" {len(taken)}"
        work.id = key
        taken.add(key.lower())


def is_placeholder(work: Work) -> bool:
    """Whether its id was made from a database's id, for want of a title."""
    return not work.title and work.id.partition(":")[0] in identifiers(work)


def _readable_key(work: Work) -> str:
    if not work.title and (ids := identifiers(work)):
        return re.sub(r"[^\w:./-]", "_", ":".join(min(ids.items())), flags=re.ASCII)
    name = work.authors[0] if work.authors else ""
    parts = [part for part in folded_words(family_name(name)) if part != "the"]
    author = "".join(parts[:2] if is_organisation(name) else parts)
    words = folded_words(title_of(work) or work.venue)
    word = next((word for word in words if word not in _SMALL_WORDS and len(word) > 1), "")
    return re.sub(r"[^a-z0-9]", "", f"{author[:24]}{work.year or ''}{word[:24]}")
