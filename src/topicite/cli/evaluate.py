"""`topicite evaluate`."""

import json
from pathlib import Path

import click

from topicite.cli import options
from topicite.cli.console import say
from topicite.cli.opening import library_for, open_library
from topicite.recommend import MODELS


@click.command("evaluate")
@options.library
@click.option(
    "--draft", "draft_path", type=options.PATH, help="Hide this draft's citations, not the latest papers'."
)
@click.option(
    "--model", "models", type=click.Choice(MODELS), multiple=True, help="Only this model; may be repeated."
)
@click.option(
    "--share",
    type=click.FloatRange(0, 0.5, min_open=True),
    default=0.1,
    help="Of the papers to hide, up to 500.",
)
@click.option("--format", "output_format", type=click.Choice(["text", "json"]), default="text")
@click.option(
    "--trec",
    "trec_folder",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="FOLDER",
    help="Also write TREC run and qrels files.",
)
@options.seed
@options.language
def command(
    library_paths: tuple[Path, ...],
    draft_path: Path | None,
    models: tuple[str, ...],
    share: float,
    output_format: str,
    trec_folder: Path | None,
    seed: int,
    language: str,
) -> None:
    """Hide real citations, and report how many each model finds again.

    Without --draft, the library's latest papers are hidden and every model is trained anew on the rest.
    """
    from topicite.drafts import read_draft
    from topicite.evaluation import runs, tasks
    from topicite.files.writing import replacing
    from topicite.reports import evaluation as report

    if draft_path:
        draft = read_draft(draft_path)
        library, papers = tasks.hide_own(library_for(draft, library_paths, language, seed), draft)
    else:
        library, papers = tasks.hide_latest(open_library(library_paths, language, seed), share)
    evaluation = runs.evaluate(library, papers, list(dict.fromkeys(models or MODELS)))
    if output_format == "json":
        click.echo(json.dumps(report.as_dict(evaluation), indent=2))
    else:
        click.echo(report.as_text(evaluation), nl=False)
    if trec_folder:
        for name, text in report.as_trec_files(evaluation).items():
            with replacing(trec_folder / name) as file:
                file.write(text.encode(errors="replace"))
        say(f"Wrote the TREC files to {trec_folder}")
