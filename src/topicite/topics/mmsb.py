"""Mixed-membership blocks of a directed graph (Airoldi et al. 2008), in time that grows with the links.

Node i has an activity a_i and a membership θ_i ~ Dir(α). Where MMSB tosses a coin with the chance θ_i B θ_j
for every pair, this counts links at the Poisson rate a_i a_j θ_i B θ_j. The absent links then drop out of
the posterior. What is left draws a pair of blocks (k, l) for each link, then its source from φ_k and its
target from φ_l, where φ_ki ∝ a_i θ_ik.
"""

import warnings
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Self

import numpy as np
from scipy import sparse

from topicite.arrays import Floats, Ints, Sparse
from topicite.errors import InputError
from topicite.storage import State
from topicite.topics import checks
from topicite.topics.chain import Sampler
from topicite.topics.dirichlet import posterior_mean
from topicite.topics.estimator import fitted
from topicite.topics.relative import Relative
from topicite.topics.simulate import Simulation, Sizes

MAX_BLOCKS = 1000
"""A link's draw weighs every pair of blocks."""
_COMMUNITY_PRIOR = 10.0, 0.1
"""β: the prior count of links inside a block, and from it to each other."""


class SelfLinkWarning(UserWarning):
    """Links from a node to itself were left out."""


@dataclass(repr=False, eq=False)
class MMSB(Relative):
    """`doc_topic_` holds the nodes' memberships θ, and `topic_word_` each block's nodes φ.

    Args:
        n_components: The number of blocks, K.
        doc_topic_prior: α. A smaller one keeps each node to fewer blocks.
        assortative: Whether to expect communities, whose links mostly stay inside. If not, the prior is even
            over all pairs of blocks, and so also finds those that link only to each other.
        learn_priors: "minka" fits α, and None holds it fixed.
        burn_in: The sweeps after which samples are averaged; by default 500.
    """

    kind = "block model"
    usual_burn_in = 500

    n_components: int = 10
    _: KW_ONLY
    doc_topic_prior: float = 0.1
    assortative: bool = True
    learn_priors: str | None = None
    burn_in: int | None = None

    def fit(self, X: Any, y: None = None) -> Self:
        """`X` is nodes × nodes. Any positive entry is one link, from its row to its column."""
        from topicite.topics.mmsb_sampler import LinkSampler, Recipe

        n_blocks = checks.check_whole("n_components", self.n_components, 1, MAX_BLOCKS)
        checks.check_choice("learn_priors", self.learn_priors, ("minka", None))
        alpha = checks.check_prior("doc_topic_prior", self.doc_topic_prior).item()
        within, between = _COMMUNITY_PRIOR if self.assortative else (1.0, 1.0)
        links = _training_links(X)
        recipe = Recipe(n_blocks, alpha, within, between, bool(self.learn_priors))
        return self._start(lambda seed: LinkSampler(links, replace(recipe, seed=seed)))

    def transform(self, X: Any, incoming: Any = None) -> Floats:
        """Memberships of new nodes. `X` has their links to the known nodes, and `incoming` those from them.

        Both are new nodes × known nodes. A node with no such link gets even shares.
        """
        outgoing = self._known_words(checks.check_links(X))
        arriving = outgoing * 0 if incoming is None else self._known_words(checks.check_links(incoming))
        if arriving.shape != outgoing.shape:
            raise InputError(f"incoming has the shape {arriving.shape}, but X has {outgoing.shape}.")
        return self._infer_from_links(outgoing, arriving)

    def fit_transform(self, X: Any, y: None = None, **_: Any) -> Floats:
        return self.fit(X).doc_topic_.copy()

    def link_probability(self, sources: Any, targets: Any) -> Floats:
        """The chance of a link from each of `sources` to the node at the same place in `targets`."""
        sources, targets = np.broadcast_arrays(self._checked_nodes(sources), self._checked_nodes(targets))
        nodes = self.topic_word_.T
        rates = np.einsum("...k,...k", nodes[sources] @ self.block_links_, nodes[targets])
        return -np.expm1(-rates) * (sources != targets)

    @fitted
    def block_links_(self) -> Floats:
        """Blocks × blocks: the expected number of links from each to each."""
        mean = self._chain.mean("block_links")
        return block_estimates(self._summary)["block_links"] if mean is None else mean

    @fitted
    def labels_(self) -> Ints:
        """Each node's main block, or -1 if it has no link."""
        return np.where(self.doc_lengths_ > 0, self.doc_topic_.argmax(axis=1), -1)

    @fitted
    def inside_(self) -> Floats:
        """Of the links at the nodes of each main block, the share whose other end has that main block too.

        `block_links_` cannot tell this: it explains a link between two communities by a mixed node.
        """
        self._check_resumable()
        ends = self.labels_[np.array(self._sampler_states()[0]["links"].nonzero())]
        own, n_blocks = ends[:, ends[0] == ends[1]], len(self.block_links_)
        inside, total = (np.bincount(blocks.ravel(), minlength=n_blocks) for blocks in (own, ends))
        return inside / np.maximum(total, 1)

    def _infer(self, counts: Sparse) -> Floats:
        return self._infer_from_links(counts, counts * 0)

    def _infer_from_links(self, outgoing: Sparse, incoming: Sparse) -> Floats:
        """Each known node is two words: as the target of a link, and as its source."""
        from topicite.topics.inference import infer_mixtures, word_weights

        links = self.block_links_
        ends = links.sum(axis=0) + links.sum(axis=1) + self.topic_word_prior_ * self.n_features_in_
        weights = np.hstack([links @ self.topic_word_, links.T @ self.topic_word_]) / ends[:, None]
        counts = sparse.hstack([outgoing, incoming], "csr")
        counts.eliminate_zeros()
        threads = checks.check_threads(self.n_jobs)
        return infer_mixtures(counts, word_weights(weights), self.doc_topic_prior_, threads)

    @fitted
    def _word_weights(self) -> Floats:
        """For `score`: where a link from each block goes."""
        from topicite.topics.inference import word_weights

        return word_weights(posterior_mean(self.block_links_, 0) @ self.topic_word_)

    def _checked_nodes(self, given: Any) -> Ints:
        nodes = np.asarray(given)
        if nodes.dtype.kind not in "iu" or ((nodes < 0) | (nodes >= self.n_features_in_)).any():
            raise InputError(f"Nodes are whole numbers from 0 to {self.n_features_in_ - 1}: rows of X.")
        return nodes

    def _restore_sampler(self, state: State) -> Sampler:
        from topicite.topics.mmsb_sampler import LinkSampler

        return LinkSampler.from_state(state)


