"""Which descriptions are of the same work.

Each rule files every description under a key, and joins those under one key unless something
that is known of them conflicts. No pairs are searched, so time grows linearly.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field

from topicite.corpus.work import Work
from topicite.sources.cleaning import find_arxiv_id, find_doi, folded_words
from topicite.sources.names import family_name

ID_KINDS = ("pmid", "arxiv", "openalex", "lens", "wos", "scopus")
# Databases hold some works twice, so only these ids prove that two works differ.
_UNIQUE_KINDS = ("doi", "pmid", "arxiv")
_MOST_RIVALS = 8
_DISTINCTIVE_TITLE = 25
_DISTINCTIVE_OPENING = 16
_FIRST_NUMBER = re.compile(r"\d+")


@dataclass(slots=True)
class Description:
    """One mention of a work: a source's own record, or a line of a reference list."""

    work: Work
    is_record: bool
    distinct_in: str = ""
    """The file within which works with different ids are never the same."""
    cited_by: int | None = None
    """The number of the record in whose reference list it stands."""


@dataclass(slots=True)
class _Traits:
    """A description reduced to what is compared, without case, accents or punctuation."""

    key: str
    is_record: bool
    ids: dict[str, str]
    title: str
    title_words: list[str]
    author: str
    initial: str
    year: int | None
    venue: str
    volume: str
    page: str
    has_twin: bool = False

    @property
    def name(self) -> str:
        """Its title, or the source that stands for a book's title in Web of Science."""
        return self.title or ("" if self.volume or self.page else self.venue)


@dataclass(slots=True)
class _Group:
    members: list[int]
    facts: dict[str, str] = field(default_factory=dict)
    """Unique ids by kind, and its id in each file that keeps its works distinct."""
    record: _Traits | None = None


def title_of(work: Work) -> str:
    """Its real title. A cited work that has none shows its reference in that place."""
    return "" if work.title == work.extra.get("reference") and not work.in_library else work.title


def identifiers(work: Work) -> dict[str, str]:
    ids = {kind: str(work.extra[kind]) for kind in ID_KINDS if work.extra.get(kind)}
    if doi := find_doi(work.doi):
        # A preprint's DOI must not keep it apart from the published paper.
        ids |= {"arxiv": arxiv} if (arxiv := find_arxiv_id(doi)) else {"doi": doi}
    return ids


def same_works(descriptions: Sequence[Description]) -> list[list[int]]:
    """The positions of each work's descriptions, in order of first mention."""
    files = {description.distinct_in for description in descriptions}
    if len(files) == 1 and all(files) and len({each.work.id for each in descriptions}) == len(descriptions):
        return [[position] for position in range(len(descriptions))]
    traits = list(map(_traits, descriptions))
    _mark_twins(descriptions, traits)
    groups = [_group(position, descriptions[position], each) for position, each in enumerate(traits)]
    for keys_of, agree in _RULES:
        shelves: defaultdict[Hashable, list[int]] = defaultdict(list)
        for position, each in enumerate(traits):
            for key in keys_of(each):
                shelf = shelves[key]
                if not any(
                    agree(each, traits[rival]) and _join(groups, position, rival, keys_of is _by_id)
                    for rival in shelf
                ):
                    shelf[_MOST_RIVALS - 1 :] = [position]
    return sorted({id(group): sorted(group.members) for group in groups}.values())


def could_share_an_id(one: Work, other: Work) -> bool:
    """False if their titles show that an id which both have is wrong for one."""
    return _records_agree(_traits(Description(one, True)), _traits(Description(other, True)))


def same_by_title(record: Work, candidate: Work) -> bool:
    """Whether a search result is the record's work, if need be under another DOI."""
    one, other = (
        _traits(Description(record, is_record=True)),
        _traits(Description(candidate, is_record=False)),
    )
    return (one.title, one.author) == (other.title, other.author) and _near_in_time(one, other)


def _traits(description: Description) -> _Traits:
    work = description.work
    title_words = folded_words(title_of(work))
    name = work.authors[0] if work.authors else ""
    family = folded_words(family_name(name))
    given = folded_words(name.partition(",")[2] if "," in name else name.rpartition(" ")[0])
    return _Traits(
        key=work.id,
        is_record=description.is_record,
        ids=identifiers(work),
        title="".join(title_words),
        title_words=title_words,
        author=family[-1] if family else "",
        initial=given[0][0] if given else "",
        year=work.year,
        venue="".join(folded_words(work.venue)),
        volume=_first_number(work.extra.get("volume")),
        page=_first_number(work.extra.get("pages")),
    )


def _mark_twins(descriptions: Sequence[Description], traits: list[_Traits]) -> None:
    """Two lines of one list that differ only in a missing page are two articles of one volume."""
    seen: dict[Hashable, _Traits] = {}
    for description, each in zip(descriptions, traits, strict=True):
        for key in _by_source(each) if each.volume and not each.page else ():
            first = seen.setdefault((description.cited_by, key), each)
            first.has_twin = each.has_twin = first is not each


