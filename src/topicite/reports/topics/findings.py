"""What the terminal says of each kind of model, besides its topics."""

from collections.abc import Iterator

import numpy as np

from topicite.prose import counted
from topicite.reports.topics.responses import response_text
from topicite.topics.topic_model import Topic, TopicModel
from topicite.topics.uses.ancestry import Ancestry

_MOST_SAMPLES = 100


def size(model: TopicModel) -> str:
    lengths, n_topics = model.mixtures.known_words, len(model.topic_word)
    if model.model == "mmsb":
        found = f"{counted(n_topics, 'block')}, from {counted(lengths.sum() // 2, 'link')} among"
        document, evidence = "node", "link"
    elif model.model == "structure":
        found = f"{counted(n_topics, 'population')}, from {counted(len(model.words), 'allele')} in"
        document, evidence = "individual", "allele"
    else:
        topics = counted(n_topics, "cluster" if model.model == "mixture" else "topic")
        found = f"{topics} over {counted(len(model.words), 'word')}"
        if not len(lengths):
            return f"{found}."
        found += f", from {counted(lengths.sum(), 'token')} in"
        document, evidence = "document", "counted word"
    empty = np.count_nonzero(lengths == 0)
    return f"{found} {counted(len(lengths), document)}{f' ({empty:,} with no {evidence})' if empty else ''}."


def remarks(model: TopicModel) -> Iterator[str]:
    fit = model.estimator
    if model.model == "labeled":
        yield f"{counted(len(fit.labels_), 'tag')}; {counted(len(fit.untagged_), 'document')} with none."
    elif model.model == "slda" and fit.classes_ is None:
        yield "A topic's coefficient is the response predicted for a document that is all about it."
    elif model.model == "slda":
        against, favoured = fit.classes_.tolist()
        yield f"A topic's positive coefficient speaks for {favoured!r}, and a negative one for {against!r}."
    elif model.model == "hdp":
        yield (
            f"The largest {fit.n_major_components_:,} topics hold 99% of the tokens. "
            f"The concentrations are α = {fit.doc_concentration_:.3g} and γ = {fit.concentration_:.3g}."
        )
    elif isinstance(model, Ancestry):
        yield from _ancestry_table(model)


def highlight(model: TopicModel, topics: list[Topic]) -> tuple[str, list[str]]:
    """The one column that a line about a topic should have besides its words."""
    fit = model.estimator
    match model.model:
        case "labeled":
            return "Tag", [*fit.labels_, *[""] * (len(topics) - len(fit.labels_))]
        case "slda":
            return "Coefficient", [f"{response_text(value):>11}" for value in fit.coef_]
        case "mixture":
            return "Documents", [
                f"{n:9,}" for n in np.bincount(fit.labels_ + 1, minlength=len(topics) + 1)[1:]
            ]
        case "mmsb":
            return "Links inside", [f"{topic.scores['inside']:12.0%}" for topic in topics]
    return "", [""] * len(topics)


def _ancestry_table(model: Ancestry) -> Iterator[str]:
    samples = model.samples()
    width = max(len("Sample"), *(len(sample.name) for sample in samples))
    yield ""
    yield "Mean ancestry in each population:"
    yield f"{'Sample':{width}}  Individuals" + "".join(
        f"{number:8}" for number in range(len(model.topic_word))
    )
    for name, rows, ancestry in samples[:_MOST_SAMPLES]:
        yield f"{name or 'all':{width}}  {len(rows):11,}" + "".join(f"{share:8.1%}" for share in ancestry)
    if len(samples) > _MOST_SAMPLES:
        yield f"...and {len(samples) - _MOST_SAMPLES:,} more; `topics export` lists every individual."
