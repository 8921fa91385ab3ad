"""A PDF's running heads, footers and page numbers."""

import re
from collections import defaultdict
from itertools import groupby

from topicite.drafts.pdf_lines import Line, Pages


def without_margins(pages: Pages) -> Pages:
    """Leave out what recurs at the same height at the top or foot of pages, whatever its page number."""
    alike: dict[tuple[str, int], list[Line]] = defaultdict(list)
    for _, lines in groupby(pages.lines, lambda line: line.page):
        for line in _outermost(list(lines)):
            alike[_constant_part(line.text), round(line.y / 5)].append(line)
    least = 2 if pages.page_count < 8 else 3
    recurring = (lines for lines in alike.values() if len({line.page for line in lines}) >= least)
    margins = {id(line) for lines in recurring for line in lines}
    return pages._replace(lines=[line for line in pages.lines if id(line) not in margins])


def _outermost(lines: list[Line]) -> list[Line]:
    heights = sorted({round(line.y) for line in lines})
    edges = {*heights[:3], *heights[-3:]}
    return [line for line in lines if round(line.y) in edges]


def _constant_part(text: str) -> str:
    """The last lines of references, such as "12–19, 2003.", differ only in digits, so they keep them."""
    return re.sub(r"^\d+ |\s" if re.search(r"\b(?:19|20)\d\d\)?\.$", text) else r"[\d\s]", "", text)
