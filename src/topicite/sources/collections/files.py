"""Folders and lists of files, each file one document."""

import codecs
from pathlib import Path

from topicite import progress
from topicite.corpus.collection import Collection
from topicite.errors import InputError
from topicite.files.finding import files_under, required_files, suffix_of
from topicite.files.reading import decode, read_bytes
from topicite.prose import counted
from topicite.sources.collections.exports import opens_as_export
from topicite.sources.table import refuse_workbook

_DRAFTS = frozenset({".pdf", ".docx", ".tex", ".md", ".markdown", ".qmd", ".rmd"})
_PAGES = frozenset({".html", ".htm", ".xhtml"})
MARKED_UP = _DRAFTS | _PAGES | {".rtf"}
"""Each is one document, of which only the prose counts."""

_NOT_PROSE = frozenset({".csv", ".tsv", ".json", ".jsonl", ".bib", ".ris", ".svg", ".ini"})
_INLINE_TAGS = ("a", "b", "em", "i", "span", "strong", "sub", "sup", "u")
_LEFT_OUT_SHOWN = 3


def read_files(paths: list[Path]) -> Collection:
    """A file that cannot be read is left out, unless it is required."""
    required = required_files(paths)
    texts, names, labels, left_out = [], [], [], []
    found = [(path, file) for path in paths for file in (files_under(path) if path.is_dir() else [path])]
    for path, file in progress.track(found, "Reading files"):
        try:
            texts.append(_prose_of(file, is_named=file is path))
        except InputError as error:
            if file in required:
                raise
            left_out.append(str(error))
            continue
        name = file.relative_to(path) if len(paths) == 1 and file is not path else file
        names.append(name.as_posix())
        labels.append([name.parent.name] if name.parent.name else [])
    if left_out and not texts:
        raise InputError(f"{left_out[0]} No file there could be read as a document.")
    notes = [f"Read {counted(len(texts), 'file')}, one document each."]
    notes += [f"Left out {problem}" for problem in left_out[:_LEFT_OUT_SHOWN]]
    if len(left_out) > _LEFT_OUT_SHOWN:
        notes.append(f"Left out {counted(len(left_out) - _LEFT_OUT_SHOWN, 'more file')}.")
    return Collection(texts, names, {"labels": labels} if any(labels) else {}, notes)


def is_binary(data: bytes) -> bool:
    return b"\0\0" in data[:1024] and not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def _prose_of(file: Path, is_named: bool) -> str:
    not_prose = InputError(f"{file}: not a plain text. Name a table or a bibliography by itself.")
    if suffix_of(file) in _NOT_PROSE and not is_named:
        raise not_prose
    data = read_bytes(file)
    if data.startswith(rb"{\rtf"):
        raise InputError(f"{file}: RTF is not read. Save it as .docx or as plain text.")
    if suffix_of(file) in _DRAFTS:
        from topicite.drafts import parse_draft

        draft = parse_draft(data, file.as_posix().removesuffix(".gz"))
        return " ".join([draft.title, *(sentence.text for sentence in draft.sentences)])
    if is_binary(data):
        refuse_workbook(file)
        raise InputError(f"{file}: not a text file.")
    text = decode(data, file).text
    if suffix_of(file) in _PAGES:
        return _prose_of_page(text)
    if opens_as_export(text) and not is_named:
        raise not_prose
    return text


def _prose_of_page(html: str) -> str:
    from lxml import etree

    page = etree.fromstring(html.encode(), etree.HTMLParser(encoding="utf-8", remove_comments=True))
    if page is None:
        return ""
    etree.strip_elements(page, "script", "style", "nav", "svg", with_tail=False)
    etree.strip_tags(page, *_INLINE_TAGS)  # These may stand within a word.
    return " ".join(" ".join(map(str, page.itertext())).split())
