"""The block model's sweep: for each link i → j, the block k that sends it and the block l that receives it.

p(k, l) ∝ (m_kl + β_kl) (n_ik + α) / (n_k + Nα) × (n_jl + α) / (n_l + Nα), all counts without the link.
The two ends are drawn together, so that a link can move from one community straight to another.
"""

from typing import Any, NamedTuple

from numpy import float32

from topicite.kernels.compiler import helper, kernel
from topicite.kernels.draw import draw


class LinkCounts(NamedTuple):
    """int32, in rows that are padded to a multiple of eight."""

    node_block: Any
    """n: the ends of links that each node has in each block."""
    block_block: Any
    """m: the links from each block to each."""
    totals: Any


@kernel
def sweep_links(
    nodes: Any, blocks: Any, counts: LinkCounts, alpha: Any, beta: Any, key: Any, scratch: Any
) -> None:
    """`nodes` and `blocks` have a row of two for each link.

    The rest is float32. `beta` is like `block_block`; `scratch` has two rows more, and starts as zeros.
    """
    n_blocks, width = counts.block_block.shape
    alpha_sum = alpha * float32(len(counts.node_block))
    pairs, senders, receivers = scratch[:n_blocks], scratch[n_blocks], scratch[n_blocks + 1]
    for link in range(len(nodes)):
        _count(nodes[link], blocks[link], counts, -1)
        source, target = counts.node_block[nodes[link, 0]], counts.node_block[nodes[link, 1]]
        for k in range(n_blocks):
            inverse = float32(1) / (float32(counts.totals[k]) + alpha_sum)
            senders[k] = (float32(source[k]) + alpha) * inverse
            receivers[k] = (float32(target[k]) + alpha) * inverse
        for k in range(n_blocks):
            for other in range(width):
                affinity = float32(counts.block_block[k, other]) + beta[k, other]
                pairs[k, other] = senders[k] * affinity * receivers[other]
            # With both ends in one block, the second end finds that block larger by the first.
            size = float32(counts.totals[k]) + alpha_sum
            pairs[k, k] *= size / (size + float32(1))
        blocks[link, 0], blocks[link, 1] = divmod(draw(pairs, n_blocks * width, key, link), width)
        _count(nodes[link], blocks[link], counts, 1)


@helper
def _count(ends: Any, blocks: Any, counts: LinkCounts, change: int) -> None:
    counts.block_block[blocks[0], blocks[1]] += change
    for end in range(2):
        counts.node_block[ends[end], blocks[end]] += change
        counts.totals[blocks[end]] += change
