"""Which sentences read as if they need a citation: a logistic model of English cues."""

import math
import re

from topicite.drafts.draft import Sentence


def _words(*alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(alternatives)})\b", re.IGNORECASE)


_BASE_LOG_ODDS = -2.5
_CUES_IN_TEXT = [
    (
        0.3,
        _words(
            "studies|literature|research(?:ers)?|others|authors|approaches",
            "methods|(?:prior|previous|earlier|related|existing|recent) \\w+|recently|previously",
        ),
    ),
    (
        1.0,
        _words(
            "(?:has|have) (?:\\w+ly )?(?:been|shown|found)|proposed|introduced|developed|reported|argued?s?",
            "suggest(?:s|ed)|found that|evidence",
        ),
    ),
    (
        0.4,
        _words(
            "such as|e\\.g|known|called|widely|common(?:ly)?",
            "popular|standard|following|based on|inspired|according to",
            "similar to",
        ),
    ),
    (0.5, _words("use[sd]?|using|adopt(?:ed)?|employ(?:ed)?|appl(?:y|ied)")),
    (
        0.3,
        _words(
            "algorithm|method|model|theorem|software|package",
            "library|data ?set|benchmark|framework|technique",
        ),
    ),
    (0.7, re.compile(r"(?<=[a-z,] )(?!Figure|Fig\b|Table|Section|Appendix|Eq|I\b)[A-Z]\w")),  # a name
    (-0.2, _words("we|our|I|my|you")),
    (
        -0.6,
        _words(
            "figures?|fig|tables?|sections?|appendix|chapter", "below|above|this (?:paper|study|article|work)"
        ),
    ),
    (-0.6, _words("will|would|should|must|if|then", "thus|therefore|because")),
    (-0.4, re.compile(r"^(?:This|These|It|They|That|Then|The)\b")),
    (-0.3, re.compile(r"[?:]$")),
]
_CUES_IN_HEADING = [
    (0.9, _words("introduction|background|related|literature|previous|prior", "discussion")),
    (-1.0, _words("abstract|results?|conclusions?|acknowledge?ments?|funding")),
]
_WEIGHT_OF_LOG_LENGTH = 0.6
_USUAL_CHARACTERS = 130


def need(sentence: Sentence) -> float:
    """The chance that a finished paper would cite something in this sentence."""
    length = min((len(sentence.text) + 1) / _USUAL_CHARACTERS, 2)
    log_odds = _BASE_LOG_ODDS + _WEIGHT_OF_LOG_LENGTH * math.log(length)
    log_odds += sum(weight for weight, cue in _CUES_IN_TEXT if cue.search(sentence.text))
    log_odds += sum(weight for weight, cue in _CUES_IN_HEADING if cue.search(sentence.section))
    return 1 / (1 + math.exp(-log_odds))
