"""The block model's sweep: for each link i → j, the block k that sends it and the block l that receives it.

p(k, l) ∝ (m_kl + β_kl) (n_ik + α) / (n_k + Nα) × (n_jl + α) / (n_l + Nα), all counts without the link.
The two ends are drawn together, so that a link can move from one community straight to another.
"""

from typing import Any, NamedTuple

from numpy import float32

from topicite.kernels.compiler import helper, kernel
from topicite.kernels.draw import draw
from topicite.kernels.vectors import Code, Memory, Value, vectorized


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

    The rest is float32. `beta` is like `block_block`; `scratch` has three rows more.
    """
    n_blocks, width = counts.block_block.shape
    priors = _Priors(alpha, alpha * float32(len(counts.node_block)), beta)
    for link in range(len(nodes)):
        _count(nodes[link], blocks[link], counts, -1)
        _weigh_pairs(nodes[link, 0], nodes[link, 1], counts, priors, n_blocks, width, scratch)
        pair = draw(scratch, n_blocks * width, key, link)
        blocks[link, 0], blocks[link, 1] = pair // width, pair % width
        _count(nodes[link], blocks[link], counts, 1)


class _Priors(NamedTuple):
    alpha: Any
    alpha_sum: Any
    beta: Any


@vectorized()
def _weigh_pairs(
    code: Code,
    source: Value,
    target: Value,
    counts: LinkCounts,
    priors: _Priors,
    n_blocks: Value,
    width: Value,
    pairs: Memory,
) -> None:
    senders, receivers, second_ends = (pairs + (n_blocks + row) * width for row in range(3))
    of_source, of_target = (counts.node_block + node.as_index() * width for node in (source, target))
    with code.loop(width) as k:
        sizes = counts.totals.vector(k).as_float() + priors.alpha_sum
        senders[k] = (of_source.vector(k).as_float() + priors.alpha) / sizes
        receiving = of_target.vector(k).as_float() + priors.alpha
        # With both ends in one block, the second end finds that block larger by the first.
        receivers[k], second_ends[k] = receiving / sizes, receiving / (sizes + 1)
    with code.loop(n_blocks, step=1) as k, code.loop(width) as other:
        cell = k * width + other
        is_same = (code.lane_numbers() + other.as_int()).equals(k.as_int()).as_float()
        receiving = receivers.vector(other) * (code.floats(1) - is_same) + second_ends.vector(other) * is_same
        affinity = counts.block_block.vector(cell).as_float() + priors.beta.vector(cell)
        pairs[cell] = affinity * receiving * senders[k]


@helper
def _count(ends: Any, blocks: Any, counts: LinkCounts, change: int) -> None:
    counts.block_block[blocks[0], blocks[1]] += change
    for end in range(2):
        counts.node_block[ends[end], blocks[end]] += change
        counts.totals[blocks[end]] += change
