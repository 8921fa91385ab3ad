"""Which works go at which of a draft's sentences."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from topicite.arrays import Floats
from topicite.corpus.weighting import row_sizes
from topicite.drafts.draft import Draft, Sentence
from topicite.recommend.best import Best
from topicite.recommend.models import Model
from topicite.recommend.need import need
from topicite.recommend.queries import Rows

_SPARE = 8  # ranked beyond those wanted, in case some are barred


class Fit(NamedTuple):
    """A work at a sentence."""

    work: int
    sentence: int
    score: float
    worth: float
    """What decides whether it is shown, and in which order."""
    probability: float | None = None
    support: Floats | None = None


@dataclass(frozen=True)
class Placement:
    sentences: Sequence[Sentence]
    whole: Rows
    rows: Rows
    """One for each sentence."""
    barred: list[set[int]]
    """For each sentence, the works that must not be offered there."""

    def by_probability(self, best: Best, scope: float, top: int = 3) -> list[Fit]:
        """Every sentence's likeliest works. Those it cites are dropped last, so that others do not gain by it."""
        fits, known_words = [], row_sizes(self.rows.words)
        for number, judgement in enumerate(best.judge(self.rows, top + _SPARE)):
            wanted = need(self.sentences[number]) if known_words[number] else 0
            for work, score, chance, support in zip(*judgement, strict=True):
                if work not in self.barred[number]:
                    probability = float(scope * chance)
                    fits.append(
                        Fit(int(work), number, float(score), wanted * probability, probability, support)
                    )
        return fits

    def by_affinity(self, model: Model, top: int) -> list[Fit]:
        """The paper's way: rank works for the whole draft, then find each one's sentence."""
        unwanted = set(self.whole.cited.indices.tolist()).union(*self.barred)
        works, scores = model.rank(self.whole, top + len(unwanted))[0]
        kept = [place for place, work in enumerate(works) if work not in unwanted][:top]
        sentences = model.affinity(works[kept], self.rows).argmax(axis=1)
        return [
            Fit(int(works[place]), int(sentence), float(scores[place]), 1 / rank)
            for rank, (place, sentence) in enumerate(zip(kept, sentences, strict=True), 1)
        ]


def barred_works(
    sentences: Sequence[Sentence], draft: Draft, row_of_key: dict[str, int], everywhere: set[int]
) -> list[set[int]]:
    """A work that a paragraph cites is not offered again in that paragraph."""
    in_paragraph: dict[tuple[str, int], set[int]] = defaultdict(lambda: set(everywhere))
    for sentence in draft.sentences:
        in_paragraph[sentence.file, sentence.paragraph].update(
            row_of_key[key] for key in sentence.cites if key in row_of_key
        )
    return [in_paragraph[sentence.file, sentence.paragraph] for sentence in sentences]
