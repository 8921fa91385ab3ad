"""The concentration of a Dirichlet process, inferred from how many tables it has opened."""

import numpy as np

from topicite.arrays import Ints

PRIOR_SHAPE, PRIOR_RATE = 1.0, 0.1
"""A vague gamma prior."""


def draw_concentration(present: float, n_tables: int, sizes: Ints, rng: np.random.Generator) -> float:
    """A Gibbs step for c ∝ prior × c^tables × Π_j Γ(c) / Γ(c + size_j), over restaurants of those sizes.

    It uses the auxiliary variables of Teh et al. (2006, appendix A).
    """
    sizes = sizes[sizes > 0]
    rate = PRIOR_RATE - np.log(rng.beta(present + 1, sizes)).sum()
    shape = PRIOR_SHAPE + n_tables - (rng.random(len(sizes)) * (sizes + present) < sizes).sum()
    return max(float(rng.standard_gamma(shape) / rate), 1e-10)
