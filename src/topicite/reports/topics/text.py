"""Topic models for the terminal."""

from collections.abc import Iterator
from textwrap import fill

import numpy as np

from topicite.reports.escaping import printable
from topicite.topics.choose import PERPLEXITY_SLACK, Trial, suggested
from topicite.topics.topic_model import Mixtures, Topic, TopicModel

_WIDTH = 100
_INDENT = " " * 5
_SCORE_NAMES = {"npmi": "NPMI", "umass": "UMass"}
_TOPICS_OF_A_DOCUMENT = 3
_LEAST_SHARE = 0.05
_MOST_R_HAT = 1.1


def topics_brief(model: TopicModel, n_words: int = 10) -> Iterator[str]:
    """A line a topic."""
    yield from overview(model)
    yield ""
    yield "Topic   Share  Words"
    for topic in model.topics(n_words, n_documents=0):
        yield f"{topic.number:5}  {topic.share:6.1%}  {printable(' '.join(topic.words))}"


def topics_text(model: TopicModel, topics: list[Topic]) -> Iterator[str]:
    yield from overview(model)
    for topic in topics:
        scores = [f"{_SCORE_NAMES.get(name, name)} {value:.2f}" for name, value in topic.scores.items()]
        yield ""
        yield f"{topic.number:3}  {printable(topic.name)}  ({topic.share:.1%}; {', '.join(scores)})"
        yield fill(
            printable(" ".join(topic.words)), _WIDTH, initial_indent=_INDENT, subsequent_indent=_INDENT
        )
        for row in topic.documents:
            share = model.mixtures.shares[row, topic.number]
            name = printable(model.document_names[row])
            line = f"{_INDENT}{share:4.0%}  {name}  {printable(model.snippets[row])}".rstrip()
            width = max(_WIDTH, len(name) + 20)
            yield line if len(line) <= width else line[: width - 1] + "…"


def overview(model: TopicModel) -> Iterator[str]:
    """What was fitted, and whether the chain can be trusted."""
    lengths = model.mixtures.known_words
    size = f"{len(model.topic_word):,} topics over {len(model.words):,} words"
    if not len(lengths):
        yield f"{size}."
        return
    empty = np.count_nonzero(lengths == 0)
    without_words = f" ({empty:,} with no counted word)" if empty else ""
    yield f"{size}, from {lengths.sum():,} tokens in {len(lengths):,} documents{without_words}."
    yield from convergence(model)


def convergence(model: TopicModel) -> Iterator[str]:
    fit = model.estimator
    verdict = "has levelled off" if fit.converged_ else "has not levelled off yet"
    per_token = fit.trace_.log_joint[-1] / model.counts.sum()
    yield f"After {fit.n_iter_:,} sweeps the log joint, {per_token:.3f} a token, {verdict}."
    if fit.acceptance_rate_ is not None:
        yield f"The Metropolis-Hastings step on α accepted {fit.acceptance_rate_:.0%} of its proposals."
    if (chains := fit.diagnostics_) is not None:
        yield f"Chains: R-hat {chains.r_hat:.2f}, {chains.effective_samples:,.0f} effective samples."
        if chains.r_hat > _MOST_R_HAT:
            yield "They have settled on different topics: rely on those whose stability is near 1."
    elif fit.n_chains > 1:
        yield "The chains are too short to be compared."


def mixtures_text(mixtures: Mixtures, topic_names: list[str]) -> Iterator[str]:
    width = min(max(map(len, mixtures.names), default=0), _WIDTH // 3)
    for name, shares, known in zip(*mixtures, strict=True):
        first, *others = np.argsort(-shares, kind="stable")[:_TOPICS_OF_A_DOCUMENT]
        shown = [first, *(number for number in others if shares[number] >= _LEAST_SHARE)]
        found = "; ".join(f"{shares[number]:.0%} topic {number} ({topic_names[number]})" for number in shown)
        yield f"{printable(name):{width}}  {printable(found) if known else 'no known words'}"


def trials_text(trials: list[Trial]) -> Iterator[str]:
    yield "Topics  Perplexity    NPMI   UMass  Exclusivity  Sweeps"
    for trial in trials:
        yield "{:6}  {:10,.1f}  {:6.3f}  {:6.2f}  {:11.2f}  {:6,}".format(*trial)
    choice = suggested(trials)
    yield ""
    slack = f"{PERPLEXITY_SLACK:.0%}"
    yield f"Suggested: {choice.topics} topics, the fewest within {slack} of the best perplexity."
    if choice is trials[-1]:
        yield "That is the most that were tried, so more may predict better still."
    yield f"Most coherent by NPMI: {max(trials, key=lambda trial: trial.npmi).topics} topics."
