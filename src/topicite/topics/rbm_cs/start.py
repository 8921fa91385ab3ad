"""Starting weights from the texts alone, so that training begins at latent semantic analysis."""

import numpy as np

from topicite.arrays import Floats, Sparse

_SCALE = 7.0
_POWER_STEPS = 2
_ROTATION_STEPS = 12
_ROTATION_WORDS = 2000


def word_weights(texts: Sparse, topics: int, rng: np.random.Generator) -> Floats:
    """Words x topics: the leading singular vectors of `texts`, turned so that each reads as a topic."""
    basis = texts.T @ rng.standard_normal((texts.shape[0], topics), np.float32)
    for _ in range(_POWER_STEPS):
        basis = texts.T @ _orthonormal(texts @ basis)
    basis = _rotated(_orthonormal(basis))
    return _SCALE * basis * np.where((basis**3).sum(axis=0) < 0, -1, 1).astype(np.float32)


def _orthonormal(columns: Floats) -> Floats:
    """By the Gram matrix, which is several times faster than QR. Columns past the rank become zero."""
    values, vectors = np.linalg.eigh((columns.T @ columns).astype(np.float64))
    real = values > 1e-6 * values[-1]
    return columns @ (vectors * real / np.sqrt(np.where(real, values, 1))).astype(np.float32)


def _rotated(basis: Floats) -> Floats:
    """Quartimax: each column comes to rest on few words, and all similarities stay as they are."""
    heaviest = basis[np.argsort(-np.einsum("ij,ij->i", basis, basis), kind="stable")[:_ROTATION_WORDS]]
    rotation = np.eye(basis.shape[1], dtype=np.float32)
    for _ in range(_ROTATION_STEPS):
        turned = heaviest @ rotation
        left, _, right = np.linalg.svd(heaviest.T @ (turned * turned * turned))
        rotation = left @ right
    return basis @ rotation
