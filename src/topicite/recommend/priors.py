"""The fixed weights that ranking starts from, and keeps when a library has too few links to learn.

One set serves every library. They are rounded from fits on the earlier papers of several corpora
and on small libraries with few links or none; docs/recommending.md has the method.
"""

from topicite.recommend.queries import Kind

# fmt: off
_FOR_PAPER_AND_SENTENCE = {
    "own cosine":                (0.0,  0.0),
    "own words":                 (0.3,  0.3),
    "own phrases":               (0.2,  0.0),
    "title":                     (0.9,  0.6),
    "body":                      (0.8,  0.8),
    "name":                      (0.2,  2.2),
    "byline":                    (0.3,  0.4),
    "fragments":                 (0.0,  5.0),
    "fragments of names":        (0.0,  5.0),
    "initials":                  (0.0,  2.4),
    "citers' words":             (1.1,  0.0),
    "citers' phrases":           (0.8,  0.3),
    "similar papers":            (0.1,  0.0),
    "as a citer":                (0.0,  0.0),
    "key words":                 (0.0,  0.0),
    "best key word":             (1.4,  1.3),
    "key phrases":               (0.9,  0.8),
    "key word strength":         (0.0,  0.0),
    "key phrase strength":       (0.0,  0.0),
    "new key words":             (0.0,  0.0),
    "mentions":                  (0.0,  0.0),
    "mention strength":          (0.0,  0.7),
    "new mentions":              (0.0,  0.0),
    "similar sentences":         (0.2,  0.7),
    "RBM-CS odds":               (1.8,  1.3),
    "RBM-CS angle":              (0.5,  0.0),
    "embedding":                 (3.0,  4.0),
    "citers' embedding":         (2.0,  0.0),
    "citations":                 (-0.7, -1.8),
    "recent citations":          (1.4,  0.7),
    "citation rate":             (0.3,  0.0),
    "citing sentences":          (0.0,  0.0),
    "exposure":                  (0.0,  0.0),
    "age":                       (-0.6, -0.3),
    "references":                (0.0,  0.0),
    "title length":              (0.0,  0.0),
    "has abstract":              (0.0,  0.0),
    "like the latest":           (0.0,  0.0),
    "like its nearest":          (0.0,  0.0),
    "cited with the draft's":    (1.0,  0.7),
    "in lists with leaders":     (0.0,  0.0),
    "in sentences with leaders": (0.0,  0.0),
    "by leaders' authors":       (0.9,  0.4),
    "cited by leaders":          (0.5,  0.4),
    "cites leaders":             (0.8,  0.2),
}
# fmt: on

FROM_DRAFT = {
    "first guess": 0.6,
    "own words": 0.0,
    "as a citer": 0.0,
    "own phrases": 0.6,
    "citers' words": 1.3,
    "RBM-CS angle": 0.0,
    "in lists with leaders": 0.0,
    "by leaders' authors": 0.2,
    "cites leaders": 0.8,
    "citers' embedding": 1.0,
}
"""The features of its draft that a sentence inherits."""

WEIGHTS: dict[Kind, dict[str, float]] = {
    "paper": {name: weights[0] for name, weights in _FOR_PAPER_AND_SENTENCE.items()},
    "sentence": {name: weights[1] for name, weights in _FOR_PAPER_AND_SENTENCE.items()}
    | {f"draft: {name}": weight for name, weight in FROM_DRAFT.items()},
}

CALIBRATION = (-2.2, 0.6, 0.4, 1.1, 1.5)
"""Log-odds that a work is the one cited: a constant, log p, -log(1 - p), "own cosine", "mention strength"."""
