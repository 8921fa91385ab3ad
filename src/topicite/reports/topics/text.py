"""Topic models for the terminal."""

from collections.abc import Iterable, Iterator
from textwrap import fill

from topicite.reports.escaping import printable
from topicite.reports.topics.findings import highlight, remarks, size
from topicite.reports.topics.responses import response_text
from topicite.topics.choose import PERPLEXITY_SLACK, Trial, suggested
from topicite.topics.topic_model import Topic, TopicModel
from topicite.topics.uses.ancestry import Ancestry

_WIDTH = 100
_INDENT = " " * 5
_SCORE_NAMES = {"npmi": "NPMI", "umass": "UMass"}
_MOST_R_HAT = 1.1


def topics_brief(model: TopicModel, n_words: int = 10) -> Iterator[str]:
    """A line a topic."""
    yield from overview(model)
    if isinstance(model, Ancestry):
        return
    topics = model.topics(n_words, n_documents=0)
    heading, cells = highlight(model, topics)
    width = min(max(map(len, [heading, *cells])), _WIDTH // 3)
    yield ""
    yield f"Topic   Share  {heading:{width}}{'  ' * bool(width)}Words"
    for topic, cell in zip(topics, cells, strict=True):
        words = f"{cell:{width}}{'  ' * bool(width)}{' '.join(topic.words)}"
        yield f"{topic.number:5}  {topic.share:6.1%}  {printable(words)}"


def topics_text(model: TopicModel, topics: list[Topic]) -> Iterator[str]:
    yield from overview(model)
    for topic in topics:
        scores = [_score(name, value) for name, value in topic.scores.items()]
        documents = [
            (
                f"{model.mixtures.shares[row, topic.number]:4.0%}  {model.document_names[row]}",
                model.snippets[row],
            )
            for row in topic.documents
        ]
        heading = f"{topic.name}  ({topic.share:.1%}; {', '.join(scores)})"
        yield from topic_lines(topic.number, heading, topic.words, documents)


def _score(name: str, value: float) -> str:
    return (
        f"{_SCORE_NAMES.get(name, name)} {response_text(value) if name == 'coefficient' else f'{value:.2f}'}"
    )


def topic_lines(
    number: int, heading: str, words: Iterable[str], documents: list[tuple[str, str]]
) -> Iterator[str]:
    """Each document is its name, and a text that is cut to fit the line."""
    yield ""
    yield f"{number:3}  {printable(heading)}"
    yield fill(printable(" ".join(words)), _WIDTH, initial_indent=_INDENT, subsequent_indent=_INDENT)
    for name, text in documents:
        line, width = printable(f"{_INDENT}{name}  {text}").rstrip(), max(_WIDTH, len(name) + 20)
        yield line if len(line) <= width else line[: width - 1] + "…"


def overview(model: TopicModel) -> Iterator[str]:
    """What was fitted, and whether the chain can be trusted."""
    yield size(model)
    if model.estimator.n_iter_:
        yield from convergence(model)
    if model.document_names:
        yield from map(printable, remarks(model))


def convergence(model: TopicModel) -> Iterator[str]:
    fit = model.estimator
    if not len(fit.trace_.log_joint):
        yield f"After only {fit.n_iter_:,} sweeps, the log joint has not been traced yet."
        return
    verdict = "has levelled off" if fit.converged_ else "has not levelled off yet"
    per_token = fit.trace_.log_joint[-1] / model.n_tokens
    yield f"After {fit.n_iter_:,} sweeps the log joint, {per_token:.3f} a token, {verdict}."
    if fit.acceptance_rate_ is not None:
        yield f"The Metropolis-Hastings step on α accepted {fit.acceptance_rate_:.0%} of its proposals."
    if (chains := fit.diagnostics_) is not None:
        yield f"Chains: R-hat {chains.r_hat:.2f}, {chains.effective_samples:,.0f} effective samples."
        if chains.r_hat > _MOST_R_HAT:
            yield "They have settled on different topics: rely on those whose stability is near 1."
    elif fit.n_chains > 1:
        yield "The chains are too short to be compared."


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
