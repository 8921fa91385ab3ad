"""Where each topic's circle goes on the map."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import eigh
from scipy.spatial import KDTree

from topicite.arrays import Floats

_COVERED = 0.5
"""The share of the map that the circles fill."""
_LARGEST_RADIUS = 0.12
_GAP = 0.004
_ROUNDS = 300


class Layout(NamedTuple):
    """In widths of the map."""

    centres: Floats
    radii: Floats
    height: float


def lay_out(topic_word: Floats, shares: Floats) -> Layout:
    """By the two main axes of the topics' words; then circles that overlap are pushed apart."""
    size = np.array([1, 0.62 if len(shares) <= 30 else 0.85])
    radii = np.sqrt(_COVERED * size.prod() * (shares + 0.05 / len(shares)) / np.pi)
    radii *= min(1, _LARGEST_RADIUS / radii.max())
    # Ranks spread the topics evenly, where the raw axes would heap all but a few outliers in one spot.
    ranks = _principal_axes(np.sqrt(topic_word, dtype=np.float32)).argsort(axis=0).argsort(axis=0)
    centres = (ranks + 0.5) / len(shares) * size
    margins = radii[:, None] + _GAP
    for _ in range(_ROUNDS):
        pushes = _pushes(centres, radii)
        centres = np.clip(centres + pushes, margins, size - margins)
        if np.abs(pushes).max() < _GAP / 20:
            break
    return Layout(centres, radii, float(size[1]))


def _principal_axes(points: Floats) -> Floats:
    if len(points) < 3:
        return np.zeros((len(points), 2))
    centred = points - points.mean(axis=0)
    centred /= np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 1e-9)
    axes = eigh(centred @ centred.T, subset_by_index=[len(points) - 2, len(points) - 1])[1][:, ::-1]
    return axes * np.sign(axes[np.abs(axes).argmax(axis=0), [0, 1]])  # an eigenvector's sign is arbitrary


def _pushes(centres: Floats, radii: Floats) -> Floats:
    one, other = KDTree(centres).query_pairs(2 * radii.max() + _GAP, output_type="ndarray").T
    apart = centres[one] - centres[other] + 1e-9
    distances = np.linalg.norm(apart, axis=1)
    overlaps = np.maximum(radii[one] + radii[other] + _GAP - distances, 0)
    push = apart * (overlaps / distances / 2)[:, None]
    pushes = np.zeros_like(centres)
    np.add.at(pushes, one, push)
    np.subtract.at(pushes, other, push)
    return pushes
