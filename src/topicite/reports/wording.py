"""How every report of recommendations words a work, a topic and the whole."""

from topicite.corpus.work import Work
from topicite.prose import counted
from topicite.recommend.results import DraftTopic, Recommendations, Suggestion
from topicite.sources.names import family_name

NOTHING_FITS = (
    "Nothing in the library fits this draft, beyond what it already cites. "
    "Add works on its subject, or fetch their abstracts with `topicite fetch`."
)


def overview(recommendations: Recommendations) -> str:
    suggestions = recommendations.suggestions
    if not suggestions:
        return NOTHING_FITS
    places = len({suggestion.sentence for suggestion in suggestions})
    sentences = counted(len(recommendations.draft.sentences), "sentence")
    return f"{counted(len(suggestions), 'suggestion')} for {places} of its {sentences}."


def topics_shown(recommendations: Recommendations) -> list[DraftTopic]:
    return [topic for topic in recommendations.topics if topic.suggestions]


def other_topics(recommendations: Recommendations) -> str:
    """The draft's topics that got no suggestion."""
    return "; ".join(topic.name for topic in recommendations.topics if not topic.suggestions)


def coverage(topic: DraftTopic) -> str:
    return f"{topic.share:.0%} of the draft" + (", under-cited" if topic.undercited else "")


def authors(work: Work) -> str:
    """Such as "Blei", "Griffiths and Steyvers" or "Blei et al."."""
    names = [family_name(name) for name in work.authors[:3]]
    return f"{names[0]} et al." if len(names) > 2 else " and ".join(names)


def byline(work: Work) -> str:
    return ", ".join(filter(None, (authors(work), str(work.year or ""))))


def confidence(suggestion: Suggestion) -> str:
    if suggestion.probability is None:
        return f"score {suggestion.score:.3g}"
    return f"confidence {min(max(suggestion.probability, 0.01), 0.99):.0%}"


def cautions(work: Work) -> list[str]:
    return ["retracted"] * work.retracted + ["not in your library"] * (not work.in_library)


def marks(work: Work, topic: DraftTopic) -> list[str]:
    """What to know of a work that is suggested under a topic."""
    return cautions(work) + ["cited elsewhere"] * any(cited.id == work.id for cited in topic.cited)
