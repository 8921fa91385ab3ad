"""Telling a draft's format, and handing it to that format's reader."""

import re
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path, PurePath

from topicite.drafts.draft import Draft, Original
from topicite.drafts.includes import Disk, Includes, Uploads
from topicite.drafts.limits import MAX_DRAFT_BYTES
from topicite.errors import InputError
from topicite.files.reading import read_bytes

FORMATS = ("text", "markdown", "latex", "word", "pdf")
"""Each is a module of this package whose `read` fills in a draft."""

_FORMAT_OF_SUFFIX = {
    **dict.fromkeys([".tex", ".ltx", ".latex", ".rnw", ".rtex"], "latex"),
    **dict.fromkeys([".md", ".markdown", ".mdown", ".qmd", ".rmd"], "markdown"),
    ".docx": "word",
    ".pdf": "pdf",
}
_OTHER_WORD_PROCESSORS = (b"\xd0\xcf\x11\xe0", b"{\\rtf")
_LATEX = re.compile(r"\\(?:documentclass|begin\{|input\{|(?:sub)*section\*?\{|[a-z]*cite[a-z]*[\[{])")
_OPENS_AS_LATEX = re.compile(r"(?:\s|%.*)*+\\(?:documentclass|chapter|section)")
_MARKDOWN = re.compile(r"\A---\s|^#{1,6} \w|^```(?:\{|\w*\s*$)|\[-?@\w", re.MULTILINE)


def read_draft(path: str | Path, draft_format: str | None = None) -> Draft:
    """Read a draft from disk, with the files that it includes and the bibliographies that it names."""
    path = Path(path)
    return _read(read_bytes(path, MAX_DRAFT_BYTES), path.as_posix(), draft_format, Disk())


def parse_draft(
    data: bytes | str,
    name: str = "draft",
    format: str | None = None,  # noqa: A002
    files: Mapping[str, bytes] | None = None,
) -> Draft:
    """Read a draft that is in memory. It can include only `files`: the disk is never touched."""
    return _read(data, name, format, Uploads(files or {}))


def _read(content: bytes | str, name: str, draft_format: str | None, folder: Disk | Uploads) -> Draft:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    if draft_format not in (None, *FORMATS):
        raise InputError(f"Unknown draft format {draft_format!r}. Choose from: {', '.join(FORMATS)}.")
    if len(data) > MAX_DRAFT_BYTES:
        raise InputError(f"{name}: larger than the limit of {MAX_DRAFT_BYTES // 2**20} MiB. Split the file.")
    draft = Draft(name, draft_format or _declared_format(data, name), [])
    includes = Includes(draft, folder)
    if draft.format in ("word", "pdf"):
        draft.originals[name] = Original(data)
    else:
        text = includes.add(name, data, "utf_8" if isinstance(content, str) else None)
        draft.format = draft.format or _format_of_text(text)
    import_module(f"topicite.drafts.{draft.format}").read(draft, includes)
    return draft


def _declared_format(data: bytes, name: str) -> str:
    if data.startswith(_OTHER_WORD_PROCESSORS):
        raise InputError(f"{name}: an older or password-protected Word file. Save it as a plain .docx.")
    if data.startswith(b"PK\x03\x04"):
        return "word"
    if data.startswith(b"%PDF-"):
        return "pdf"
    return _FORMAT_OF_SUFFIX.get(PurePath(name).suffix.lower(), "")


def _format_of_text(text: str) -> str:
    if _MARKDOWN.search(text) and not _OPENS_AS_LATEX.match(text):
        return "markdown"
    return "latex" if _LATEX.search(text) else "text"
