"""From any reader's paragraphs to a draft's title, abstract, reference list and sentences."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace

from topicite.drafts import sentences
from topicite.drafts.draft import Draft
from topicite.drafts.markers import add_typed_citations
from topicite.drafts.paragraph import Paragraph
from topicite.drafts.references import ReferenceList

LINE_END = re.compile(r"\r\n?|\n")
_NUMBER = r"(?:[\dIVX]{1,3}[.)]? )?"
ABSTRACT_HEADING = re.compile(r"(?:abstract|summary|zusammenfassung|résumé|resumen|resumo|摘要)[.:]?", re.I)
KEYWORDS = re.compile(r"\s*(?:key ?words?|index terms|subjects|ccs concepts)\b", re.I)
_PART_OF_ABSTRACT = re.compile(
    r"(?i)(?:background|introduction|aim|objective|purpose|design|setting|method|result|finding|conclusion).*"
)
_LONGEST_ABSTRACT, _HEADINGS_BEFORE_ABSTRACT = 4000, 4
REFERENCES_HEADING = re.compile(
    _NUMBER + r"(?:references?(?: list| cited| and notes)?|bibliograph(?:y|ie)|(?:works|literature) cited"
    r"|literatur|(?:literatur|quellen)verzeichnis|références(?: bibliographiques)?|bibliograf[ií]a"
    r"|refer[eê]ncias(?: bibliográficas)?|riferimenti bibliografici|referenties|literatuurlijst|referenser"
    r"|kaynakça|daftar pustaka|список литературы|参考文献|참고 ?문헌)[.:]?",
    re.I,
)
AFTER_THE_LIST = re.compile(
    r"(?i)(?:[A-Z]\.? )?(?:appendi(?:x|ces)|supplement(?:ary|al)|supporting information|acknowledge?ments?"
    r"|author contributions|figure (?:legends|captions)|publisher.s note)\b"
)


def assemble(
    draft: Draft, paragraphs: list[Paragraph], line_at: Callable[[str, int], int] | None = None
) -> None:
    """Fill in the draft. `line_at` gives `Sentence.line` for a file and an offset, if that is not a line."""
    line_at = line_at or _line_finder(draft)
    _apply_headings(paragraphs)
    _read_references(draft, paragraphs)
    section, abstract = "", []
    for number, paragraph in enumerate(paragraphs):
        if paragraph.kind == "title":
            draft.title = draft.title or sentences.plain(paragraph)
        elif paragraph.kind == "heading":
            section = sentences.plain(paragraph)
        elif paragraph.kind in ("body", "abstract", "note"):
            for sentence in sentences.split(paragraph):
                line = line_at(paragraph.file, sentence.start)
                name = "Abstract" if paragraph.kind == "abstract" else section
                draft.sentences.append(replace(sentence, line=line, section=name, paragraph=number))
                if paragraph.kind == "abstract":
                    abstract.append(sentence.text)
    draft.abstract = draft.abstract or " ".join(abstract)
    known = set(draft.cites)
    cited = (key for paragraph in paragraphs for mark in paragraph.marks for key in mark.citation.keys)
    draft.other_cites += [key for key in dict.fromkeys(cited) if key not in known]


def starts_of_lines(text: str) -> list[int]:
    return [0, *(found.end() for found in LINE_END.finditer(text))]


def _line_finder(draft: Draft) -> Callable[[str, int], int]:
    starts = {name: starts_of_lines(text) for name, text in draft.files.items()}
    return lambda file, offset: bisect_right(starts[file], offset)


def _read_references(draft: Draft, paragraphs: list[Paragraph]) -> None:
    references = ReferenceList([paragraph for paragraph in paragraphs if paragraph.kind == "reference"])
    if draft.format != "latex":
        add_typed_citations(
            [paragraph for paragraph in paragraphs if paragraph.kind != "reference"], references
        )
    if draft.embedded:  # the list repeats the citation fields' own records
        cited = {key for paragraph in paragraphs for mark in paragraph.marks for key in mark.citation.keys}
        draft.embedded += [work for work in references.works if work.id in cited]
    else:
        draft.embedded = references.works
        draft.other_cites += [work.id for work in references.works]


def _apply_headings(paragraphs: list[Paragraph]) -> None:
    """What stands under "References" is the reference list, and under an early "Abstract", the abstract."""
    in_references = False
    for paragraph in paragraphs:
        if _is_named(paragraph, REFERENCES_HEADING):
            paragraph.kind, in_references = "heading", True
        elif paragraph.kind == "heading":
            in_references = False
        elif in_references and _is_label_after_the_list(paragraph):
            paragraph.kind, in_references = "heading", False
        elif paragraph.kind == "body" and in_references and not paragraph.marks:  # entries cite nothing
            paragraph.kind = "reference"
    headings = 0
    for at, paragraph in enumerate(paragraphs):
        if _is_named(paragraph, ABSTRACT_HEADING):
            paragraph.kind = "heading"
            _mark_abstract(paragraphs[at + 1 :])
            break
        if (headings := headings + (paragraph.kind == "heading")) > _HEADINGS_BEFORE_ABSTRACT:
            break


def _is_label_after_the_list(paragraph: Paragraph) -> bool:
    """Such as "Appendix A", typed with no heading's style."""
    return paragraph.length < 60 and "." not in paragraph.text and bool(AFTER_THE_LIST.match(paragraph.text))


def _mark_abstract(following: list[Paragraph]) -> None:
    """It ends at the next heading, unless it has headings of its own, from "Background" to "Conclusions"."""
    has_headings, length = bool(following) and following[0].kind == "heading", 0
    for paragraph in following:
        length += paragraph.length
        if length > _LONGEST_ABSTRACT or KEYWORDS.match(paragraph.text):
            break
        if paragraph.kind == "heading":
            if not has_headings or not _is_named(paragraph, _PART_OF_ABSTRACT):
                break
            has_headings = "conclusion" not in paragraph.text.lower()
        elif paragraph.kind == "body":
            paragraph.kind = "abstract"


def _is_named(paragraph: Paragraph, name: re.Pattern[str]) -> bool:
    may_be_heading = paragraph.kind in ("body", "heading", "title") and paragraph.length < 60
    return may_be_heading and bool(name.fullmatch(" ".join(paragraph.text.split())))