def block_prior(n_blocks: int, within: float, between: float) -> Floats:
    return np.where(np.eye(n_blocks, dtype=bool), within, between)


def block_estimates(summary: State) -> dict[str, Floats]:
    """The posterior means of θ, of φ, and of the links between the blocks, given one state."""
    links = summary["block_links"]
    return {
        "doc_topic": posterior_mean(summary["doc_topic"], summary["alpha"]),
        "topic_word": posterior_mean(summary["topic_word"], summary["eta"]),
        "block_links": links * (summary["doc_topic"].sum() / 2 / links.sum()),
    }


@dataclass(frozen=True)
class Graph(Simulation):
    """`counts` holds the links, and `token_topics` each one's two blocks."""

    @property
    def words(self) -> list[str]:
        return [f"n{node}" for node in range(self.counts.shape[0])]

    def own_format(self) -> list[str]:
        return ["source,target", *(f"n{i},n{j}" for i, j in zip(*self.counts.nonzero(), strict=True))]


def simulate_mmsb(
    n_documents: int = 300,
    n_components: int = 3,
    mean_length: float = 10,
    doc_topic_prior: float = 0.05,
    random_state: int | None = 0,
) -> Graph:
    """`n_documents` equally active nodes, that send `mean_length` links each, nine in ten within a block."""
    Sizes(n_documents, n_documents, n_components, mean_length, doc_topic_prior, 1)
    n_blocks = checks.check_whole("n_components", n_components, 1, MAX_BLOCKS)
    random = np.random.default_rng(random_state)
    memberships = random.dirichlet(np.full(n_blocks, doc_topic_prior), n_documents)
    members = posterior_mean(memberships.T, 1e-300)
    pairs = posterior_mean(block_prior(n_blocks, 9, 1 / max(1, n_blocks - 1)).reshape(1, -1), 0)[0]
    drawn = random.choice(len(pairs), random.poisson(n_documents * mean_length), p=pairs)
    blocks = np.column_stack(np.divmod(drawn, n_blocks))
    nodes = np.empty_like(blocks)
    for block, chances in enumerate(members):
        nodes[blocks == block] = random.choice(n_documents, np.sum(blocks == block), p=chances)
    nodes, first = np.unique(nodes, axis=0, return_index=True)
    kept = nodes[:, 0] != nodes[:, 1]
    links = sparse.csr_array((np.ones(kept.sum(), np.int32), nodes[kept].T), (n_documents, n_documents))
    parameters = {"block_shares": pairs.reshape(n_blocks, n_blocks)}
    return Graph(links, members, memberships, blocks[first][kept], parameters=parameters)


def _training_links(X: Any) -> Sparse:
    links = checks.check_links(X)
    if links.shape[0] != links.shape[1]:
        raise InputError(f"X has the shape {links.shape}. Give a row and a column for each node.")
    if loops := np.count_nonzero(links.diagonal()):
        warnings.warn(f"Left out {loops:,} link(s) from a node to itself.", SelfLinkWarning, stacklevel=3)
        links = sparse.csr_array(sparse.tril(links, -1) + sparse.triu(links, 1))
    if not links.nnz:
        raise InputError("The graph has no link between two nodes. Check the references or the edge list.")
    return links
