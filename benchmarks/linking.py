"""How well references are linked without their DOIs.

    python benchmarks/linking.py EXPORT...

Takes every record and reference that has a DOI, hides all ids, links them together with the rest, and
counts pairs: two mentions belong together if their hidden DOIs agree. Then it times the linking of
ever more references.
"""

import argparse
import time
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from topicite.files.reading import read_bytes
from topicite.sources.formats import reader_for
from topicite.sources.linking.matching import same_works
from topicite.sources.linking.traits import ID_KINDS, Description
from topicite.sources.record import Record, Source


class Accuracy(NamedTuple):
    mentions: int
    true_pairs: int
    precision: float
    recall: float


def mentions_in(path: Path) -> list[Description]:
    source = Source(path, read_bytes(path))
    records = [item for item in reader_for(source)(source) if isinstance(item, Record)]
    references = [
        Description(work, is_record=False, cited_by=id(record))
        for record in records
        for work in record.cited.values()
    ]
    return [Description(record.work, is_record=True) for record in records] + references


def without_ids(mention: Description) -> Description:
    extra = {name: value for name, value in mention.work.extra.items() if name not in ID_KINDS}
    return replace(mention, work=replace(mention.work, id="", doi="", extra=extra))


def pairs(labels: Iterable[Hashable]) -> int:
    return sum(size * (size - 1) // 2 for size in Counter(labels).values())


def accuracy(mentions: list[Description]) -> Accuracy:
    groups = same_works(list(map(without_ids, mentions)))
    labelled = [
        (number, doi) for number, group in enumerate(groups) for at in group if (doi := mentions[at].work.doi)
    ]
    right, found = pairs(labelled), pairs(group for group, _ in labelled)
    true = pairs(doi for _, doi in labelled)
    return Accuracy(len(labelled), true, right / max(found, 1), right / max(true, 1))


def print_times(mentions: list[Description]) -> None:
    print("\n| Mentions | Seconds | Microseconds each |\n|---|---|---|")
    for copies in (1, 4, 16):
        # Each copy is moved to other years, so that it adds new works and not only new mentions.
        many = [
            replace(mention, work=replace(mention.work, year=(mention.work.year or 0) + 500 * copy))
            for copy in range(copies)
            for mention in map(without_ids, mentions)
        ]
        start = time.process_time()
        same_works(many)
        seconds = time.process_time() - start
        print(f"| {len(many):,} | {seconds:.2f} | {seconds / len(many) * 1e6:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("exports", nargs="+", type=Path)
    parser.add_argument("--no-times", action="store_true")
    arguments = parser.parse_args()
    by_file = {path.name: mentions_in(path) for path in arguments.exports}
    together = [mention for mentions in by_file.values() for mention in mentions]
    print("| Export | Mentions with a DOI | True pairs | Precision | Recall |\n|---|---|---|---|---|")
    for name, mentions in (by_file | {"All together": together}).items():
        print("| {} | {:,} | {:,} | {:.2%} | {:.2%} |".format(name, *accuracy(mentions)))
    if not arguments.no_times:
        print_times(together)


if __name__ == "__main__":
    main()
