"""Recommendations made by hand."""

from topicite.corpus.work import Work
from topicite.recommend.results import DraftTopic, Place, Reason, Recommendations, Suggestion

LDA = Work("blei2003", "Latent Dirichlet Allocation", year=2003, authors=["Blei, D.", "Ng, A.", "Jordan, M."])
GIBBS = Work(
    "griffiths2004",
    "Finding Scientific Topics",
    year=2004,
    authors=["Thomas Griffiths", "Mark Steyvers"],
    in_library=False,
)
RETRACTED = Work("author2020", "A Retracted Paper", retracted=True)
REASON = Reason("passage", "Its abstract shares: topics", "Each document mixes topics.")


def recommending(draft, *pairs, cited=()):
    """`pairs` are a sentence's index and a work."""
    suggestions = [Suggestion(work, draft.sentences[index], 2.5, 0.625, REASON) for index, work in pairs]
    topic = DraftTopic(3, "topics, words", ["topics", "words"], 0.4, suggestions, list(cited), True)
    return Recommendations(draft, "best", [topic], [Place(found.sentence, [found]) for found in suggestions])
