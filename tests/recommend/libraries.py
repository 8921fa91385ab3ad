"""Simulated libraries whose right answers are known."""

import itertools

import numpy as np

from topicite import Work
from topicite.corpus.work import Context

FIELDS, WORDS_A_FIELD = 6, 40
_WORDS = ["".join(letters) + "ox" for letters in itertools.product("bdfgklmnprt", "aiou", "bdgkmnptvz", "au")]


def field_words(field):
    return _WORDS[field * WORDS_A_FIELD : (field + 1) * WORDS_A_FIELD]


def nickname(number):
    """What citing sentences call a work; its own text never has this word."""
    return _WORDS[FIELDS * WORDS_A_FIELD + number]


def simulated_works(count=240, *, random_links=False, seed=0):
    """Each work cites earlier ones of its field by their nicknames, or else any earlier ones."""
    rng, works = np.random.default_rng(seed), []

    def text(field, length):
        return " ".join(rng.choice(field_words(field), length))

    for number in range(count):
        field = number % FIELDS
        earlier = np.arange(number - number % 20)
        earlier = earlier if random_links else earlier[earlier % FIELDS == field]
        cited = rng.choice(earlier, min(4, len(earlier)), replace=False).tolist()
        contexts = [
            Context(text(field, 5) + f" {nickname(other)}" * (not random_links), [f"w{other}"])
            for other in cited
        ]
        references = [f"w{other}" for other in cited]
        works.append(
            Work(
                f"w{number}",
                text(field, 5),
                text(field, 30),
                year=2000 + number // 20,
                references=references,
                contexts=contexts,
            )
        )
    return works
