"""Recommendations as plain data, for programs."""

from typing import Any

from topicite.corpus.work import Work
from topicite.drafts import Draft, Sentence
from topicite.recommend.results import DraftTopic, Recommendations, Suggestion
from topicite.sources.linking.keys import citation_key


def recommendations_dict(recommendations: Recommendations) -> dict[str, Any]:
    """What `--format json` prints. A sentence's `index` is its position in `Draft.sentences`."""
    draft = recommendations.draft
    index_of = {sentence: index for index, sentence in enumerate(draft.sentences)}

    def sentence_of(sentence: Sentence) -> dict[str, Any]:
        return {"index": index_of.get(sentence)} | _sentence(sentence, draft)

    def topic_of(topic: DraftTopic) -> dict[str, Any]:
        placed = [
            suggestion_dict(found) | {"sentence": sentence_of(found.sentence)} for found in topic.suggestions
        ]
        return _topic(topic) | {"suggestions": placed}

    return {
        "draft": {
            "name": draft.name,
            "format": draft.format,
            "title": draft.title,
            "sentences": len(draft.sentences),
            "cites": draft.cites,
        },
        "model": recommendations.model,
        "topics": list(map(topic_of, recommendations.topics)),
        "places": [
            {
                "sentence": sentence_of(place.sentence),
                "suggestions": list(map(suggestion_dict, place.suggestions)),
            }
            for place in recommendations.places
        ],
        "warnings": all_warnings(recommendations),
    }


def all_warnings(recommendations: Recommendations) -> list[str]:
    return list(dict.fromkeys(recommendations.draft.warnings + recommendations.warnings))


def work_dict(work: Work) -> dict[str, Any]:
    return {
        "id": work.id,
        "key": citation_key(work),
        "title": work.title,
        "authors": work.authors,
        "year": work.year,
        "venue": work.venue,
        "doi": work.doi,
        "in_library": work.in_library,
        "retracted": work.retracted,
    }


def _topic(topic: DraftTopic) -> dict[str, Any]:
    return {
        "number": int(topic.number),
        "name": topic.name,
        "words": topic.words,
        "share": _rounded(topic.share),
        "undercited": bool(topic.undercited),
        "cited": list(map(work_dict, topic.cited)),
    }


def suggestion_dict(suggestion: Suggestion) -> dict[str, Any]:
    reason, probability = suggestion.reason, suggestion.probability
    return work_dict(suggestion.work) | {
        "score": _rounded(suggestion.score),
        "probability": None if probability is None else _rounded(probability),
        "reason": {
            "kind": reason.kind,
            "summary": reason.summary,
            "quote": reason.quote,
            "works": list(reason.works),
        },
    }


def _sentence(sentence: Sentence, draft: Draft) -> dict[str, Any]:
    return {
        "text": sentence.text,
        "location": draft.locate(sentence),
        "file": sentence.file,
        "line": sentence.line,
        "start": sentence.start,
        "end": sentence.end,
        "section": sentence.section,
        "cites": list(sentence.cites),
    }


def _rounded(number: float) -> float:
    return float(f"{number:.6g}")
