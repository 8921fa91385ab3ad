"""What a line of a reference list says about the work that it cites."""

import re

from topicite.corpus.work import Work
from topicite.sources.cleaning import find_arxiv_id, find_doi, plain
from topicite.sources.fields import describe
from topicite.sources.reference_authors import NAME_WITH_INITIALS, UPPER, YEAR, take_authors

_LONGEST_REFERENCE = 2000

_LABEL = re.compile(r"\[[^\]]{1,20}\] ?|\d{1,3}[.)] ")
_LEADING_YEAR = re.compile(rf"(?:\({YEAR}[a-z]?(?:,[^)]{{0,20}})?\)[.,:]?|{YEAR}[a-z]?[.,:]) ")
_BRACKETED_YEAR = re.compile(rf"\(({YEAR})[a-z]?\)")
_LOOSE_YEAR = re.compile(rf"(?<![\w/:–-])({YEAR})(?![\d/–-]|\.\d)")
_LINK = re.compile(r"(?:https?://|www\.|\b(?:doi|DOI):? ?|\b10\.\d{4,9}/|arXiv:)\S+")
_QUOTED_TITLE = re.compile(r"[“\"‘'](.{8,}?)(?:[,.?][”\"’']|[”\"’'][,.])")
_TITLE_END = re.compile(
    r"(?<!\bvs)(?<!\b[ei]\.[ge])(?<![A-Z]\.[A-Z])\.(?: (?!(?<=\b[A-Z]\. )[a-z])|$)"
    rf"|(?<=[?!]) (?=In\b|[A-Z][^.?]{{0,60}}[., ]+\d)|,? \({YEAR}\)"
    rf"|, {YEAR}$|, (?:in:? [A-Z]|pp?\. |vol\. |,)"
)
# Styles without titles go straight from the names to "Phys. Rev. Lett. 116, 061102".
_JOURNAL_WORD = rf"(?:{UPPER}[\w-]{{0,20}}|of|and|the|&)"
_JOURNAL_ONLY = re.compile(
    rf"(?:{_JOURNAL_WORD}(?: {_JOURNAL_WORD}){{0,6}}|(?:{_JOURNAL_WORD} )?(?:\w{{1,9}}\. ?){{2,6}}\w{{0,9}}"
    r"|\w{1,5}\. \w{1,12}),? \d{1,4} ?(?:\([^()]{1,12}\))?[,:] ?(?:pp?\. )?[A-Z]?\d"
)
_NUMBERS = r"(?:\d|pp?\. |[Vv]ol\b|\(\d{4}\))"
_VENUE = re.compile(
    rf"[,.;: ]*(?:[Ii]n:? (?:{YEAR} )?)?(.*?)"
    rf"(?:[,.;]? (?:{_NUMBERS}(?!\d*(?:st|nd|rd|th)|\d{{3}} [\w/]+ [A-Za-z])|pages |volume |\(pp)|,|\.?$)"
)
_PAGES = r"([A-Za-z]?\d+(?: ?[-–—]+ ?[A-Za-z]?\d+)?)"
_MARKED_PAGES = re.compile(rf"\b(?:pp?\.|pages?) ?{_PAGES}")
_VOLUME_AND_PAGES = re.compile(
    rf"\b(?!{YEAR}\b)(\d{{1,4}}) ?(?:\([^()]{{1,12}}\))?(?:: ?|, (?!{YEAR}$)|(?<=\)) ){_PAGES}"
)
_VOLUME = re.compile(
    r"\b[Vv]ol(?:ume|\.)? ?(\d+)|, (\d{1,4})(?: ?\([^()]{1,12}\)|, [\w-]{1,7})?, (?:pp?\. |\()"
)
_TITLE_BETWEEN_COMMAS = re.compile(
    rf"(.{{8,}}), (?=[^,]{{2,80}} \d+ (?:\(\d+\) )?\({YEAR}\))|([^“\"]{{8,}}?) (?=\({YEAR}\) \w)"
)
_SCOPUS_ENDING = re.compile(rf", \({YEAR}\)$")
_SCOPUS_NUMBERS = re.compile(rf", (?:\d[\w -]{{0,20}}, (?=[\d(]|pp?\. )|pp?\. |\({YEAR}\)$)")


