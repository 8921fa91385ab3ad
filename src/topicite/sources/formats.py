"""Which reader a file belongs to, by its content. A reader is imported only when it is needed."""

import re
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import TypeAlias

from topicite.errors import InputError
from topicite.sources.record import Problem, Record, Source
from topicite.sources.table import refuse_workbook

Reader: TypeAlias = Callable[[Source], Iterable[Record | Problem]]

WRITING_SUFFIXES = frozenset({".md", ".markdown", ".qmd", ".rmd", ".tex", ".ltx", ".docx"})
_OPENING = 200_000
# The signature that comes first in the file decides, as an abstract may quote another format.
_SIGNATURES = {
    "json_files": r"\A\s*(?:\{\s*[\"}]|\[\s*[{\]])",
    "xml_files": r"\A\s*<[?!\w]",
    "bibtex": r"^[ \t]*@[ \t]*\w+\s*[{(]",
    "tagged": r"^(?:TY {1,2}- |PMID- |FN .*\nVR |PT [A-Z] *\n[A-Z]{2} |%0 )",
}
_SIGNATURE = re.compile("|".join(f"(?P<{name}>{mark})" for name, mark in _SIGNATURES.items()), re.M | re.I)
# Only for a file whose content does not tell.
_FORMAT_OF_SUFFIX = {
    ".bib": "bibtex",
    ".json": "json_files",
    ".jsonl": "json_files",
    ".csv": "sheets",
    ".tsv": "sheets",
}
_WRITING = re.compile(r"\\cite|\\begin\{document\}|\[-?@\w")


class UnknownFormatError(InputError):
    """The file is no kind of source, which inside a folder is no fault."""


def reader_for(source: Source) -> Reader:
    name = _format_of(source)
    package = "topicite.sources" if name in ("pdf", "writing") else "topicite.sources.readers"
    return import_module(f"{package}.{name}").read


def _format_of(source: Source) -> str:
    suffix = source.path.suffix.lower()
    if b"%PDF-" in source.data[:1024]:
        return "pdf"
    if source.data.startswith(b"PK\x03\x04") and b"word/document" in source.data:
        return "writing"
    if source.data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"SQLite format")):
        refuse_workbook(source.path)
        raise UnknownFormatError(
            f"{source.path}: archives, workbooks and databases are not read. "
            "Unpack it, or export it as BibTeX, RIS or CSV."
        )
    if suffix in WRITING_SUFFIXES:
        return "writing"
    opening = source.text[:_OPENING]
    if not opening.strip():
        raise InputError(f"{source.path}: the file is empty. Export it again.")
    if signature := _SIGNATURE.search(opening):
        return str(signature.lastgroup)
    if suffix in _FORMAT_OF_SUFFIX:
        return _FORMAT_OF_SUFFIX[suffix]
    return "writing" if _WRITING.search(opening) else "sheets"
