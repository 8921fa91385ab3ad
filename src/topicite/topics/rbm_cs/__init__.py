"""RBM-CS (Tang and Zhang, PAKDD 2009): topics learned from words and citation links together."""

from topicite.topics.rbm_cs.estimator import RBMCS
from topicite.topics.rbm_cs.examples import CitingSentences

__all__ = ["RBMCS", "CitingSentences"]
