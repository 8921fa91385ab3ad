"""Recommendations for a terminal or a pipe."""

import textwrap
from collections.abc import Iterator

import click

from topicite.drafts import Draft
from topicite.prose import shortened
from topicite.recommend.results import DraftTopic, Recommendations, Suggestion
from topicite.reports import wording
from topicite.reports.escaping import printable
from topicite.sources.linking.keys import citation_key


def recommendations_text(recommendations: Recommendations, width: int = 80, colour: bool = False) -> str:
    text = "\n".join(_lines(recommendations, width)) + "\n"
    return text if colour else click.unstyle(text)


def _lines(recommendations: Recommendations, width: int) -> Iterator[str]:
    draft = recommendations.draft
    yield click.style(_wrapped("", draft.title or draft.name, width), bold=True)
    yield _wrapped("", wording.overview(recommendations), width)
    if not recommendations.suggestions:
        return
    for topic in wording.topics_shown(recommendations):
        yield ""
        yield click.style(_wrapped("Topic: ", f"{topic.name} ({wording.coverage(topic)})", width), bold=True)
        yield click.style("-" * width, dim=True)
        if topic.cited:
            yield _wrapped("Already cited: ", ", ".join(map(citation_key, topic.cited)), width)
        for number, suggestion in enumerate(topic.suggestions):
            if number or topic.cited:
                yield ""
            yield from _suggestion(suggestion, topic, draft, width)
    if others := wording.other_topics(recommendations):
        yield "\n" + _wrapped("No suggestion for: ", others, width)


def _suggestion(suggestion: Suggestion, topic: DraftTopic, draft: Draft, width: int) -> Iterator[str]:
    work, reason = suggestion.work, suggestion.reason
    key = click.style(printable(citation_key(work)), fg="cyan", bold=True)
    marks = [click.style(f"[{mark}]", fg="yellow") for mark in wording.marks(work, topic)]
    yield "  ".join([key, wording.confidence(suggestion), *marks])
    byline = wording.byline(work)
    yield _wrapped("  ", shortened(work.title) + (f" ({byline})" if byline else ""), width)
    yield f"  At:   {printable(draft.locate(suggestion.sentence))}"  # never wrapped: editors follow it
    yield _wrapped(" " * 8, f'"{shortened(suggestion.sentence.text)}"', width)
    yield _wrapped("  Why:  ", reason.summary, width)
    if reason.quote:
        yield click.style(_wrapped(" " * 8, f'"{shortened(reason.quote, 210)}"', width), dim=True)


def _wrapped(label: str, text: str, width: int) -> str:
    return textwrap.fill(
        printable(text),
        width,
        initial_indent=label,
        subsequent_indent=" " * len(label),
        break_on_hyphens=False,
    )
