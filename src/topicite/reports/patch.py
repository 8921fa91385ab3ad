"""A draft's files with citations added, and no other byte changed."""

import difflib
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeAlias

from topicite.corpus.work import Work
from topicite.drafts import Draft, Sentence
from topicite.errors import InputError
from topicite.recommend.results import Recommendations
from topicite.reports.citing import Habits
from topicite.reports.escaping import printable
from topicite.sources.bibtex_writer import to_bibtex
from topicite.sources.latex_symbols import as_commands

Choices: TypeAlias = Iterable[tuple[Sentence, Sequence[Work]]]
"""Sentences of a draft, each with the works to cite there."""

_OTHER_MARKUP = (".ipynb", ".json", ".html", ".htm", ".xml", ".rst", ".org", ".typ", ".lyx", ".adoc")
_LINE = re.compile(rb"[^\n]*\n|[^\n]+")


def suggested_choices(recommendations: Recommendations) -> list[tuple[Sentence, Sequence[Work]]]:
    return [(found.sentence, [found.work]) for found in recommendations.suggestions]


def patched_files(draft: Draft, choices: Choices) -> dict[str, bytes]:
    """The new content of each file that changes. Nothing is written."""
    check_patchable(draft)
    habits = Habits.of(draft)
    works_at: dict[Sentence, dict[str, Work]] = defaultdict(dict)
    for sentence, works in choices:
        cited = {key.casefold() for key in sentence.cites}
        works_at[sentence] |= {work.id: work for work in works if habits.key(work).casefold() not in cited}
    insertions = defaultdict(list)
    for sentence, new in works_at.items():
        if new:
            offset, text = habits.insertion(draft.files[sentence.file], sentence, list(new.values()))
            insertions[sentence.file].append((offset, printable(text)))
    return {
        name: _inserted(draft, name, sorted(insertions[name])) for name in draft.files if name in insertions
    }


def check_patchable(draft: Draft) -> None:
    if draft.format in ("word", "pdf"):
        cure = "--format docx, for a copy with comments" if draft.format == "word" else "its source file"
        raise InputError(f"{draft.name}: only plain text, Markdown and LaTeX can be patched. Use {cure}.")
    if draft.name.lower().endswith(_OTHER_MARKUP):
        raise InputError(
            f"{draft.name}: its markup is read as plain text, so a patch could break it. "
            "Convert it to Markdown, or add the citations by hand."
        )


def unified_diff(draft: Draft, choices: Choices) -> bytes:
    """For `git apply` or `patch -p1`, run in `patch_folder(draft)`."""
    folder = patch_folder(draft)
    lines: list[bytes] = []
    for name, patched in patched_files(draft, choices).items():
        path = Path(os.path.relpath(name, folder)).as_posix()
        lines += _diff_lines(os.fsencode(path), draft.originals[name].data, patched)
    return b"".join(lines)


def patch_folder(draft: Draft) -> Path:
    """The current folder if it holds the whole draft: neither program follows a path that leads out."""
    folders = [os.path.dirname(os.path.abspath(name)) for name in draft.files]  # noqa: PTH100, PTH120
    common = Path(os.path.commonpath(folders))
    return Path.cwd() if common.is_relative_to(Path.cwd()) else common


def missing_entries(draft: Draft, choices: Choices) -> list[Work]:
    """The chosen works that the draft's bibliographies do not define."""
    habits = Habits.of(draft)
    chosen = {work.id: work for _, works in choices for work in works}
    return [work for work in chosen.values() if habits.key(work) not in habits.listed_keys]


def entries_file(draft: Draft, works: Iterable[Work]) -> bytes:
    """BibTeX in UTF-8, or with commands for its letters if LaTeX would read it in an older encoding."""
    entries = to_bibtex(works)
    is_unicode = all(file.data.isascii() or "utf" in file.encoding for file in draft.originals.values())
    if draft.format == "latex" and not is_unicode:
        entries = as_commands(entries)
    return entries.encode(errors="replace")


def _inserted(draft: Draft, name: str, insertions: list[tuple[int, str]]) -> bytes:
    text, (data, encoding) = draft.files[name], draft.originals[name]
    if encoding == "utf_16":
        encoding = "utf_16_be" if data.startswith(b"\xfe\xff") else "utf_16_le"
    body = text.encode(encoding)
    if not data.endswith(body):
        raise InputError(f"{name}: cannot be patched byte for byte. Save it as UTF-8.")
    pieces, done = [], 0
    for offset, citation in insertions:
        pieces += [text[done:offset], citation]
        done = offset
    try:
        byte_order_mark = data.removesuffix(body)
        return byte_order_mark + "".join([*pieces, text[done:]]).encode(encoding)
    except UnicodeEncodeError as error:
        character = error.object[error.start]
        raise InputError(
            f"{name}: its encoding lacks the {character!r} of a citation. Save it as UTF-8."
        ) from error


def _diff_lines(path: bytes, old: bytes, new: bytes) -> Iterator[bytes]:
    path += b"\t" * (b" " in path)  # without the tab, `patch` stops at the first space
    lines = _LINE.findall(old), _LINE.findall(new)
    for line in difflib.diff_bytes(difflib.unified_diff, *lines, b"a/" + path, b"b/" + path):
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
