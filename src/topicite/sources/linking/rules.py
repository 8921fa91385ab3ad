"""The rules by which two mentions are of one work, surest first.

A rule has the keys that a mention is filed under, and a check of two mentions under one key.
"""

import re
from collections.abc import Callable, Hashable, Iterator

from topicite.sources.linking.traits import Traits

_DISTINCTIVE_TITLE = 25
_DISTINCTIVE_OPENING = 12
_DISTINCTIVE_NAME = 4
_TWO_NUMBERS = re.compile(r"\d\d? \d\d?|[ivx]+ [ivx]+")


def records_agree(one: Traits, other: Traits) -> bool:
    """Chapters share their book's DOI, and people paste the wrong one: records need more than that."""
    # In a journal, one database may give the pages and another the article's number.
    is_in_book = not one.volume and not other.volume
    if is_in_book and one.title != other.title and not _compatible(one.page, other.page):
        return False
    is_translation = one.page and (one.ids.get("doi", 0), one.page) == (other.ids.get("doi"), other.page)
    return _titles_agree(one, other) or bool(is_translation and one.author == other.author)


def _numbered_apart(one: Traits, other: Traits) -> bool:
    """Such as "Part I" and "Part II", where one title even contains the other."""
    pairs = zip(one.title_words, other.title_words, strict=False)
    difference = next((f"{word} {rival}" for word, rival in pairs if word != rival), "")
    return one.title != other.title and bool(_TWO_NUMBERS.fullmatch(difference))


def _titles_agree(one: Traits, other: Traits) -> bool:
    if _numbered_apart(one, other):
        return False
    if one.title in other.title or other.title in one.title:
        return True
    words, other_words = set(one.title_words), set(other.title_words)
    return len(words & other_words) > 0.6 * min(len(words), len(other_words))


def _compatible(one: object, other: object) -> bool:
    return not one or not other or one == other


def by_id(traits: Traits) -> Iterator[Hashable]:
    yield from traits.ids.items()


def _by_citation_key(traits: Traits) -> Iterator[Hashable]:
    if traits.key:
        yield traits.key


def _by_page(traits: Traits) -> Iterator[Hashable]:
    if traits.author and traits.year and traits.volume and traits.page:
        yield traits.author, traits.year, traits.volume, traits.page


def _by_title(traits: Traits) -> Iterator[Hashable]:
    if len(traits.title) >= _DISTINCTIVE_TITLE:
        yield traits.title, traits.year
    elif traits.title and (
        traits.author or (len(traits.title) >= _DISTINCTIVE_OPENING and not traits.is_record)
    ):
        yield traits.title, traits.year, traits.author


def _by_title_and_author(traits: Traits) -> Iterator[Hashable]:
    if len(traits.title) >= _DISTINCTIVE_TITLE and traits.author:
        yield traits.title, traits.author


def _by_opening(traits: Traits) -> Iterator[Hashable]:
    if len(traits.name) >= _DISTINCTIVE_OPENING and traits.author and traits.year:
        yield traits.author, traits.year, traits.name[:_DISTINCTIVE_OPENING]


def by_source(traits: Traits) -> Iterator[Hashable]:
    """All that Web of Science says of a book, or of an article without page numbers."""
    if not traits.title and traits.venue and (traits.author or traits.page):
        yield traits.author, traits.initial, traits.year, traits.venue, traits.volume, traits.page


def _authors_agree(one: Traits, other: Traits) -> bool:
    """Databases cut names short and join their particles to them, but Li is not Lin."""
    short, long = sorted((one.author, other.author), key=len)
    if one.is_record and other.is_record and len(short) < _DISTINCTIVE_NAME:
        return _compatible(short, long)
    return short in long


def _venues_agree(one: Traits, other: Traits) -> bool:
    """One could be the other's abbreviation."""
    short, long = sorted((one.venue, other.venue), key=len)
    letters = iter(long)
    return all(letter in letters for letter in short)


def _same_entry(one: Traits, other: Traits) -> bool:
    if len(one.title) < _DISTINCTIVE_OPENING and not _authors_agree(one, other):
        return False
    return _compatible(one.title, other.title) and _compatible(one.year, other.year)


def _same_page(one: Traits, other: Traits) -> bool:
    """An editor's "Editorial" is on page 1 of each issue."""
    are_records = one.is_record and other.is_record
    return _titles_agree(one, other) and (not are_records or _compatible(one.issue, other.issue))


def _same_publication(one: Traits, other: Traits) -> bool:
    """A talk and its article, or a book and its review, can share a title and a year."""
    if one.is_record and other.is_record:
        details = (one.volume, other.volume), (one.issue, other.issue), (one.page, other.page)
        if not all(_compatible(*pair) for pair in details):
            return False
        # Many books have an "Introduction" by one editor.
        if len(one.title_words) == 1 and not _venues_agree(one, other):
            return False
    return _authors_agree(one, other) or one.page == other.page != ""


def near_in_time(one: Traits, other: Traits) -> bool:
    """References often give the year of the preprint or of the online version."""
    slack = 0 if one.is_record and other.is_record else 1
    is_near = not one.year or not other.year or abs(one.year - other.year) <= slack
    return is_near and _compatible(one.volume, other.volume) and _same_publication(one, other)


def _one_is_cut_short(one: Traits, other: Traits) -> bool:
    """References drop subtitles, and Web of Science cuts a book's title at twenty characters."""
    if _numbered_apart(one, other):
        return False
    details = (one.initial, other.initial), (one.volume, other.volume), (one.page, other.page)
    is_opening = one.name.startswith(other.name) or other.name.startswith(one.name)
    return (
        is_opening and not (one.is_record and other.is_record) and all(_compatible(*pair) for pair in details)
    )


RULES: list[tuple[Callable[[Traits], Iterator[Hashable]], Callable[[Traits, Traits], bool]]] = [
    (_by_citation_key, _same_entry),
    (by_id, lambda one, other: True),
    (_by_page, _same_page),
    (_by_title, _same_publication),
    (_by_title_and_author, near_in_time),
    (_by_opening, _one_is_cut_short),
    (by_source, lambda one, other: not one.has_twin and not other.has_twin),
]
