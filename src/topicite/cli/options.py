"""Options that several commands share."""

from pathlib import Path

import click

from topicite.corpus.stop_words import LANGUAGE_CODES

PATH = click.Path(path_type=Path)

seed = click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, help="Seed of all randomness.")
language = click.option(
    "--language",
    type=click.Choice(list(LANGUAGE_CODES), case_sensitive=False),
    default="english",
    metavar="NAME",
    help="Language of the stop words and the stemmer, or none.",
)
library = click.option(
    "--library",
    "library_paths",
    type=PATH,
    multiple=True,
    help="A built library or, repeated, sources such as refs.bib, which are built once and cached.",
)
