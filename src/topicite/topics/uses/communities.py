"""The communities of a citation graph, each described by the words of its works."""

from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from topicite.arrays import Floats, Ints, Sparse
from topicite.corpus.collection import Collection
from topicite.corpus.weighting import from_lists
from topicite.errors import InputError
from topicite.topics.dirichlet import posterior_mean
from topicite.topics.topic_model import Mixtures, TopicModel


class Communities(TopicModel):
    """Documents are nodes, whose column "references" names their targets. Only the links are modelled.

    `Mixtures.known_words` counts a node's links.
    """

    def _take_from(self, collection: Collection, settings: dict[str, Any]) -> None:
        links = links_among(collection)
        if loops := np.count_nonzero(links.diagonal()):
            self.notes.append(f"Left out {loops:,} link(s) from a node to itself.")
        self.fit_arguments = {"X": sparse.tril(links, -1) + sparse.triu(links, 1)}
        # The words of an outside work are mostly a journal's abbreviation and its authors' names.
        is_own = np.array(collection.columns.get("in_library", [True] * len(collection)))
        if (own_words := sparse.csr_array(self.counts * is_own[:, None])).sum():
            self.counts = own_words

    def train(self) -> None:
        self.estimator.fit(**self.fit_arguments)

    @property
    def topic_word(self) -> Floats:
        """The words of a node drawn from each community."""
        return posterior_mean(self.estimator.topic_word_ @ self._node_words, 1e-12)

    @cached_property
    def _node_words(self) -> Sparse:
        return sparse.diags_array(1 / np.maximum(self.counts.sum(axis=1), 1)) @ self.counts

    @cached_property
    def _lengths(self) -> Ints:
        return self.estimator.doc_lengths_

    def infer(self, documents: Any) -> Mixtures:
        """New nodes are placed by their links to and from the known ones, which keep their memberships."""
        collection, known = self._read(documents), self.mixtures
        links = links_among(collection)
        same = _links_from([[name] for name in collection.names], self.document_names)
        outgoing, incoming = _links(collection, self.document_names), links.T @ same
        shares = self.estimator.transform(outgoing, incoming)
        degrees = self.estimator.known_tokens(outgoing + incoming)
        rows, columns = same.multiply(known.known_words > 0).nonzero()
        shares[rows], degrees[rows] = known.shares[columns], known.known_words[columns]
        return Mixtures(collection.names, shares, degrees)

    def _count(self, documents: Any) -> tuple[list[str], Sparse]:
        collection = self._read(documents)
        return collection.names, _links(collection, self.document_names)

    def _scores(self) -> dict[str, Floats]:
        return {"inside": self.estimator.inside_} | self._stability()


def links_among(collection: Collection) -> Sparse:
    """Nodes × nodes, as `MMSB` takes them."""
    return _links(collection, collection.names)


def _links(collection: Collection, targets: list[str]) -> Sparse:
    if "references" not in collection.columns:
        raise InputError("These documents have no references. Give a file of papers, or an edge list.")
    return _links_from(collection.columns["references"], targets)


def _links_from(references: list[list[str] | None], targets: list[str]) -> Sparse:
    column_of = {name: column for column, name in enumerate(targets)}
    rows = [[column_of[name] for name in own or () if name in column_of] for own in references]
    return from_lists(rows, len(targets))
