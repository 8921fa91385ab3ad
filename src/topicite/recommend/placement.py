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
_IF_CITED = 0.5  # what is left of the worth of a sentence that cites something, and of a work cited elsewhere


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
    rows: Rows
    cited: set[int]
    barred: list[set[int]]
    """For each sentence, the works that must not be offered there."""

    def by_probability(self, best: Best, scope: float, top: int = 3) -> list[Fit]:
        """Every sentence's likeliest works. Barred ones go last, so that the others gain nothing by it."""
        fits, known_words = [], row_sizes(self.rows.words)
        for number, judgement in enumerate(best.judge(self.rows, top + _SPARE)):
            sentence = self.sentences[number]
            # The root, because a close match is itself a sign that the sentence needs a citation.
            wanted = need(sentence) ** 0.5 * _IF_CITED ** bool(sentence.cites or sentence.citations)
            for work, score, chance, support in zip(*judgement, strict=True):
                if known_words[number] and work not in self.barred[number]:
                    probability = float(scope * chance)
                    worth = wanted * probability * _IF_CITED ** (work in self.cited)
                    fits.append(Fit(int(work), number, float(score), worth, probability, support))
        return fits

    def by_affinity(self, model: Model, whole: Rows, top: int) -> list[Fit]:
        """The paper's way: rank works for the whole draft, then find each one's sentence."""
        if not whole.answerable[0]:
            return []
        unwanted = self.cited.union(*self.barred)
        works, scores = model.rank(whole, top + len(unwanted))[0]
        kept = [place for place, work in enumerate(works) if work not in unwanted][:top]
        sentences = model.affinity(works[kept], self.rows).argmax(axis=1)
        return [
            Fit(int(works[place]), int(sentence), float(scores[place]), worth=1 / rank)
            for rank, (place, sentence) in enumerate(zip(kept, sentences, strict=True), 1)
        ]


def barred_works(
    sentences: Sequence[Sentence], draft: Draft, row_of_key: dict[str, int], everywhere: set[int]
) -> list[set[int]]:
    """A work that a paragraph cites is not offered again in that paragraph."""
    in_paragraph: dict[tuple[str, int], set[int]] = defaultdict(lambda: set(everywhere))
    for sentence in draft.sentences:
        rows = (row_of_key[key] for key in sentence.cites if key in row_of_key)
        in_paragraph[sentence.file, sentence.paragraph].update(rows)
    return [in_paragraph[sentence.file, sentence.paragraph] for sentence in sentences]
