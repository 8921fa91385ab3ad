"""STRUCTURE's files of genotypes. They do not state their layout, so it is told from their shape.

A row has a label, perhaps a population and a few more columns, and then the alleles. An individual has a
row for each copy of its genome, or one row with two columns a locus. The loci's names may come first.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np
from scipy import sparse

from topicite.corpus.collection import Bags, Collection
from topicite.corpus.reading import Reading
from topicite.errors import InputError
from topicite.files.reading import read_text
from topicite.prose import counted
from topicite.sources.table import refuse_workbook

_MOST_LEADING = 6
"""Label, population, flag, location, phenotype, and one to spare."""
_MISSING = {"-9", "-1", "na", "n/a", "nan", "?", ".", ""}
_NUMBER = re.compile(r"-?[\d.]+")


class _Row(NamedTuple):
    line: int
    cells: list[str]


def read_genotypes(paths: Iterable[str | Path], reading: Reading = Reading()) -> Collection:  # noqa: B008
    """A document for each individual, whose words are its alleles, written as "locus:allele"."""
    path, *others = map(Path, paths)
    if others:
        raise InputError(f"{others[0]}: genotypes are read from one file. Join them.")
    refuse_workbook(path)
    headers, rows = _split(path, read_text(path), reading)
    table = _by_individual(path, rows)
    n_loci, per_locus = _layout(path, table, headers, reading.n_loci)
    leading = table.shape[2] - n_loci * per_locus
    alleles = table[:, :, leading:].reshape(len(table), -1, n_loci, per_locus).swapaxes(2, 3)
    alleles = alleles.reshape(len(table), -1, n_loci)
    bags = _count(path, alleles, _locus_names(headers, n_loci, table.shape[2], per_locus), reading.missing)
    columns = {"loci": [n_loci] * len(table)} | (
        {"population": table[:, 0, 1].tolist()} if leading > 1 else {}
    )
    note = (
        f"Read {counted(len(table), 'individual')} from {path}, with {counted(alleles.shape[1], 'allele')} "
        f"at each of {n_loci:,} loci; {1 - bags.counts.sum() / alleles.size:.1%} are missing."
    )
    return Collection(bags, table[:, 0, 0].tolist(), columns, [note])


def _split(path: Path, text: str, reading: Reading) -> tuple[list[list[str]], list[_Row]]:
    """The rows above the data, and the data."""
    text = normalize("NFKC", text).replace("−", "-")
    lines = text.splitlines()
    if all(line.endswith((",", ";")) for line in lines if line):
        lines = [line[:-1] for line in lines]
    last = next((line for line in reversed(lines) if line.strip(" \t,;")), "")
    separator = next((mark for mark in ";," if last.count(mark) > 1), None)
    cut = (
        (number, [cell.strip(' "') for cell in line.split(separator)]) for number, line in enumerate(lines, 1)
    )
    rows = [_Row(number, cells) for number, cells in cut if any(cells) and not cells[0].startswith("#")]
    if not rows:
        raise InputError(f"{path}: holds no genotypes. Check the path.")
    width = Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0][0]
    missing = _MISSING | {(reading.missing or "").casefold()}

    def is_data(row: _Row) -> bool:
        alleles = row.cells[max(1, width // 2) :]
        return len(row.cells) == width > 1 and any(alleles) and all(_is_allele(a, missing) for a in alleles)

    first = next((place for place, row in enumerate(rows) if is_data(row)), None)
    if first is None:
        raise InputError(
            f"{path}: not a STRUCTURE file. Write rows of a label, a population and the alleles."
        )
    # A row of data with a cell too few or too many must not pass for a header.
    damaged = [row for row in rows[:first] if row.cells[0] == rows[first].cells[0]]
    for row in damaged + rows[first:]:
        if len(row.cells) != width:
            raise InputError(
                f"{path}, line {row.line}: has {len(row.cells)} columns, where the others have {width}. "
                "Write -9 for a missing allele, and no spaces in a label."
            )
    return [row.cells for row in rows[:first]], rows[first:]


def _is_allele(cell: str, missing: set[str]) -> bool:
    return bool(_NUMBER.fullmatch(cell)) or cell.casefold() in missing or cell.upper() in "ACGT"


def _by_individual(path: Path, rows: list[_Row]) -> Any:
    """Individuals × their rows × columns."""
    runs = [list(run) for _, run in groupby(rows, lambda row: row.cells[0])]
    usual = Counter(map(len, runs)).most_common(1)[0][0]
    for run in runs:
        if len(run) != usual:
            raise InputError(
                f"{path}, line {run[0].line}: {run[0].cells[0]} has {counted(len(run), 'row')}, where the "
                f"others have {usual}. Start each row with the individual's own label."
            )
    return np.array([row.cells for row in rows]).reshape(len(runs), usual, -1)


def _layout(path: Path, table: Any, headers: list[list[str]], stated: int | None) -> tuple[int, int]:
    """The number of loci, and the columns that each has in a row."""
    _, copies, width = table.shape
    # What describes the individual is the same in all its rows.
    alike = int(np.append((table == table[:, :1]).all(axis=(0, 1)), False).argmin())
    if any(len(header) == width and header[1].casefold().startswith("pop") for header in headers):
        alike = max(alike, 2)
    named = [len(list(filter(None, header))) for header in reversed(headers)]
    told = [width - alike] if copies > 1 and alike <= _MOST_LEADING else []
    for n_loci in [stated] if stated else named + told:
        for per_locus in (1,) if copies > 1 else (2, 1):
            if n_loci and 1 <= width - n_loci * per_locus <= min(alike, _MOST_LEADING):
                return n_loci, per_locus
    if stated:
        raise InputError(
            f"{path}: rows of {width} columns do not fit a label and {stated} loci. Check --loci."
        )
    raise InputError(
        f"{path}: cannot tell which of its {width} columns are loci. Pass their number as --loci."
    )


def _locus_names(headers: list[list[str]], n_loci: int, width: int, per_locus: int) -> list[str]:
    for header in headers:
        names = header[width - n_loci * per_locus :: per_locus] if len(header) == width else header
        names = list(filter(None, names))
        if len(set(names)) == len(names) == n_loci and names[0] != "-1":  # -1 starts the map's distances
            return names
    return [f"locus{number}" for number in range(1, n_loci + 1)]


def _count(path: Path, alleles: Any, loci: list[str], missing: str | None) -> Bags:
    """`alleles` is individuals × copies × loci."""
    codes, coded = np.unique(alleles, return_inverse=True)
    tidy = [re.sub(r"^0+(?=\d)|(?<=\d)\.0+$", "", code.upper()) for code in codes.tolist()]
    marks = _MISSING | {(missing or "").casefold()}
    is_missing = np.array([code.casefold() in marks for code in tidy])
    if odd := [code for code in tidy if not _is_allele(code, marks)]:
        raise InputError(f"{path}: {odd[0]!r} is no allele. Check --loci, or pass it as --missing.")
    if "0" in tidy and len(set(tidy)) > 2 and missing is None and not is_missing.any():
        raise InputError(f"{path}: is 0 an allele? If so pass --missing -9, and if not, --missing 0.")
    seen = ~is_missing[coded.reshape(alleles.shape)]
    rows, _, locus = np.nonzero(seen)
    pairs, columns = np.unique(locus * len(codes) + coded.reshape(alleles.shape)[seen], return_inverse=True)
    counts = sparse.csr_array((np.ones(len(rows), np.int32), (rows, columns)), (len(alleles), len(pairs)))
    return Bags.of_matrix(counts, [f"{loci[pair // len(codes)]}:{tidy[pair % len(codes)]}" for pair in pairs])
