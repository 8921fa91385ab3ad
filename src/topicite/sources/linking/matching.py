"""Which descriptions are of the same work.

Each rule files every description under a key, and joins those under one key unless something
that is known of them conflicts. No pairs are searched, so time grows linearly.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from topicite.corpus.work import Work
from topicite.sources.linking.rules import RULES, by_id, by_source, near_in_time, records_agree
from topicite.sources.linking.traits import Description, Traits, traits_of

# Databases hold some works twice, so only these ids prove that two works differ.
_UNIQUE_KINDS = ("doi", "pmid", "arxiv")
_MOST_RIVALS = 8


@dataclass(slots=True)
class _Group:
    members: list[int]
    facts: dict[str, str] = field(default_factory=dict)
    """Unique ids by kind, and its id in each file that keeps its works distinct."""
    record: Traits | None = None


def same_works(descriptions: Sequence[Description]) -> list[list[int]]:
    """The positions of each work's descriptions, in order of first mention."""
    files = {description.distinct_in for description in descriptions}
    if len(files) == 1 and all(files) and len({each.work.id for each in descriptions}) == len(descriptions):
        return [[position] for position in range(len(descriptions))]
    traits = list(map(traits_of, descriptions))
    _mark_twins(descriptions, traits)
    groups = [_group(position, descriptions[position], each) for position, each in enumerate(traits)]
    for keys_of, agree in RULES:
        shelves: defaultdict[Hashable, list[int]] = defaultdict(list)
        for position, each in enumerate(traits):
            for key in keys_of(each):
                shelf = shelves[key]
                if not any(
                    agree(each, traits[rival]) and _join(groups, position, rival, keys_of is by_id)
                    for rival in shelf
                ):
                    shelf[_MOST_RIVALS - 1 :] = [position]
    distinct = {id(group): group for group in groups}.values()
    return sorted(sorted(group.members) for group in distinct)


def could_share_an_id(one: Work, other: Work) -> bool:
    """False if their titles show that an id which both have is wrong for one."""
    return records_agree(
        traits_of(Description(one, is_record=True)), traits_of(Description(other, is_record=True))
    )


def same_by_title(record: Work, candidate: Work) -> bool:
    """Whether a search result is the record's work, if need be under another DOI."""
    one = traits_of(Description(record, is_record=True))
    other = traits_of(Description(candidate, is_record=False))
    return (one.title, one.author) == (other.title, other.author) and near_in_time(one, other)


def _mark_twins(descriptions: Sequence[Description], traits: list[Traits]) -> None:
    """Two lines of one list that differ only in a missing page are two articles of one volume."""
    seen: dict[Hashable, Traits] = {}
    for description, each in zip(descriptions, traits, strict=True):
        for key in by_source(each) if each.volume and not each.page else ():
            first = seen.setdefault((description.cited_by, key), each)
            first.has_twin = each.has_twin = first is not each


def _group(position: int, description: Description, traits: Traits) -> _Group:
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
    if small.record and large.record and not records_agree(small.record, large.record):
        return False
    large.members += small.members
    large.facts = small.facts | large.facts
    large.record = large.record or small.record
    for member in small.members:
        groups[member] = large
    return True
