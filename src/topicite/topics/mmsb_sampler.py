"""The block model's collapsed sampler. Its state is each link's two blocks; absent links cost nothing."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Self

import numpy as np
from scipy import sparse

from topicite.arrays import Floats, Ints, Sparse
from topicite.errors import StorageError
from topicite.kernels.links import LinkCounts, sweep_links
from topicite.kernels.streams import generator, stream_key
from topicite.kernels.tables import aligned_zeros, padded, padded_width
from topicite.storage import State
from topicite.topics import priors
from topicite.topics.blocks import count_pairs
from topicite.topics.checks import check_counts, check_memory, check_prior, check_whole
from topicite.topics.mmsb import MAX_BLOCKS, block_estimates, block_prior
from topicite.topics.threads import Threads

_FIRST_ALPHA_UPDATE, _ALPHA_INTERVAL = 30, 10


@dataclass(frozen=True)
class Recipe:
    n_blocks: int
    alpha: float
    within: float
    between: float
    learn_alpha: bool
    seed: str = ""


class LinkSampler:
    def __init__(self, links: Sparse, recipe: Recipe, blocks: Ints | None = None) -> None:
        """Start from `blocks`, a pair for each link, or else with each link inside a random block."""
        self.links, self.recipe = links, recipe
        self.nodes = np.ascontiguousarray(np.transpose(links.tocoo().coords), np.uint32)
        if blocks is None:
            blocks = (
                generator(recipe.seed, "start").integers(recipe.n_blocks, size=(links.nnz, 1)).repeat(2, 1)
            )
        self.blocks = np.array(blocks, np.uint32, order="C")
        width = padded_width(recipe.n_blocks)
        check_memory(24 * width * links.shape[0], "Use fewer blocks or nodes.")
        node_block = count_pairs(self.nodes.ravel(), self.blocks.ravel(), (links.shape[0], width)).toarray()
        block_block = count_pairs(self.blocks[:, 0], self.blocks[:, 1], (recipe.n_blocks, width)).toarray()
        self.counts = LinkCounts(node_block, block_block, node_block.sum(axis=0, dtype=np.int32))
        self.beta = block_prior(recipe.n_blocks, recipe.within, recipe.between)

    def step(self, sweep: int, threads: Threads) -> None:
        recipe, key = self.recipe, stream_key(self.recipe.seed, sweep)
        scratch = aligned_zeros((recipe.n_blocks + 3, len(self.counts.totals)), np.float32)
        sweep_links(
            self.nodes, self.blocks, self.counts, np.float32(recipe.alpha), padded(self.beta), key, scratch
        )
        if recipe.learn_alpha and sweep + 1 >= _FIRST_ALPHA_UPDATE and (sweep + 1) % _ALPHA_INTERVAL == 0:
            self.recipe = replace(recipe, alpha=priors.minka_symmetric(self._ends(), recipe.alpha))

    def _ends(self) -> priors.Tally:
        """Each block's ends of links, counted by node."""
        cells = priors.table_cells(self.counts.node_block)
        return priors.Tally.of_cells(self.links.shape[0], cells, self.counts.totals)

    def log_joint(self) -> float:
        pairs = priors.Tally.of_rows(self.counts.block_block[:, : self.recipe.n_blocks].reshape(1, -1))
        return pairs.log_evidence(self.beta.ravel()) + self._ends().log_evidence(self.recipe.alpha)

    def estimates(self) -> dict[str, Floats]:
        return block_estimates(self.summary())

    def assignments(self) -> Ints:
        return self.blocks.astype(np.uint16).ravel()

    def summary(self) -> dict[str, Any]:
        n_blocks = self.recipe.n_blocks
        ends = sparse.csr_array(self.counts.node_block[:, :n_blocks])
        return {
            "doc_topic": ends,
            "topic_word": ends.T,
            "alpha": np.full(n_blocks, self.recipe.alpha),
            "eta": self.recipe.alpha,
            "block_links": self.counts.block_block[:, :n_blocks] + self.beta,
        }

    def state(self) -> dict[str, Any]:
        return {"links": self.links, "blocks": self.assignments(), "recipe": asdict(self.recipe)}

    @classmethod
    def from_state(cls, state: State) -> Self:
        links, blocks, recipe = check_counts(state["links"]), state["blocks"], Recipe(**state["recipe"])
        check_prior("α and β", [recipe.alpha, recipe.within, recipe.between], 3)
        n_blocks = check_whole("n_components", recipe.n_blocks, 1, MAX_BLOCKS)
        fits = links.shape[0] == links.shape[1] and blocks.shape == (2 * links.nnz,)
        if not fits or blocks.dtype != np.uint16 or blocks.max() >= n_blocks:
            raise StorageError("The saved blocks do not fit the saved links. Fit the model again.")
        return cls(links, recipe, blocks.reshape(-1, 2))
