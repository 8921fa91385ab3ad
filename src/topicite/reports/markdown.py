"""Recommendations as a Markdown page, to keep or to send to a co-author."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from topicite.drafts import Draft
from topicite.recommend.results import DraftTopic, Recommendations, Suggestion
from topicite.reports import wording
from topicite.reports.escaping import printable
from topicite.sources.linking.keys import citation_key

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~$@#{}^]")


def recommendations_markdown(recommendations: Recommendations) -> str:
    return "\n\n".join(_blocks(recommendations)) + "\n"


def _blocks(recommendations: Recommendations) -> Iterator[str]:
    draft = recommendations.draft
    yield f"# Citations for {_text(draft.title or draft.name)}"
    yield wording.overview(recommendations)
    if not recommendations.suggestions:
        return
    for topic in wording.topics_shown(recommendations):
        yield f"## {_text(topic.name)} ({wording.coverage(topic)})"
        if topic.cited:
            yield "Already cited: " + ", ".join(_code(citation_key(work)) for work in topic.cited)
        for suggestion in topic.suggestions:
            yield "\n".join(_item(suggestion, topic, draft))
    if others := wording.other_topics(recommendations):
        yield f"No suggestion for: {_text(others)}."


def _item(suggestion: Suggestion, topic: DraftTopic, draft: Draft) -> Iterator[str]:
    work, reason = suggestion.work, suggestion.reason
    title = f"[{_text(work.title)}](https://doi.org/{quote(work.doi)})" if work.doi else _text(work.title)
    marks = [f"**{mark}**" for mark in wording.marks(work, topic)]
    facts = [title, _text(wording.byline(work)), wording.confidence(suggestion), *marks]
    yield f"- {_code(citation_key(work))} " + " · ".join(filter(None, facts))
    yield f"  - At {_code(draft.locate(suggestion.sentence))}: “{_text(suggestion.sentence.text)}”"
    yield f"  - Why: {_text(reason.summary)}" + (f" — “{_text(reason.quote)}”" if reason.quote else "")


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))


def _code(text: str) -> str:
    return "`" + printable(text).replace("`", "'") + "`"
