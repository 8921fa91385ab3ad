"""Which reader a collection belongs to, and several sources as one."""

import re
from collections.abc import Iterable
from pathlib import Path

from scipy import sparse

from topicite.corpus.collection import Bags, Collection
from topicite.corpus.reading import INPUT_FORMATS, Reading
from topicite.errors import InputError
from topicite.files.finding import files_under, suffix_of
from topicite.files.reading import decode, read_bytes
from topicite.prose import counted
from topicite.sources.collections import counts, tables
from topicite.sources.collections.exports import is_export, opens_as_export
from topicite.sources.collections.files import MARKED_UP, is_binary, read_files
from topicite.sources.table import refuse_workbook

FORMAT_OF_SUFFIX = {
    **dict.fromkeys([".csv", ".tsv", ".tab"], "csv"),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "jsonl"),
    **dict.fromkeys([".bib", ".bibtex", ".ris", ".enw", ".nbib", ".ciw", ".xml", ".nxml"], "bibliography"),
    **dict.fromkeys([".ldac", ".lda-c"], "lda-c"),
    **dict.fromkeys(MARKED_UP, "files"),
}
_SIGNATURES = {
    "uci": r"\s*(?:\d+ *\n\s*){3}\d+[ \t]+\d+[ \t]+\d+\s*$",
    "lda-c": r"\s*(?:0\s+)*\d+[ \t]+\d+:\d+[\d.: \t]*$",
    "gibbslda": r"\s*\d+[ \t]*$",
    "jsonl": r'\s*\{\s*"',
    "csv": r"(?i:(?=.*\t)(?:.*\t)?(?:text|title|abstract)(?:\t|$))",
}
_OPENING = 10_000


def read_collection(paths: Iterable[str | Path], reading: Reading = Reading()) -> Collection:  # noqa: B008
    """One plain text file has a document on each line; of several, as in a folder, each is a document."""
    given = [Path(path) for path in paths]
    if reading.input_format not in (None, *INPUT_FORMATS):
        raise InputError(f"Unknown format {reading.input_format!r}. Choose from: {', '.join(INPUT_FORMATS)}.")
    formats = [reading.input_format or _format_of(path, is_alone=len(given) == 1) for path in given]
    if set(formats) == {"files"}:
        collection = read_files(given)
    elif set(formats) == {"bibliography"}:
        collection = tables.read_bibliographies(given, reading)
    else:
        parts = [_read(path, each, reading) for path, each in zip(given, formats, strict=True)]
        collection = parts[0] if len(parts) == 1 else _joined(given, parts)
    if not len(collection):
        raise InputError(f"{', '.join(map(str, given))}: no documents found. Check the path and the format.")
    return collection


def _format_of(path: Path, is_alone: bool) -> str | None:
    """None if only its whole text can tell."""
    if path.is_dir():
        files = list(files_under(path))
        return "bibliography" if files and all(map(is_export, files)) else "files"
    declared = FORMAT_OF_SUFFIX.get(suffix_of(path))
    if declared is None and is_alone:  # It may be a pipe, which can be read only once.
        return None
    if declared in (None, "jsonl") and is_export(path):
        return "bibliography"
    return declared or "files"


def _read(path: Path, input_format: str | None, reading: Reading) -> Collection:
    text = "" if input_format in ("files", "bibliography") else _text_of(path)
    match input_format or format_of_text(text, reading):
        case "files":
            return read_files([path])
        case "bibliography":
            return tables.read_bibliographies([path], reading)
        case "csv":
            return tables.read_csv(path, text, reading)
        case "jsonl":
            return tables.read_json(path, text, reading)
        case by_line:
            return _read_by_line(path, text, by_line, reading)


def _text_of(path: Path) -> str:
    data = read_bytes(path)
    if is_binary(data):
        refuse_workbook(path)
        raise InputError(f"{path}: not a text file. Unpack it, or export its documents as CSV or plain text.")
    return decode(data, path).text.replace("\r\n", "\n").replace("\r", "\n")


def format_of_text(text: str, reading: Reading) -> str:
    if opens_as_export(text):
        return "bibliography"
    found = (name for name, mark in _SIGNATURES.items() if re.match(mark, text[:_OPENING], re.MULTILINE))
    return next(found, "csv" if reading.text_columns or reading.id_column else "lines")


def _read_by_line(path: Path, text: str, input_format: str, reading: Reading) -> Collection:
    lines = text.rstrip().split("\n") if text.strip() else []
    content: list[str] | Bags
    if input_format == "lines":
        content, how = lines, "one a line"
    elif input_format == "gibbslda":
        content, how = counts.read_gibbslda(path, lines), "as GibbsLDA++"
    else:
        words = reading.vocabulary or counts.vocabulary_beside(path)
        content = (counts.read_uci if input_format == "uci" else counts.read_lda_c)(path, lines, words)
        named = f"the words of {words}" if words else "numbers for words (--vocabulary names them)"
        how = f"as {input_format.upper()}, with {named}"
    size = content.counts.shape[0] if isinstance(content, Bags) else len(content)
    note = f"Read {counted(size, 'document')} from {path}, {how}."
    return Collection(content, [str(number) for number in range(1, size + 1)], notes=[note])


def _joined(paths: list[Path], parts: list[Collection]) -> Collection:
    names = [f"{path.name}:{name}" for path, part in zip(paths, parts, strict=True) for name in part.names]
    columns = {
        key: [value for part in parts for value in part.columns.get(key, [None] * len(part))]
        for key in dict.fromkeys(key for part in parts for key in part.columns)
    }
    notes = [note for part in parts for note in part.notes]
    return Collection(_joined_content([part.content for part in parts], paths), names, columns, notes)


def _joined_content(contents: list[list[str] | Bags], paths: list[Path]) -> list[str] | Bags:
    bags = [content for content in contents if isinstance(content, Bags)]
    if not bags:
        return [text for content in contents if isinstance(content, list) for text in content]
    if len(bags) < len(contents):
        raise InputError(
            f"{', '.join(map(str, paths))}: some hold texts and some counts. Give all in one form."
        )
    return Bags.of_matrix(
        sparse.block_diag([bag.counts for bag in bags]), [w for bag in bags for w in bag.words]
    )
