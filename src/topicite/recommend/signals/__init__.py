"""Kinds of evidence that a work belongs in a text. To add one, subclass `Signal` and list it here."""

from topicite.recommend.signals.base import Evidence, Signal
from topicite.recommend.signals.citing_papers import CitingText, SimilarPapers
from topicite.recommend.signals.citing_sentences import KeyTerms, Mentions, SimilarSentences
from topicite.recommend.signals.latent import Embeddings, RbmTopics
from topicite.recommend.signals.neighbours import Neighbours
from topicite.recommend.signals.own_text import OwnText
from topicite.recommend.signals.spelling import Spelling
from topicite.recommend.signals.standing import Standing

__all__ = ["SIGNALS", "Evidence", "Signal"]

SIGNALS: tuple[type[Signal], ...] = (
    OwnText,
    Spelling,
    CitingText,
    SimilarPapers,
    KeyTerms,
    Mentions,
    SimilarSentences,
    RbmTopics,
    Embeddings,
    Standing,
    Neighbours,
)
