"""A paper's title, authors, abstract, year and DOI, from its opening page."""

import re
from itertools import takewhile

from topicite.drafts.assembly import ABSTRACT_HEADING, KEYWORDS
from topicite.drafts.pdf_layout import RUN_IN_ABSTRACT, Block
from topicite.drafts.pdf_lines import Line, Pages, legible

_SHORTEST_ABSTRACT = 150
_FIRST_SECTION = re.compile(r"(?i)(?:(?:1|I)\.? )?(?:introduction|background)\b|(?-i:I\. [A-Z]{4})")
_NOT_A_TITLE = re.compile(
    r"(?i)(?:(?:original|research|review) (?:article|paper)|open access|journal of|arxiv:)"
)
_INSTITUTION = re.compile(
    r"(?i)\b(?:univ|institut|depart|dept|school|college|lab|cent(?:er|re)|research|inc\b|corp|faculty|academy"
    r"|science|technolog|engineering|hospital|member|anonymous|group|note\b|states|kingdom)"
)
_PERSON = re.compile(r"(?:[A-ZÀ-Þ][^\W\d_]*[.'’-]{0,2} ?|(?:v[ao]n|de[rln]?|da|di) ){2,6}+")
_DATED = re.compile(
    r"(?:©|\(c\)|[Cc]opyright|Published|Accepted|Proceedings|Conference|arXiv:\S+)[^\r\n]{0,100}?\b((?:19|20)\d\d)\b(?![.–-]\d)"
)
_DOI = re.compile(r"\b10\.\d{4,9}/\S+\w")


def mark_front_matter(blocks: list[Block], metadata: dict[str, str]) -> list[Line]:
    """Set the kinds of the title and the abstract, and hide the rest. Returns the lines under the title."""
    opening = list(takewhile(lambda block: block.lines[0].page <= blocks[0].lines[0].page + 1, blocks))
    title = _title(opening, metadata.get("Title", ""))
    abstract = _abstract(opening, title)
    after_title = opening[title + 1 : abstract[0] if abstract else title + 2] if title is not None else []
    if abstract:
        for block in blocks[: abstract[0]]:
            block.kind = "table"
        for at in abstract:
            blocks[at].kind = "abstract"
    if title is not None:
        blocks[title].kind = "title"
    return [line for block in after_title for line in block.lines]


def authors(lines: list[Line], pages: Pages) -> list[str]:
    """Names in the font of the first line under the title that holds any."""
    names: list[str] = []
    size = None
    for line in lines[:40]:
        found = [name for name in _parts(line.text) if _is_person(name)]
        if found and found[0].isupper():  # "ADA LOVELACE, Some Place"
            found = list(filter(str.isupper, found))
        elif _INSTITUTION.search(line.text):
            continue
        if found and size in (None, line.size):
            names, size = names + found, line.size
    stated = [name for name in _parts(pages.metadata.get("Author", "")) if _is_person(name)]
    # The metadata may name only the first author, or a typist.
    is_printed = all(name.split()[-1] in pages.first_page for name in stated)
    return list(dict.fromkeys(stated if stated and is_printed and len(stated) >= len(names) / 2 else names))


def year(pages: Pages) -> int | None:
    return max(map(int, _DATED.findall(pages.first_page)), default=None)


def doi(pages: Pages, cited: list[str]) -> str:
    """The first DOI of the metadata or the first page that is not that of a reference."""
    candidates = _DOI.findall(f"{pages.metadata.get('Subject', '')} {pages.first_page}")
    own = (found for found in candidates[:20] if not any(found.rstrip(".") in entry for entry in cited))
    # Supplements and templates have DOIs too: 10.7717/peerj.1/fig-1, 10.1145/nnnnnnn.
    return next(
        (found for found in own if not re.search(r"(?i)nnnn|xxxx|/(?:fig|supp|table)-|zenodo", found)), ""
    )


def _title(opening: list[Block], stated: str) -> int | None:
    """The block that the metadata names, or else the one in the largest type."""
    on_first_page = sum(block.lines[0].page == opening[0].lines[0].page for block in opening)
    # Behind a cover sheet, the paper's own title stands above the abstract.
    abstract = next((at for at, block in enumerate(opening) if ABSTRACT_HEADING.fullmatch(block.text)), 0)
    front = opening[: max(on_first_page, abstract)]
    for at, block in enumerate(front):
        if len(stated) > 15 and _letters(block.text) == _letters(stated):
            return at
    candidates = [
        (block.lines[0].size, block.lines[0].y, at)
        for at, block in enumerate(front)
        if block.kind != "reference" and _is_title_like(block.text)
    ]
    if not candidates:
        return None
    size, _, at = max(candidates)
    stands_out = front[at].kind == "heading" or size > min(block.lines[0].size for block in front)
    return at if stands_out and not front[at].text.endswith(".") else None


def _is_title_like(text: str) -> bool:
    is_numbered = re.match(r"\d\.? ", text)
    return 8 <= len(text) <= 350 and not (
        is_numbered or _NOT_A_TITLE.match(text) or ABSTRACT_HEADING.fullmatch(text)
    )


def _abstract(opening: list[Block], title: int | None) -> list[int]:
    for at, block in enumerate(opening):
        if ABSTRACT_HEADING.fullmatch(block.text):
            return _paragraphs_from(opening, at + 1)
        if RUN_IN_ABSTRACT.match(block.text) and at != title:
            return _paragraphs_from(opening, at)
    return [] if title is None else _unheaded_abstract(opening, title)


def _unheaded_abstract(opening: list[Block], title: int) -> list[int]:
    """The first long paragraph under the title, if it is set apart from the body."""
    body_sizes = [block.lines[0].size for block in opening[-12:] if block.kind == "body"]
    for at, block in enumerate(opening[title + 1 :], title + 1):
        if _FIRST_SECTION.match(block.text):
            break
        if len(block.text) > _SHORTEST_ABSTRACT and _is_running_text(block):
            first, following = block.lines[0], opening[at + 1 : at + 3]
            is_closed = any(
                _FIRST_SECTION.match(after.text) or KEYWORDS.match(after.text) for after in following
            )
            is_distinct = first.bold or (body_sizes and first.size not in body_sizes)
            return [at] if is_closed or is_distinct else []
    return []


def _paragraphs_from(opening: list[Block], start: int) -> list[int]:
    found: list[int] = []
    for at, block in enumerate(opening[start:], start):
        if not found:
            found += [at] * (len(block.text) > 60)
            continue
        first = opening[found[0]].lines[0]
        if KEYWORDS.match(block.text) or block.kind == "heading" or len(found) > 6:
            break
        if block.lines[0].size != first.size or abs(block.lines[0].left - first.left) > 3 * first.size:
            break
        found.append(at)
    return found


def _is_running_text(block: Block) -> bool:
    words = block.text.split()
    return sum(word.islower() for word in words) > 0.6 * len(words)


def _parts(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;·•&\d*∗†‡§¶♦♣♠♥]|\band\b|\bAND\b", legible(text[:500]))]


def _is_person(name: str) -> bool:
    return " " in name and len(name) < 40 and bool(_PERSON.fullmatch(name)) and not _INSTITUTION.search(name)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", legible(text)).casefold()
