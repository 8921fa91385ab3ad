"""Where each topic's circle goes on the map."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import eigh
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist

from topicite.arrays import Floats

_COVERED = 0.56
"""The share of the map that the circles fill."""
_LARGEST_RADIUS = 0.13
_GAP = 0.005
_NEIGHBOURS = 3
_PULLS = np.append(np.linspace(0.25, 0, 150), np.zeros(150))
"""For each round, how far a topic moves towards its neighbours."""


class Layout(NamedTuple):
    """In widths of the map."""

    centres: Floats
    radii: Floats
    height: float


def lay_out(topic_word: Floats, shares: Floats) -> Layout:
    """From the two main axes of the topics' words, pull alike topics together and push overlaps apart."""
    size = np.array([1, 0.62 if len(shares) <= 15 else 0.8])
    radii = np.sqrt(_COVERED * size.prod() * (shares + 0.05 / len(shares)) / np.pi)
    radii *= min(1, _LARGEST_RADIUS / radii.max())
    likeness = _likeness(topic_word)
    neighbours = np.argsort(-likeness, axis=1, kind="stable")[:, : _NEIGHBOURS + 1]  # with the topic itself
    centres, margins = _main_axes(likeness), radii[:, None] + _GAP
    for pull in _PULLS:
        if pull:
            centres = _spread(centres + pull * (centres[neighbours].mean(axis=1) - centres), size)
        centres = np.clip(centres + _pushes(centres, radii), margins, size - margins)
    room = pdist(centres) / np.add.outer(radii, radii)[np.triu_indices(len(radii), 1)]
    radii *= max(room.min(initial=1), 0.7)  # circles can jam in a corner
    return Layout(centres, radii, float(size[1]))


def _likeness(topic_word: Floats) -> Floats:
    """Cosines of how topics differ from the mean one, in the square roots that Hellinger's distance takes."""
    roots = np.sqrt(topic_word, dtype=np.float32)
    roots -= roots.mean(axis=0)
    roots /= np.maximum(np.linalg.norm(roots, axis=1, keepdims=True), 1e-9)
    return roots @ roots.T


def _main_axes(likeness: Floats) -> Floats:
    if len(likeness) < 3:
        return np.linspace([0, 0], [1, 1], len(likeness))
    axes = eigh(likeness, subset_by_index=[len(likeness) - 2, len(likeness) - 1])[1][:, ::-1]
    return axes * np.sign(axes[np.abs(axes).argmax(axis=0), [0, 1]])  # an eigenvector's sign is arbitrary


def _spread(centres: Floats, size: Floats) -> Floats:
    """Stretched to fill the map, or the pulls would heap all topics in one spot."""
    return size * (0.5 + 0.25 * (centres - centres.mean(axis=0)) / (centres.std(axis=0) + 1e-9))


def _pushes(centres: Floats, radii: Floats) -> Floats:
    one, other = KDTree(centres).query_pairs(2 * radii.max() + _GAP, output_type="ndarray").T
    apart = centres[one] - centres[other] + 1e-9
    distances = np.linalg.norm(apart, axis=1)
    overlaps = np.maximum(radii[one] + radii[other] + _GAP - distances, 0)
    push = apart * (overlaps / distances / (radii[one] + radii[other]))[:, None]  # the smaller one gives way
    pushes = np.zeros_like(centres)
    np.add.at(pushes, one, push * radii[other, None])
    np.subtract.at(pushes, other, push * radii[one, None])
    return pushes
