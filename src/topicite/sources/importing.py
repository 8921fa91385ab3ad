"""Reading files and folders into one linked list of works."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from topicite import progress
from topicite.corpus.work import Work, without_cycle_collection
from topicite.errors import InputError
from topicite.files.finding import files_under, required_files, suffix_of
from topicite.files.reading import is_within_reach, read_bytes
from topicite.sources.attachments import enrich, places_to_look
from topicite.sources.formats import WRITING_SUFFIXES, UnknownFormatError, reader_for
from topicite.sources.linking.merging import link
from topicite.sources.record import Problem, Record, Source
from topicite.sources.summary import Summary

# A folder also holds figures, data and programs, which are not worth opening.
_SOURCE_SUFFIXES = WRITING_SUFFIXES | frozenset({
    ".bib", ".bibtex", ".biblatex", ".ris", ".enw", ".nbib", ".medline", ".isi", ".ciw", ".scopus", ".txt",
    ".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".xml", ".nxml", ".tei", ".pdf",
})  # fmt: skip


@dataclass
class Imported:
    works: list[Work]
    """Ids are unique, and references and contexts hold only ids of this list."""
    summary: Summary
    files: list[Path]
    """Every file that was read, with attached PDFs and included LaTeX files."""
    missing: list[Path]
    """Where more of those were looked for in vain."""


@without_cycle_collection()
def read_sources(paths: Iterable[str | os.PathLike[str]]) -> Imported:
    """Read files and folders of any known format, merge the duplicates and link the references."""
    reading = _Reading()
    named = list(map(Path, paths))
    required = required_files(named)
    for path in progress.track(source_files(named), "Reading sources"):
        reading.add_file(path, is_required=path in required)
    reading.add_attachments()
    records = reading.records()
    if not records and (reading.problems or not reading.files):
        raise InputError(_nothing_read(named, reading.problems))
    summary = Summary(
        records=len(records),
        with_abstract=sum(bool(record.work.abstract) for _, record in records),
        with_references=sum(bool(record.work.references) for _, record in records),
    )
    with progress.step("Linking references"):
        linked = link(records)
    summary.works, summary.merged = len(linked.works), linked.merged
    summary.problems = reading.problems + linked.problems
    return Imported(linked.works, summary, list(reading.files.values()), reading.missing)


def source_files(paths: Iterable[Path]) -> list[Path]:
    """The files that these files and folders stand for, each once, without opening any."""
    files: dict[Path, Path] = {}
    for path in paths:
        for file in _sources_under(path) if path.is_dir() else [path]:
            files.setdefault(_real(file), file)
    return list(files.values())


def _sources_under(folder: Path) -> Iterator[Path]:
    return (path for path in files_under(folder) if suffix_of(path) in _SOURCE_SUFFIXES)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _nothing_read(paths: list[Path], problems: list[Problem]) -> str:
    if problems:
        return f"{problems[0]} No record could be read."
    return f"{', '.join(map(str, paths))}: no sources found. Name a bibliography, an export or a PDF."


@dataclass
class _Reading:
    files: dict[Path, Path] = field(default_factory=dict)
    missing: list[Path] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    _records: dict[Path, list[Record]] = field(default_factory=dict)
    _parts: set[Path] = field(default_factory=set)
    """Files that belong to another record: attached PDFs and included chapters."""

    def records(self) -> list[tuple[str, Record]]:
        return [
            (str(self.files[file]), record)
            for file, records in self._records.items()
            if file not in self._parts
            for record in records
        ]

    def add_file(self, path: Path, is_required: bool = False) -> list[Record]:
        """A file that cannot be read is listed as a problem, unless it is required."""
        real = _real(path)
        if real not in self._records:
            self.files[real] = path
            self._records[real] = []
            try:
                self._records[real] = list(self._read(path))
            except InputError as error:
                if is_required:
                    raise
                reason = (
                    "not a known kind of source." if isinstance(error, UnknownFormatError) else str(error)
                )
                reason = reason.removeprefix(str(path)).lstrip(":, ")
                self.problems.append(Problem("", f"left out: {reason}", str(path)))
        return self._records[real]

    def add_attachments(self) -> None:
        attached = [(file, record) for file, record in self.records() if record.pdfs]
        for file, record in progress.track(attached, "Reading attached PDFs"):
            places = (place for pdf in record.pdfs for place in places_to_look(pdf, Path(file).parent))
            reachable = list(filter(is_within_reach, places))
            # Path.is_file would raise for a name that is too long or forbidden.
            if path := next(filter(os.path.isfile, reachable), None):
                self._parts.add(_real(path))
                for paper in self.add_file(path)[:1]:
                    enrich(record, paper)
            else:
                self.missing += reachable

    def _read(self, path: Path) -> Iterator[Record]:
        source = Source(path, read_bytes(path))
        for item in reader_for(source)(source):
            if isinstance(item, Problem):
                self.problems.append(item._replace(file=item.file or str(path)))
            elif _is_blank(item):
                self.problems.append(Problem(item.place, "left out: it has no title, key or DOI.", str(path)))
            else:
                yield item
        self.missing += source.missing
        for part in source.also_read:
            self.files.setdefault(_real(part), part)
            if _real(path) not in self._parts and _real(part) != _real(path):
                self._parts.add(_real(part))


def _is_blank(record: Record) -> bool:
    work = record.work
    known = work.id, work.title, work.abstract, work.text, work.doi, work.authors, work.references
    return not any(known) and "openalex" not in work.extra
