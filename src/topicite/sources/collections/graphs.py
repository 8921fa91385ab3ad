"""Directed graphs: an edge list, or the citations among any sources' works."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from topicite.corpus.collection import Bags, Collection
from topicite.corpus.reading import Reading
from topicite.corpus.spelling import column_key, usual_spellings
from topicite.corpus.work import Work
from topicite.errors import InputError
from topicite.files.finding import suffix_of
from topicite.files.reading import read_text
from topicite.prose import counted
from topicite.sources.collections.formats import format_of_text
from topicite.sources.collections.tables import first_problems
from topicite.sources.importing import read_sources
from topicite.sources.table import read_table

_ENDS = [("source", "target"), ("from", "to"), ("citing", "cited"), ("src", "dst"), ("sender", "receiver")]
_EDGE_SUFFIXES = {".csv", ".tsv", ".tab", ".txt", ".edges", ".edgelist", ""}
_LEAST_CITERS = 2
"""A work outside the library joins two others only if it is cited this often."""

Link = tuple[str, str]


def read_graph(paths: Iterable[str | Path], reading: Reading = Reading()) -> Collection:  # noqa: B008
    """A document for each node, with its targets in the column "references"."""
    given = [Path(path) for path in paths]
    name = ", ".join(map(str, given))
    lists = [None if reading.input_format == "bibliography" else _edge_list(path) for path in given]
    if all(links is None for links in lists):
        imported = read_sources(given)
        graph = citation_graph(imported.works, name)
        graph.notes.extend(first_problems(imported.summary.problems))
        return graph
    if None in lists:
        raise InputError(f"{name}: some are edge lists and some are not. Give all in one form.")
    return _edge_graph([link for links in lists for link in links or ()], name)


def _edge_graph(links: list[Link], name: str) -> Collection:
    if not links:
        raise InputError(f"{name}: has no links. Write a source and a target on each line, as in 'a,b'.")
    usual = usual_spellings(node for link in links for node in link)
    targets: dict[str, list[str]] = {node: [] for node in usual.values()}
    for source, target in links:
        targets[usual[source]].append(usual[target])
    note = f"Read {counted(len(links), 'link')} among {counted(len(targets), 'node')} from {name}."
    if len(usual) > len(targets):
        note += " Names that differ only in letter case or spacing are one node."
    return Collection(_named(list(targets)), list(targets), {"references": list(targets.values())}, [note])


def citation_graph(works: list[Work], name: str) -> Collection:
    """The library's own works, and those that several of them cite."""
    citers = Counter(key for work in works for key in set(work.references))
    if not citers:
        raise InputError(f"{name}: no work has references. `topicite fetch` can add them, from OpenAlex.")
    nodes = [work for work in works if work.in_library or citers[work.id] >= _LEAST_CITERS]
    names = [work.id for work in nodes]
    texts = [" — ".join(filter(None, [w.title, w.abstract])) for w in nodes]
    columns = {key: [getattr(work, key) for work in nodes] for key in ("references", "year", "in_library")}
    outside = sum(not work.in_library for work in nodes)
    note = f"Read {counted(len(nodes) - outside, 'work')} from {name}"
    note += f", and {outside:,} more that several of them cite." if outside else "."
    return Collection(texts if any(texts) else _named(names), names, columns, [note])


def _named(names: list[str]) -> Bags:
    """A node with no text is described by its name."""
    return Bags.of_tokens([name] for name in names)


def _edge_list(path: Path) -> list[Link] | None:
    """None for any other kind of source, such as a database's export."""
    if path.is_dir() or suffix_of(path) not in _EDGE_SUFFIXES:
        return None
    text = re.sub(r"(?m)^[#%].*| \{[^{}]*\}(?=\r?$)", "", read_text(path))  # NetworkX adds {...}.
    if format_of_text(text, Reading()) in ("bibliography", "jsonl"):
        return None
    if not re.search(r"[,\t;|]", text):
        text = re.sub(" +", "\t", re.sub("(?m)^ +", "", text))
    table = read_table(text, path, [name for ends in _ENDS for name in ends])
    keys = list(map(column_key, table.header))
    rows = [(row.line, row.cells) for row in table.rows]
    if named := next((ends for ends in _ENDS if set(ends) <= set(keys)), None):
        source, target = map(keys.index, named)
    elif len(keys) in (2, 3) and "references" not in keys:
        source, target = 0, 1
        rows = rows if _is_header(table.header, [cells for _, cells in rows]) else [(1, table.header), *rows]
    else:
        return None
    for line, cells in rows:
        if not cells[source] or not cells[target] or len(cells) > len(keys):
            raise InputError(
                f"{path}, line {line}: not a link. Write its source and its target, as in 'a,b'."
            )
    return [(cells[source], cells[target]) for _, cells in rows]


def _is_header(first: list[str], rows: list[list[str]]) -> bool:
    """Were it a link, one that touches no other would tell nothing of communities."""
    return not any(cell in first[:2] for cells in rows for cell in cells[:2])