def parse_reference(text: str) -> Work:
    """Read a reference in any common style. What cannot be told stays empty; the text is kept whole."""
    text = plain(text)[:_LONGEST_REFERENCE]
    if label := _LABEL.match(text):
        text = text[label.end() :]
    words = _LINK.sub("", text).strip(" .,;")
    if not words and find_doi(text):
        return describe(doi=text)
    authors, rest = take_authors(words)
    leading_year = _LEADING_YEAR.match(rest)
    follows_comma = words.removesuffix(rest).endswith(", ")
    title, source = _take_title(rest[leading_year.end() :] if leading_year else rest, follows_comma)
    years = _BRACKETED_YEAR.findall(source) or _LOOSE_YEAR.findall(source) or _LOOSE_YEAR.findall(rest)
    venue = _VENUE.match(_BRACKETED_YEAR.sub("", source, count=1))
    volume, pages = _volume_and_pages(source)
    return describe(
        title=title if len(title) > 3 else "",
        date=leading_year[0] if leading_year else years[-1] if years else "",
        authors=authors,
        venue=venue[1] if venue and not re.match(_NUMBERS, f"{venue[1]}. ") else "",
        doi=text,
        volume=volume,
        pages=pages,
        arxiv=find_arxiv_id(text),
        reference=text,
    )


def with_identifiers(text: str, doi: str, pmid: str) -> Work:
    """A reference whose source gives its ids beside its text."""
    work = parse_reference(text)
    work.doi = find_doi(doi) or work.doi
    if pmid:
        work.extra["pmid"] = plain(pmid)
    return work


def split_references(text: str) -> list[str]:
    """The references in one Scopus field, whose semicolons also stand between authors and in titles."""
    references: list[str] = []
    previous = ""
    for piece in filter(None, map(str.strip, text.split(";"))):
        if not references or len(references[-1]) > _LONGEST_REFERENCE:
            references.append(piece)
        elif NAME_WITH_INITIALS.fullmatch(previous):
            references[-1] += f", {piece}"
        elif _continues(references[-1], piece):
            references[-1] += f"; {piece}"
        else:
            references.append(piece)
        previous = piece
    return references


def _continues(reference: str, piece: str) -> bool:
    """Only a piece without authors can, and one reference has one year."""
    if (
        _SCOPUS_ENDING.search(reference)
        or NAME_WITH_INITIALS.match(piece)
        or not NAME_WITH_INITIALS.match(reference)
    ):
        return False
    return not (_BRACKETED_YEAR.search(piece) and _BRACKETED_YEAR.search(reference))


def _take_title(text: str, follows_comma: bool) -> tuple[str, str]:
    if _JOURNAL_ONLY.match(text):
        return "", text
    if _SCOPUS_ENDING.search(text) and (numbers := _SCOPUS_NUMBERS.search(text)):
        # Only commas divide "Title, Journal, 12, pp. 3-4, (2020)", and a title may have its own.
        title, comma, _ = text[: numbers.start()].rpartition(", ")
        end = len(title) if comma else numbers.start()
        return text[:end], text[end:]
    if quoted := _QUOTED_TITLE.match(text):
        return quoted[1], text[quoted.end() :]
    if follows_comma and (title_found := _TITLE_BETWEEN_COMMAS.match(text)):
        return title_found[1] or title_found[2], text[title_found.end() :]
    ending = _TITLE_END.search(text)
    end = ending.start() if ending else len(text)
    return text[:end].strip(" ,."), text[end:]


def _volume_and_pages(source: str) -> tuple[str, str]:
    volume, pages = _VOLUME.search(source), _MARKED_PAGES.search(source)
    if not volume and not pages and (both := _VOLUME_AND_PAGES.search(source)):
        return both[1], both[2]
    return (volume[1] or volume[2]) if volume else "", pages[1] if pages else ""