def _first_number(value: object) -> str:
    return number[0].lstrip("0") if value and (number := _FIRST_NUMBER.search(str(value))) else ""


def _group(position: int, description: Description, traits: _Traits) -> _Group:
    facts = {kind: traits.ids[kind] for kind in _UNIQUE_KINDS if kind in traits.ids}
    if description.distinct_in:
        facts[f"id in {description.distinct_in}"] = traits.key
    return _Group([position], facts, traits if traits.is_record and traits.title else None)


def _join(groups: list[_Group], first: int, second: int, share_an_id: bool) -> bool:
    small, large = sorted((groups[first], groups[second]), key=lambda group: len(group.members))
    if small is large:
        return True
    conflicts = {kind for kind, value in small.facts.items() if large.facts.get(kind, value) != value}
    if conflicts.difference(_UNIQUE_KINDS if share_an_id else ()):
        return False
    if small.record and large.record and not _records_agree(small.record, large.record):
        return False
    large.members += small.members
    large.facts = small.facts | large.facts
    large.record = large.record or small.record
    for member in small.members:
        groups[member] = large
    return True


def _records_agree(one: _Traits, other: _Traits) -> bool:
    """Chapters share their book's DOI, and people paste the wrong one: records need more than that."""
    is_translation = one.page and (one.ids.get("doi", 0), one.page) == (other.ids.get("doi"), other.page)
    return _titles_agree(one, other) or bool(is_translation and one.author == other.author)


def _titles_agree(one: _Traits, other: _Traits) -> bool:
    if one.title in other.title or other.title in one.title:
        return True
    words, other_words = set(one.title_words), set(other.title_words)
    return len(words & other_words) > 0.6 * min(len(words), len(other_words))


def _compatible(one: object, other: object) -> bool:
    return not one or not other or one == other


def _by_id(traits: _Traits) -> Iterator[Hashable]:
    yield from traits.ids.items()


def _by_citation_key(traits: _Traits) -> Iterator[Hashable]:
    if traits.key:
        yield traits.key


def _by_page(traits: _Traits) -> Iterator[Hashable]:
    if traits.author and traits.year and traits.volume and traits.page:
        yield traits.author, traits.year, traits.volume, traits.page


def _by_title(traits: _Traits) -> Iterator[Hashable]:
    if len(traits.title) >= _DISTINCTIVE_TITLE:
        yield traits.title, traits.year
    elif traits.title and traits.author:
        yield traits.title, traits.year, traits.author


def _by_title_and_author(traits: _Traits) -> Iterator[Hashable]:
    if len(traits.title) >= _DISTINCTIVE_TITLE and traits.author:
        yield traits.title, traits.author


def _by_opening(traits: _Traits) -> Iterator[Hashable]:
    if len(traits.name) >= _DISTINCTIVE_OPENING and traits.author and traits.year:
        yield traits.author, traits.year, traits.name[:_DISTINCTIVE_OPENING]


def _by_source(traits: _Traits) -> Iterator[Hashable]:
    """All that Web of Science says of a book, or of an article without page numbers."""
    if not traits.title and traits.venue and (traits.author or traits.page):
        yield traits.author, traits.initial, traits.year, traits.venue, traits.volume, traits.page


def _same_entry(one: _Traits, other: _Traits) -> bool:
    return _compatible(one.title, other.title) and _compatible(one.year, other.year)


def _same_publication(one: _Traits, other: _Traits) -> bool:
    """A talk and its article, or a book and its review, can share a title and a year."""
    if (
        one.is_record
        and other.is_record
        and not (_compatible(one.page, other.page) and _compatible(one.volume, other.volume))
    ):
        return False
    return one.author in other.author or other.author in one.author or one.page == other.page != ""


def _near_in_time(one: _Traits, other: _Traits) -> bool:
    """References often give the year of the preprint or of the online version."""
    is_near = not one.year or not other.year or abs(one.year - other.year) <= 1
    return is_near and not (one.is_record and other.is_record) and _compatible(one.volume, other.volume)


def _one_is_cut_short(one: _Traits, other: _Traits) -> bool:
    """References drop subtitles, and Web of Science cuts a book's title at twenty characters."""
    details = (one.initial, other.initial), (one.volume, other.volume), (one.page, other.page)
    is_opening = one.name.startswith(other.name) or other.name.startswith(one.name)
    return (
        is_opening and not (one.is_record and other.is_record) and all(_compatible(*pair) for pair in details)
    )


_RULES: list[tuple[Callable[[_Traits], Iterator[Hashable]], Callable[[_Traits, _Traits], bool]]] = [
    (_by_citation_key, _same_entry),
    (_by_id, lambda one, other: True),
    (_by_page, _titles_agree),
    (_by_title, _same_publication),
    (_by_title_and_author, _near_in_time),
    (_by_opening, _one_is_cut_short),
    (_by_source, lambda one, other: not one.has_twin and not other.has_twin),
]
