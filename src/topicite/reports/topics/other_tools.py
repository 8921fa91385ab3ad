"""The files that MALLET writes, and the input of pyLDAvis."""

import json
from collections.abc import Iterator

import numpy as np

from topicite.topics.topic_model import TopicModel


def mallet_state(model: TopicModel) -> Iterator[str]:
    """Each token's topic. Positions follow the vocabulary's order, since counts forget the text's."""
    fit, words = model.estimator, list(map(_one_field, model.words))
    yield "#doc source pos typeindex type topic"
    yield f"#alpha : {' '.join(map(str, fit.doc_topic_prior_.tolist()))} "
    yield f"#beta : {float(fit.topic_word_prior_)}"
    tokens = fit.assignments_
    ends = np.cumsum(model.mixtures.known_words)[:-1]
    documents = zip(
        model.document_names, np.split(tokens.words, ends), np.split(tokens.topics, ends), strict=True
    )
    for row, (name, columns, topics) in enumerate(documents):
        source = _one_field(name)
        for position, (column, topic) in enumerate(zip(columns.tolist(), topics.tolist(), strict=True)):
            yield f"{row} {source} {position} {column} {words[column]} {topic}"


def mallet_doc_topics(model: TopicModel) -> Iterator[str]:
    """The dense layout of MALLET 2.0.8 and later: row, name, and a share for each topic."""
    for row, (name, shares) in enumerate(zip(model.document_names, model.mixtures.shares, strict=True)):
        yield "\t".join([str(row), _one_field(name), *map(str, shares.tolist())])


def pyldavis_json(model: TopicModel) -> Iterator[str]:
    """The arguments of `pyLDAvis.prepare`, set to keep the topics' numbers."""
    arguments = {
        "topic_term_dists": model.topic_word.tolist(),
        "doc_topic_dists": model.mixtures.shares.tolist(),
        "doc_lengths": model.mixtures.known_words.tolist(),
        "vocab": model.words,
        "term_frequency": model.counts.sum(axis=0).tolist(),
        "sort_topics": False,
        "start_index": 0,
    }
    yield json.dumps(arguments)


def _one_field(text: str) -> str:
    return "_".join(text.split()) or "NA"
