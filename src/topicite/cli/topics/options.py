"""Options that the `topics` commands share. Each is named as the Python parameter that it sets."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from topicite.cli import options
from topicite.cli.console import say
from topicite.cli.flags import flags_of
from topicite.corpus.reading import INPUT_FORMATS, Reading
from topicite.topics import catalog
from topicite.topics.choices import PRIOR_RULES, RESPONSES, SAMPLERS, SCHEDULES

if TYPE_CHECKING:
    from topicite.corpus.collection import Collection
    from topicite.corpus.counting import Counting

COUNT = click.IntRange(min=1)
POSITIVE = click.FloatRange(min=0, min_open=True)


def choice(*values: str) -> "click.Choice[str]":
    return click.Choice(values, case_sensitive=False)


def together(*decorators: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def decorate(function: Any) -> Any:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


saved_model = click.argument("model_path", metavar="MODEL", type=options.PATH)
sources = click.argument("sources", metavar="SOURCE...", nargs=-1, type=options.PATH)
output = click.option("-o", "--output", type=options.PATH, help="Write to this file, not to standard output.")
model = click.option(
    "--model",
    type=choice(*catalog.MODELS),
    default="lda",
    help="; ".join(f"{name}: {entry.about}" for name, entry in catalog.MODELS.items()) + ".",
)
topics = click.option(
    "-k",
    "--topics",
    "n_components",
    type=COUNT,
    metavar="N",
    help="Number of topics (10; structure 2; mixture inferred).",
)
seed = click.option(
    "--seed", "random_state", type=click.IntRange(0, 2**32 - 1), help="Seed of all randomness (0)."
)
priors = together(
    click.option(
        "--alpha", "doc_topic_prior", type=POSITIVE, help="Prior weight of each topic in a document."
    ),
    click.option("--eta", "topic_word_prior", type=POSITIVE, help="Prior weight of each word in a topic."),
)
reading = together(
    click.option("--input-format", type=choice(*INPUT_FORMATS), help="By default, told from the source."),
    click.option(
        "--column", "text_columns", multiple=True, metavar="NAME", help="Column with the text; repeatable."
    ),
    click.option("--id-column", metavar="NAME", help="Column with each document's name."),
    click.option("--vocabulary", type=options.PATH, help="Words of an LDA-C or UCI file, one a line."),
    click.option(
        "--loci", "n_loci", type=COUNT, metavar="N", help="Of a STRUCTURE file, if it does not tell."
    ),
    click.option("--missing", metavar="CODE", help="How that file writes a missing allele, besides -9."),
)
counting = together(
    options.language,
    click.option("--stem/--no-stem", default=True, help="Count the forms of a word as one."),
    click.option("--stop-words", type=options.PATH, help="File of more words to leave out."),
    click.option("--min-documents", type=COUNT, metavar="N", help="Leave out rarer words (1 to 5, by size)."),
    click.option(
        "--max-share",
        type=click.FloatRange(0, 1, min_open=True),
        default=1.0,
        help="Leave out words that are in a larger share of the documents.",
    ),
    click.option("--max-words", type=COUNT, metavar="N", help="Keep only the commonest words."),
)
sampling = together(
    click.option(
        "--sweeps", "max_iter", type=COUNT, metavar="N", help="By default, until the chain levels off."
    ),
    click.option("--sampler", type=choice(*SAMPLERS), help="Which Gibbs sampler (collapsed)."),
    click.option(
        "--schedule", type=choice(*SCHEDULES), help="Exact updates, or slightly delayed ones (fast)."
    ),
    priors,
    click.option(
        "--learn-priors",
        type=choice(*PRIOR_RULES, "none"),
        help="How to learn α and η (lda: minka; none if --alpha or --eta is given).",
    ),
    click.option(
        "--burn-in", type=click.IntRange(min=0), metavar="N", help="Average the samples after N sweeps."
    ),
    click.option("--thin", type=COUNT, metavar="N", help="Sweeps between those samples (10)."),
    click.option(
        "--chains", "n_chains", type=COUNT, metavar="N", help="Run several, to check that they agree."
    ),
    click.option(
        "--threads", "n_jobs", type=COUNT, metavar="N", help="All cores by default; results are the same."
    ),
    seed,
)
generative = together(
    click.option("--response", type=choice(*RESPONSES), help="slda: a number, or one of two classes."),
    click.option("--concentration", type=POSITIVE, help="hdp, mixture: how readily a topic is opened."),
    click.option("--admixture/--no-admixture", default=None, help="structure: allow mixed ancestry (yes)."),
)
learning = together(
    click.option("--target", metavar="COLUMN", help="labeled, slda: the column of tags or responses."),
    click.option(
        "--latent", "n_latent", type=click.IntRange(min=0), metavar="N", help="labeled: untagged topics (0)."
    ),
    click.option(
        "--min-tagged",
        "min_label_count",
        type=COUNT,
        metavar="N",
        help="labeled: leave out rarer tags (1 to 5).",
    ),
    click.option(
        "--response-weight", type=COUNT, metavar="N", help="slda: times that a response counts (10)."
    ),
    click.option(
        "--assortative/--no-assortative", default=None, help="mmsb: expect links to stay in a block (yes)."
    ),
    click.option(
        "--initial-topics", "initial_components", type=COUNT, metavar="N", help="hdp: to start from."
    ),
    generative,
)


def output_format(formats: tuple[str, ...]) -> Callable[[Any], Any]:
    return click.option(
        "--format", "format_", type=choice(*formats), help="[default: by the suffix of --output, else text]"
    )


def take_collection(sources: tuple[Path, ...], model: str, given: dict[str, Any]) -> "Collection":
    """Read the sources, and take the `reading` options out of `given`."""
    from topicite import storage
    from topicite.reports.escaping import printable

    if not sources:
        raise click.UsageError("Missing argument 'SOURCE...': a folder of texts, or a file of documents.")
    reading = Reading(*(given.pop(name) for name in Reading._fields))
    if len(sources) == 1 and storage.is_saved(sources[0]):
        collection = _collection_of_library(sources[0], model, reading)
    else:
        collection = catalog.part(model, "reader")(sources, reading)
    for note in collection.notes:
        say(printable(note))
    return collection


def _collection_of_library(path: Path, model: str, reading: Reading) -> "Collection":
    from topicite.recommend.library import Library
    from topicite.sources.collections import graphs, tables

    works = list(Library.load(path).works)
    return (
        graphs.citation_graph(works, str(path))
        if model == "mmsb"
        else tables.of_works(works, str(path), reading)
    )


def take_counting(given: dict[str, Any]) -> "Counting":
    """Take the `counting` options out of `given`."""
    from topicite.corpus.counting import Counting
    from topicite.files.reading import read_text

    values = {name: given.pop(name) for name in inspect.signature(Counting).parameters}
    values["stop_words"] = read_text(values["stop_words"]).split() if values["stop_words"] else ()
    return Counting(**values)


def settings_for(model: str, role: str, given: dict[str, Any]) -> dict[str, Any]:
    """The options that were given, as arguments of the model's estimator or simulator."""
    accepted = inspect.signature(catalog.part(model, role)).parameters
    settings = {name: value for name, value in given.items() if value is not None}
    if unknown := flags_of(settings.keys() - accepted.keys()):
        raise click.UsageError(f"{unknown} does not apply to --model {model}.")
    if "learn_priors" in accepted:
        chosen_by_hand = settings.keys() & catalog.MODELS[model].learned
        if settings.get("learn_priors", "none" if chosen_by_hand else None) == "none":
            settings["learn_priors"] = None
    return settings
