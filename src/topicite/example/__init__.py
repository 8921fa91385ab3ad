"""A small library and a draft to try topicite on. The papers are real; all prose is model-written."""

from pathlib import Path

FOLDER = Path(__file__).parent
DRAFT = FOLDER / "draft.md"
SOURCES = (FOLDER / "references.bib", FOLDER / "notes")


def files() -> list[Path]:
    return sorted(path for path in FOLDER.rglob("*") if path.suffix in (".bib", ".md"))
