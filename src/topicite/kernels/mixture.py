"""The Dirichlet-multinomial mixture: the chance that each cluster would have written a whole document.

That chance is a product over the tokens of (n_kw + η + j) / (n_kg + V_g η + i), where g is the word's
vocabulary, and j and i count the document's earlier tokens of that word and of that vocabulary.
Texts have one vocabulary; genotypes have one for each locus.
"""

from typing import Any, NamedTuple

from topicite.kernels.compiler import helper, kernel
from topicite.kernels.draw import draw
from topicite.kernels.vectors import LANES

_SCALE = 1e200
_SAFE_FACTORS = 4
"""No factor is under 1e-20, so this many cannot take a product from 1 / _SCALE to zero."""


class Documents(NamedTuple):
    """A CSR matrix, in which the columns of one vocabulary are next to each other."""

    ends: Any  # int64
    words: Any  # uint32
    repeats: Any  # int32
    vocabulary_of: Any  # uint32, for each word


class Clusters(NamedTuple):
    """int32, with a column for each cluster, padded to a multiple of eight."""

    word_counts: Any
    vocabulary_counts: Any
    sizes: Any


class Priors(NamedTuple):
    alpha: Any
    """float64: each cluster's weight besides its documents."""
    concentration: float
    """The Dirichlet process's weight, which goes to the first empty cluster; 0 for a finite mixture."""
    eta: float
    eta_sums: Any  # float64, for each vocabulary


@kernel
def sweep_mixture(
    documents: Documents,
    start: int,
    labels: Any,
    clusters: Clusters,
    priors: Priors,
    key: Any,
    scratch: Any,
    chances: Any,
    redraw: bool,
    most_words: int,
) -> int:
    """Go through the documents from `start`. Returns where it ended, early if no empty cluster was left.

    Unless `redraw`, fill a row of the float32 `chances` for each, and change nothing. A label of -1 marks a
    document that is not in the counts. `scratch` is two rows of float64. A document with more than
    `most_words` distinct words is judged by an even selection of them.
    """
    for document in range(start, len(labels)):
        if priors.concentration and clusters.sizes[-1]:
            return document
        _count(documents, document, labels[document], clusters, -1)
        weights = chances[0 if redraw else document]
        first, stop = documents.ends[document], documents.ends[document + 1]
        stride = max(1, -((first - stop) // most_words))
        entries = range(first + int(key >> 33) % stride, stop, stride)
        width = _weigh(documents, entries, clusters, priors, scratch[0], scratch[1], weights)
        if redraw:
            labels[document] = draw(weights, width, key, document)
        _count(documents, document, labels[document], clusters, 1)
    return len(labels)


@helper
def _count(documents: Documents, document: int, cluster: int, clusters: Clusters, change: int) -> None:
    if cluster < 0:
        return
    clusters.sizes[cluster] += change
    for entry in range(documents.ends[document], documents.ends[document + 1]):
        word, tokens = documents.words[entry], change * documents.repeats[entry]
        clusters.word_counts[word, cluster] += tokens
        clusters.vocabulary_counts[documents.vocabulary_of[word], cluster] += tokens


@helper
def _weigh(
    documents: Documents,
    entries: range,
    clusters: Clusters,
    priors: Priors,
    products: Any,
    scalings: Any,
    weights: Any,
) -> int:
    """Fill `weights` up to the width that is returned. The largest is 1."""
    width = _start_products(clusters.sizes, priors, products)
    for k in range(width):
        scalings[k] = 0
    vocabulary, earlier, factors = -1, 0, 0
    for entry in entries:
        word = documents.words[entry]
        if documents.vocabulary_of[word] != vocabulary:
            vocabulary, earlier = documents.vocabulary_of[word], 0
        of_word, of_all = clusters.word_counts[word], clusters.vocabulary_counts[vocabulary]
        for repeat in range(documents.repeats[entry]):
            above, below = priors.eta + repeat, priors.eta_sums[vocabulary] + earlier
            for k in range(width):
                products[k] *= (of_word[k] + above) / (of_all[k] + below)
            earlier, factors = earlier + 1, factors + 1
            if factors % _SAFE_FACTORS == 0:
                for k in range(width):
                    is_small = products[k] < 1 / _SCALE
                    products[k] *= _SCALE if is_small else 1.0
                    scalings[k] += is_small
    _to_weights(products, scalings, width, weights)
    return width


@helper
def _start_products(sizes: Any, priors: Priors, products: Any) -> int:
    """Each cluster's prior weight. Returns a width past which all are zero."""
    used, unplaced = 0, priors.concentration
    for k in range(len(sizes)):
        products[k] = sizes[k] + priors.alpha[k]
        if not sizes[k]:
            products[k], unplaced = products[k] + unplaced, 0.0
        if products[k]:
            used = k
    return (used // LANES + 1) * LANES


@helper
def _to_weights(products: Any, scalings: Any, width: int, weights: Any) -> None:
    fewest, largest = _SCALE, 0.0
    for k in range(width):
        if products[k]:
            fewest = min(fewest, scalings[k])
    for k in range(width):
        behind = scalings[k] - fewest
        products[k] *= 1.0 if behind == 0 else 1 / _SCALE if behind == 1 else 0.0
        largest = max(largest, products[k])
    for k in range(width):
        weights[k] = products[k] / largest
