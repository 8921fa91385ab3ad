"""`topicite recommend`."""

import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from topicite.cli import options
from topicite.cli.console import say
from topicite.cli.opening import library_for
from topicite.errors import InputError
from topicite.recommend import MODELS
from topicite.reports.escaping import printable
from topicite.reports.formats import FORMAT_OF_SUFFIX, FORMATS, render

if TYPE_CHECKING:
    from topicite.drafts import Draft
    from topicite.recommend.results import Recommendations


@click.command("recommend")
@click.argument("draft_path", metavar="DRAFT", type=click.Path(path_type=Path, allow_dash=True))
@options.library
@click.option("--model", type=click.Choice(MODELS), default="best", help="What ranks the works.")
@click.option("--top", type=click.IntRange(1), metavar="N", help="Suggest at most this many works.")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="diff is a patch that inserts the citations; docx is a commented copy of a Word draft.  "
    "[default: by the suffix of --output, else text]",
)
@click.option("-o", "--output", type=options.PATH, metavar="FILE", help="Write here, not to standard output.")
@click.option(
    "--entries",
    type=options.PATH,
    metavar="FILE.bib",
    help="Also write the suggested works that the draft's bibliography lacks, to add to it.",
)
@options.seed
@options.language
def command(
    draft_path: Path,
    library_paths: tuple[Path, ...],
    model: str,
    top: int | None,
    output_format: str | None,
    output: Path | None,
    entries: Path | None,
    seed: int,
    language: str,
) -> None:
    """Suggest the references that a draft needs, and where.

    DRAFT is LaTeX, Markdown, Quarto, Word, PDF or plain text; - is standard input. A draft that names its
    bibliography, or has Zotero, Mendeley or EndNote citations, needs no --library.
    """
    from topicite.files.writing import replacing
    from topicite.sources import source_files

    output_format = output_format or FORMAT_OF_SUFFIX.get(output.suffix.lower() if output else "", "text")
    draft = _read(draft_path)
    _check_format(draft, output_format, output)
    if output and entries and output.resolve() == entries.resolve():
        raise click.UsageError("--output and --entries name the same file. Give each its own.")
    outputs = [path for path in (output, entries) if path]
    _check_outputs(outputs, [*map(Path, draft.files), *draft.bibliographies, *source_files(library_paths)])
    library = library_for(draft, library_paths, language, seed)
    _check_outputs(outputs, library.source_files)  # only now known, if it was built earlier
    recommendations = library.recommend(draft, model=model, top=top)
    if output:
        with replacing(output) as file:
            file.write(render(recommendations, output_format))
        say(f"Wrote {output}")
    elif output_format == "text":
        show(recommendations)
    else:
        click.echo(render(recommendations, output_format), nl=False)
    for note in _notes(recommendations, output_format):
        say(printable(note))
    if entries or output_format == "diff":
        _supply_entries(recommendations, entries)


def show(recommendations: "Recommendations") -> None:
    from topicite.reports.text import recommendations_text

    width = min(max(shutil.get_terminal_size().columns, 40), 100) if sys.stdout.isatty() else 80
    click.echo(recommendations_text(recommendations, width, colour=True), nl=False)


def _read(path: Path) -> "Draft":
    from topicite.drafts import parse_draft, read_draft
    from topicite.drafts.limits import MAX_DRAFT_BYTES

    if path.suffix.lower() in (".bib", ".ris", ".jsonl", ".csv"):
        raise click.UsageError(
            f"{path} is a source, not a draft. Name the draft first, and this after --library."
        )
    if str(path) == "-":
        draft = parse_draft(sys.stdin.buffer.read(MAX_DRAFT_BYTES + 1), "stdin")
    else:
        draft = read_draft(path)
    for warning in draft.warnings:
        say(f"Warning: {printable(warning)}")
    if not draft.sentences:
        raise InputError(f"{draft.name}: no sentences found. Give a draft with some prose in it.")
    return draft


def _check_outputs(outputs: list[Path], inputs: list[Path]) -> None:
    from topicite import storage
    from topicite.files.writing import refuse_to_overwrite

    for path in outputs:
        refuse_to_overwrite(path, inputs)
        if storage.is_saved(path):
            raise InputError(f"{path}: holds a library or a model. Write to another place.")


def _check_format(draft: "Draft", output_format: str, output: Path | None) -> None:
    if output_format == "diff" and draft.format in ("word", "pdf"):
        raise click.UsageError(
            "--format diff needs a text, Markdown or LaTeX draft. For Word, use --format docx."
        )
    if output_format == "docx" and draft.format != "word":
        raise click.UsageError("--format docx needs a Word draft. For other drafts, use --format diff.")
    if output_format == "docx" and not output and sys.stdout.isatty():
        raise click.UsageError("--format docx needs a file to write: add -o commented.docx.")


def _notes(recommendations: "Recommendations", output_format: str) -> list[str]:
    """What the output itself has no room to say."""
    from topicite.reports.patch import patch_folder
    from topicite.reports.wording import NOTHING_FITS

    draft, suggestions = recommendations.draft, recommendations.suggestions
    notes = [f"Warning: {warning}" for warning in recommendations.warnings if warning not in draft.warnings]
    if output_format in ("bibtex", "diff", "docx") and not suggestions:
        notes.append(NOTHING_FITS)
    elif output_format == "diff" and (folder := patch_folder(draft)) != Path.cwd():
        notes.append(f"Apply the patch in {folder}.")
    return notes


def _supply_entries(recommendations: "Recommendations", path: Path | None) -> None:
    """In the same run as the patch: once that is applied, other works are suggested."""
    from topicite.files.writing import replacing
    from topicite.reports.patch import entries_file, missing_entries, suggested_choices

    draft = recommendations.draft
    missing = missing_entries(draft, suggested_choices(recommendations))
    if path:
        with replacing(path) as file:
            file.write(entries_file(draft, missing))
    names = ", ".join(each.name for each in draft.bibliographies) or "The draft's bibliography"
    if missing:
        cure = (
            f"Add the entries in {path}"
            if path
            else "Before you apply the patch, rerun with --entries new.bib"
        )
        say(printable(f"{names} still lacks: {', '.join(work.id for work in missing)}. {cure}."))
    elif path:
        say(printable(f"{names} lacks no entry, so {path} is empty."))
