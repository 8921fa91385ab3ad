"""The fixed weights that ranking starts from, and keeps when a library has too few links to learn."""

from topicite.recommend.queries import Kind

FIRST_GUESS: dict[Kind, dict[str, float]] = {
    "paper": {
        "RBM-CS odds": 2,
        "own words": 3,
        "citers' words": 2,
        "citers' phrases": 1,
        "mentions": 1,
        "similar papers": 1,
        "best key word": 1,
        "citation rate": 1,
    },
    "sentence": {
        "RBM-CS odds": 1.6,
        "mentions": 4,
        "own words": 1.5,
        "key words": 2,
        "key phrases": 1,
        "draft: first guess": 1,
    },
}
"""Picks the candidates, and the leaders whose neighbours become evidence in turn."""

FROM_DRAFT = (
    "first guess",
    "own words",
    "own phrases",
    "citers' words",
    "mentions",
    "similar papers",
    "RBM-CS angle",
    "in lists with leaders",
    "by leaders' authors",
    "cites leaders",
    "citers' embedding",
)
"""What a sentence inherits from its draft."""

_ALL = [
    "own cosine",
    "mention strength",
    "own words",
    "own phrases",
    "title",
    "body",
    "name",
    "byline",
    "citers' words",
    "citers' phrases",
    "similar papers",
    "key words",
    "best key word",
    "key phrases",
    "mentions",
    "similar sentences",
    "RBM-CS odds",
    "RBM-CS angle",
    "embedding",
    "citers' embedding",
    "citations",
    "recent citations",
    "citation rate",
    "citing sentences",
    "exposure",
    "age",
    "references",
    "title length",
    "has abstract",
    "cited with the draft's",
    "in lists with leaders",
    "in sentences with leaders",
    "by leaders' authors",
    "cited by leaders",
    "cites leaders",
]
WEIGHTS: dict[Kind, dict[str, float]] = {
    "paper": dict.fromkeys(_ALL, 0.0) | FIRST_GUESS["paper"],
    "sentence": dict.fromkeys(_ALL + [f"draft: {n}" for n in FROM_DRAFT], 0.0) | FIRST_GUESS["sentence"],
}

CALIBRATION = (-0.5, 1.0, 0.5, 0.0, 0.0)
"""Log-odds that a work is the one cited: a constant, log p, -log(1 - p), "own cosine", "mention strength"."""
