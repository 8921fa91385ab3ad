"""Cutting a paragraph into sentences, each with its citations and its place in the file."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

from sentencex import get_sentence_boundaries

from topicite.drafts.draft import Sentence
from topicite.drafts.paragraph import OMITTED, Mark, Paragraph
from topicite.files.reading import mended

_WINDOW = 5000  # the splitter's time grows faster than its input
_GAP = "\0"  # where a marker was
_PADDING = "\1"
_MASKS = str.maketrans(dict.fromkeys("\n\r\t\f\v\xa0" + _GAP + _PADDING, " ") | {OMITTED: "X"})
_GOES_ON = re.compile(r"\s{1,9}[a-z]")
_ENDED = re.compile(r"(?:^|[.!?]\s)\s*\Z")
_PREPOSITION = re.compile(r"\b(?:in|by|of|to|from|[Ff]ollowing|[Rr]efs?\.)\s+\Z")
_BEFORE_A_LABEL = re.compile(
    r"\b(?:Ref|Eqn?|Fig|Sect?|Tab|Thm|Ch|Chap|App|Alg|Def|Prop|Lem|Cor|Abb|ref|eqn?|fig)s?\.\s*\Z"
)
_BEFORE_A_NAME = re.compile(r"\b(?:Suppl|[Vv]gl)\.\s*\Z")
_CAPITALISED = re.compile(r"[A-Z][a-z]")
_ABBREVIATION = re.compile(r"\b(?:etc|al|Inc|Ltd|[A-Za-z]\.[A-Za-z])\.\Z")
_GAPS = re.compile(r"\0(?:(?:[ ,;–-]|and){0,9}\0)*")
_EMPTY_BRACKETS = re.compile(
    r"[(\[](?:[ ,;:]|see|also|e\.g\.|i\.e\.|cf\.|for example){0,9}\0[ ,;.]{0,9}[)\]]", re.I
)
_LOOSE_PUNCTUATION = re.compile(r"[ ,;]{0,3}\0 ?(?=[.,;:!?)\]])|(?<=[(\[]) ?\0[ ,;]{0,3}")
_WORDS = re.compile(r"[^\W\d_]{2}[\W\d_]+[^\W\d_]|[\u0e00-\u109f\u3040-\u9fff]{4}")


def split(paragraph: Paragraph) -> Iterator[Sentence]:
    """The paragraph's sentences. Their line, section and paragraph are left for the caller."""
    text, marks = paragraph.text, sorted(paragraph.marks, key=lambda mark: mark.start)
    marks = [_as_read(text, mark) for mark in marks]
    shown = _replace(text, marks, [OMITTED if _is_word(text, mark) else _GAP for mark in marks])
    masked = shown.translate(_MASKS)
    starts = [mark.start for mark in marks]
    for start, end in _boundaries(masked):
        words = _tidy(shown[start:end])
        if not _WORDS.search(words):
            continue
        own = marks[bisect_left(starts, start) : bisect_left(starts, end)]
        first, last = end - len(masked[start:end].lstrip()), start + len(masked[start:end].rstrip()) - 1
        yield Sentence(
            words,
            paragraph.file,
            start=paragraph.span_of(min([first, *(mark.start for mark in own)]))[0],
            end=paragraph.span_of(max([last, *(mark.end - 1 for mark in own)]))[1],
            cites=tuple(dict.fromkeys(key for mark in own for key in mark.citation.keys)),
            citations=tuple(
                mark.citation for mark in own if mark.citation.keys or mark.citation.style != "note"
            ),
            anchor=_anchor(paragraph, masked[first : last + 1], last),
        )


def plain(paragraph: Paragraph) -> str:
    """The paragraph's words, without its citations."""
    marks = sorted(paragraph.marks, key=lambda mark: mark.start)
    return _tidy(_replace(paragraph.text, marks, [_GAP] * len(marks)))


def _as_read(text: str, mark: Mark) -> Mark:
    """A citation that opens a sentence, as in "[3] shows", is its subject, whatever its command."""
    if _GOES_ON.match(text, mark.end) and _ENDED.search(text[max(0, mark.start - 12) : mark.start]):
        return mark._replace(citation=replace(mark.citation, in_text=True, join_at=None))
    return mark


def _is_word(text: str, mark: Mark) -> bool:
    """Whether the sentence would limp without the citation, as in "is given in [3]"."""
    if mark.citation.style == "note":
        return False
    return mark.citation.in_text or bool(_PREPOSITION.search(text, max(0, mark.start - 12), mark.start))


def _replace(text: str, marks: list[Mark], characters: list[str]) -> str:
    """Overwrite each mark with its character, padded so that positions hold."""
    pieces, done = [], 0
    for mark, character in zip(marks, characters, strict=True):
        pieces += [text[done : mark.start], character.ljust(mark.end - mark.start, _PADDING)]
        done = mark.end
    return "".join([*pieces, text[done:]])


def _is_false_end(before: str, after: str) -> bool:
    """The splitter cuts at any abbreviation that it does not know, even before a small letter."""
    if after[:1].islower() or _BEFORE_A_NAME.search(before):
        return True
    return bool(_BEFORE_A_LABEL.search(before)) and not _CAPITALISED.match(after)


def _boundaries(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(text):
        window = text[start : start + _WINDOW]
        ends = [found["end_index"] for found in get_sentence_boundaries("en", window)][:-1]
        if not ends or start + _WINDOW >= len(text):
            ends.append(len(window))
        previous = 0
        for end in ends:
            if end == ends[-1] or not _is_false_end(window[max(0, end - 40) : end], window[end : end + 2]):
                yield start + previous, start + end
                previous = end
        start += previous


def _tidy(text: str) -> str:
    text = " ".join(text.replace(_PADDING, "").split())
    if _GAP in text:
        text = _EMPTY_BRACKETS.sub(_GAP, _GAPS.sub(_GAP, text))
        text = " ".join(_LOOSE_PUNCTUATION.sub("", text).replace(_GAP, " ").split())
    return mended(text)


def _anchor(paragraph: Paragraph, sentence: str, last: int) -> int | None:
    start, end = paragraph.span_of(last)
    is_shared = _ABBREVIATION.search(sentence[-6:]) or sentence.endswith(("..", "?!", "!!", "??"))
    return start if sentence[-1] in ".!?:;,。！？" and end == start + 1 and not is_shared else None
