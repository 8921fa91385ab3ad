"""PDFs that a reference manager has attached to a record."""

import re
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from topicite.sources.record import Record

_DESCRIBED_PATH = re.compile(r"(?:[^:]*:)??((?:\b[A-Za-z]:[/\\])?[^:]+\.pdf)(?::[\w/ ]*)?", re.IGNORECASE)
_LONGEST_ATTACHMENT = 1000


def pdf_paths(field: str) -> list[str]:
    """The paths in a `file` field. Zotero, JabRef and Mendeley write "description:path:type;..."."""
    if ".pdf" not in field.lower():
        return []
    field = re.sub(r"\{?\\([_&%#:])\}?", r"\1", field.replace("$\\backslash$", "")).replace("\\\\", "\\")
    paths = []
    for attachment in map(str.strip, re.split(r"[;\n]", field)):
        if attachment.startswith("file://"):
            attachment = re.sub(r"^/(?=[A-Za-z]:)", "", unquote(attachment.removeprefix("file://")))
        if "://" not in attachment and (match := _DESCRIBED_PATH.fullmatch(attachment[:_LONGEST_ATTACHMENT])):
            paths.append(match[1])
    return paths


def places_to_look(spelling: str, folder: Path) -> list[Path]:
    """Where a path may lead: as written, from the root (Mendeley drops the slash), or beside the source."""
    written = PureWindowsPath(spelling)
    if written.drive.startswith("\\\\"):  # Opening a network share would be a use of the network.
        return [folder / written.name]
    path = Path(written.as_posix())
    return list(dict.fromkeys([folder / path, Path(folder.absolute().anchor) / path, folder / written.name]))


def enrich(record: Record, paper: Record) -> None:
    """Give an entry the text and the links of its PDF. What the user typed stays."""
    work, found = record.work, paper.work
    work.title = work.title or found.title
    work.abstract = work.abstract or found.abstract
    work.text = found.text
    work.contexts = found.contexts
    record.cited = {f"listed {label}": cited for label, cited in record.cited.items()}
    work.references = [*record.cited, *found.references]
    record.cited |= paper.cited
