"""How many works each library suggests for drafts from its own field, and from the others.

    python benchmarks/other_fields.py CORPUS.jsonl.gz CORPUS.jsonl.gz...

A corpus's 40 latest citing papers are its drafts: title, abstract and citing sentences, without citations.
Its library is the rest. Each cell is the median number of suggestions, and the share of drafts with none.
"""

import statistics
import sys
from dataclasses import replace
from pathlib import Path

from topicite import Library, Work
from topicite.sources import read_sources

DRAFTS = 40


def split(path: Path) -> tuple[Library, list[str]]:
    works = read_sources([path]).works
    citing = sorted((work for work in works if work.references and work.abstract), key=lambda w: w.year or 0)
    hidden = {work.id for work in citing[-DRAFTS:]}
    rest = [Work(work.id, citable=False) if work.id in hidden else replace(work, text="") for work in works]
    drafts = [
        "\n\n".join([work.title, work.abstract, *(context.text for context in work.contexts)])
        for work in citing[-DRAFTS:]
    ]
    return Library.from_works(rest), drafts


def cell(library: Library, drafts: list[str]) -> str:
    counts = [len(library.recommend(draft).suggestions) for draft in drafts]
    return f"{statistics.median(counts):g}; {counts.count(0) / len(counts):.0%}"


def main() -> None:
    fields = {path.name.partition(".")[0]: split(path) for path in map(Path, sys.argv[1:])}
    print("| Library |", " | ".join(f"Drafts of `{name}`" for name in fields), "|")
    for name, (library, _) in fields.items():
        print(f"| `{name}` |", " | ".join(cell(library, drafts) for _, drafts in fields.values()), "|")


if __name__ == "__main__":
    main()
