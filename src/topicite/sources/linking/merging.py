"""From the records of all sources to one list of works that refer to each other by id."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from topicite.corpus.work import Context, Work
from topicite.prose import counted, listed
from topicite.sources.linking.keys import give_keys, is_placeholder
from topicite.sources.linking.matching import same_works
from topicite.sources.linking.traits import Description, title_of
from topicite.sources.record import Problem, Record


class Linked(NamedTuple):
    works: list[Work]
    merged: int
    """How many records turned out to be another record's work."""
    problems: list[Problem]


def link(records: Sequence[tuple[str, Record]]) -> Linked:
    """Merge and link records, each given with the name of its file. The records are used up."""
    descriptions = [
        Description(record.work, record.work.in_library, file if record.distinct else "")
        for file, record in records
    ]
    cited_at = [_add_references(record, number, descriptions) for number, (_, record) in enumerate(records)]
    groups = same_works(descriptions)
    keys = [record.work.id for _, record in records]
    for group in groups:
        group.sort(key=lambda position: _precedence(descriptions[position]))
    works = [_merged([descriptions[position].work for position in group]) for group in groups]
    work_at = {position: work for work, group in zip(works, groups, strict=True) for position in group}

    problems = []
    for number in _give_ids(works, [_precedence(descriptions[group[0]]) for group in groups]):
        file, record = records[groups[number][0]]
        reason = f"another work has the key {keys[groups[number][0]]!r}, so this one is {works[number].id!r}."
        problems.append(Problem(record.place, reason, file))

    finder = _KeyFinder(works, [(file, keys[at], work_at[at]) for at, (file, _) in enumerate(records)])
    links = [(record.work.references, record.work.contexts) for _, record in records]
    for work in works:
        work.references, work.contexts = [], []
    for position, (file, record) in enumerate(records):
        ids = {label: work_at[at].id for label, at in cited_at[position].items()}
        if unknown := _add_links(work_at[position], *links[position], ids, finder, file, record.distinct):
            reason = f"cites {counted(len(unknown), 'key')} that no source has: {listed(unknown)}"
            problems.append(Problem(record.place, reason, file))
    merged = len(records) - len({work_at[position].id for position in range(len(records))})
    return Linked(works + finder.unknown_works, merged, problems)


def _add_references(record: Record, number: int, descriptions: list[Description]) -> dict[str, int]:
    positions = {}
    for label, work in record.cited.items():
        work.id, work.in_library = "", False
        positions[label] = len(descriptions)
        descriptions.append(Description(work, is_record=False, cited_by=number))
    return positions


def _precedence(description: Description) -> tuple[bool, ...]:
    """The user's own keyed entry speaks first for a work, and a reference without a title last."""
    work = description.work
    if work.in_library:
        return False, not work.id, bool(description.distinct_in), not work.title, not work.doi
    return True, not work.abstract, not title_of(work), not work.doi


def _merged(descriptions: list[Work]) -> Work:
    """The first description, with its gaps filled from the others."""
    work = descriptions[0]
    if len(descriptions) > 1:
        work = replace(work, title=title_of(work), citable=any(each.citable for each in descriptions))
        for other in descriptions[1:]:
            _fill(work, other)
        # A work that was only an id gets a readable key, now that there may be more to go on.
        keyed = [each for each in descriptions if each.id and not is_placeholder(each)]
        keys = list(dict.fromkeys(key for each in keyed for key in (each.id, *each.aliases)))
        work.id, work.aliases = next(iter(keys), ""), keys[1:]
    if not work.title and not work.in_library:
        work.title = _reference(work)
    work.citable &= bool(work.title or work.abstract or work.text or (work.authors and work.in_library))
    return work


def _reference(work: Work) -> str:
    """What to show for a cited work whose title is not known."""
    if "reference" not in work.extra and work.venue:
        parts = *work.authors[:1], work.year, work.venue, work.extra.get("volume"), work.extra.get("pages")
        work.extra["reference"] = ", ".join(map(str, filter(None, parts)))
    return str(work.extra.get("reference") or "")


def _fill(work: Work, other: Work) -> None:
    work.title = work.title or title_of(other)
    work.abstract = work.abstract or other.abstract
    work.text = work.text or other.text
    work.year = work.year or other.year
    work.authors = work.authors or other.authors
    work.venue = work.venue or other.venue
    work.doi = work.doi or other.doi
    work.labels = list(dict.fromkeys(work.labels + other.labels))
    work.retracted |= other.retracted
    work.extra = work.extra | {
        name: value
        for name, value in other.extra.items()
        if name not in work.extra and not (name == "reference" and work.in_library)
    }


def _give_ids(works: list[Work], precedence: list[tuple[bool, ...]]) -> list[int]:
    """Make ids unique, and return the positions of the works that had to give up their key."""
    owners: dict[str, int] = {}
    for number in sorted(range(len(works)), key=precedence.__getitem__):
        owners.setdefault(works[number].id, number)
    taken = {key.lower() for work in works for key in (work.id, *work.aliases)}
    nameless = [number for number, work in enumerate(works) if not work.id or owners[work.id] != number]
    renamed = [number for number in nameless if works[number].id and precedence[number][:2] == (False, False)]
    give_keys([works[number] for number in nameless], taken)
    for work in works:
        work.aliases = [alias for alias in work.aliases if alias not in owners]
    return renamed


class _KeyFinder:
    """Finds the id that a citation key means, looking in the citing file first."""

    def __init__(self, works: list[Work], keyed: list[tuple[str, str, Work]]) -> None:
        self._in_file = {(file, key): work.id for file, key, work in reversed(keyed)}
        self._anywhere = {key: work.id for work in works for key in (work.id, *work.aliases)}
        self._any_case: defaultdict[str, set[str]] = defaultdict(set)
        for key, work_id in self._anywhere.items():
            self._any_case[key.casefold()].add(work_id)
        self.unknown_works: list[Work] = []

    def find(self, key: str, file: str, is_exact: bool) -> str | None:
        """An exact id that no source describes becomes a work, as it still shows who cites alike."""
        if found := self._in_file.get((file, key)) or self._anywhere.get(key):
            return found
        if is_exact and key:
            self.unknown_works.append(Work(key, in_library=False, citable=False))
            return self._anywhere.setdefault(key, key)
        candidates = self._any_case[key.casefold()]
        return next(iter(candidates)) if len(candidates) == 1 else None


def _add_links(
    work: Work,
    references: list[str],
    contexts: list[Context],
    ids: dict[str, str],
    finder: _KeyFinder,
    file: str,
    is_exact: bool,
) -> list[str]:
    """Add one record's links to its work, and return the keys that lead nowhere."""
    if not references and not contexts:
        return []
    labels = dict.fromkeys([*references, *(label for context in contexts for label in context.cites)])
    found = {label: ids.get(label) or finder.find(label, file, is_exact) for label in labels}
    usable = {label: cited for label, cited in found.items() if cited and cited != work.id}
    work.references = list(dict.fromkeys([*work.references, *usable.values()]))
    # Two copies of one paper, such as its PDF and its XML, must not count each sentence twice.
    if len(contexts) > len(work.contexts):
        linked = (
            (text, {usable[label]: None for label in cites if label in usable}) for text, cites in contexts
        )
        work.contexts = [Context(text, list(cited)) for text, cited in linked if cited]
    return [label for label in labels if not found[label]]
