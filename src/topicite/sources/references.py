"""What a line of a reference list says about the work that it cites."""

import re

from topicite.corpus.work import Work
from topicite.sources.cleaning import find_arxiv_id, plain
from topicite.sources.fields import describe

_LONGEST_REFERENCE = 2000

_UPPER = "[A-ZÀ-ÖØ-ÞĆČĐİŁŘŚŞŠŻŽΑ-ΩА-Я]"
_PARTICLES = r"(?:(?:v[ao]n|d[aeiou][lnrs]?|della|l[ae]|te[nr]|[ae]l|bin|zu)[ -]|d['’]){0,2}"
_WORD = rf"{_UPPER}[\w'’`´¨-]{{1,30}}+"
_FAMILY = rf"{_PARTICLES}{_WORD}(?: {_PARTICLES}{_WORD}){{0,2}}"
_INITIALS = rf"{_UPPER}\.(?:[ -]?{_UPPER}\.|-\w\.){{0,4}}"
_BARE_INITIALS = rf"{_UPPER}(?:-?{_UPPER}){{0,3}}"
_GIVEN_FIRST = rf"(?:(?:{_INITIALS} ?|{_WORD} |{_UPPER} )){{1,4}}{_PARTICLES}{_WORD}"
_NAME_ENDS = r"(?=[,.:;]| and | & | et al| \(?\d{4}|$)"
_NAME_STYLES = [
    re.compile(rf"{_FAMILY},{{1,2}} ?(?:{_INITIALS}|{_BARE_INITIALS}{_NAME_ENDS})"),  # Blei, D. M.
    re.compile(
        rf"{_FAMILY} (?:{_INITIALS}(?=[,:;]| and | & | \(?\d{{4}})"
        rf"|{_BARE_INITIALS}{_NAME_ENDS})"
    ),  # Blei DM
    re.compile(rf"{_GIVEN_FIRST}{_NAME_ENDS}"),  # David M. Blei
]
_INVERTED_NAME = re.compile(rf"{_PARTICLES}{_WORD}, {_WORD}(?: {_WORD}| {_INITIALS})?(?=[,.]| and |(?<=\.) )")
_BETWEEN_NAMES = re.compile(
    r"(?:,? (?:Jr|Sr|II|III)\b\.?)?(?:[,;]? (?:and|&) |[,;] (?:(?:\.\.\.|…) (?:& )?)?)"
)
_AFTER_NAMES = re.compile(r"[,.:; ]*(?:(?:[Ee]t\.? al|and \d* ?others|\(?[Ee]d(?:itor)?s?\b\.?\)?)[,.:; ]+)*")
_ORGANISATION = re.compile(r"([^.,()\d]{2,80})[.,]? (?=\(?(?:19|20)\d\d[a-z]?[).])")

_LABEL = re.compile(r"\[[^\]]{1,20}\] ?|\d{1,3}[.)] ")
_YEAR = r"(?:1[5-9]|20)\d\d"
_LEADING_YEAR = re.compile(rf"(?:\(({_YEAR})[a-z]?(?:,[^)]{{0,20}})?\)[.,:]?|({_YEAR})[a-z]?[.,:]) ")
_BRACKETED_YEAR = re.compile(rf"\(({_YEAR})[a-z]?\)")
_LOOSE_YEAR = re.compile(rf"(?<![\w/–-])({_YEAR})(?![\d/–-]|\.\d)")
_LINK = re.compile(r"(?:https?://|www\.|\b(?:doi|DOI):? ?|\b10\.\d{4,9}/|arXiv:)\S+")
_QUOTED_TITLE = re.compile(r"[“\"‘](.{8,}?)(?:[,.]?[”\"]|[,.]’|’[,.])")
_TITLE_END = re.compile(
    rf"(?<!\bvs)(?<!\b[A-Z])(?<!\b[ei]\.[ge])\.(?: |$)|(?<=[?!]) (?=In\b|[A-Z][^.]*\d)|,? \({_YEAR}\)|, {_YEAR}\.?$"
    r"|, (?:in:? [A-Z]|pp?\. |vol\. )"
)
_NUMBERS = r"(?:\d|pp?\. |[Vv]ol\b|\(\d{4}\))"
_VENUE = re.compile(rf"[,.;: ]*(?:[Ii]n:? )?(.*?)(?:[,.;]? (?:{_NUMBERS}|pages |volume |\(pp)|,|\.?$)")
_PAGES = r"([A-Za-z]?\d+(?: ?[-–—]+ ?[A-Za-z]?\d+)?)"
_MARKED_PAGES = re.compile(rf"\b(?:pp?\.|pages?) ?{_PAGES}")
_VOLUME_AND_PAGES = re.compile(rf"\b(?!{_YEAR}\b)(\d{{1,4}}) ?(?:\([^()]{{1,12}}\))?(?:: ?|, ){_PAGES}")
_VOLUME = re.compile(
    r"\b[Vv]ol(?:ume|\.)? ?(\d+)|, (\d{1,4})(?: \([^()]{1,12}\)|, [\w-]{1,7})?, (?:pp?\. |\()"
)
_SCOPUS_ENDING = re.compile(rf", \({_YEAR}\)$")
_SCOPUS_NUMBERS = re.compile(rf", (?:\d[\w -]{{0,20}}, |pp?\. |\({_YEAR}\)$)")


def parse_reference(text: str) -> Work:
    """Read a reference in any common style. What cannot be told stays empty; the text is kept whole."""
    text = plain(text)[:_LONGEST_REFERENCE]
    if label := _LABEL.match(text):
        text = text[label.end() :]
    authors, rest = _take_authors(_LINK.sub("", text).strip())
    leading_year = _LEADING_YEAR.match(rest)
    title, source = _take_title(rest[leading_year.end() :] if leading_year else rest)
    years = _BRACKETED_YEAR.findall(source) or _LOOSE_YEAR.findall(source) or _LOOSE_YEAR.findall(rest)
    venue = _VENUE.match(_BRACKETED_YEAR.sub("", source, count=1))
    volume, pages = _volume_and_pages(source)
    if _is_journal(title, venue[1] if venue else "", volume):
        title, venue = "", _VENUE.match(rest[leading_year.end() :] if leading_year else rest)
    return describe(
        title=title,
        date=leading_year[0] if leading_year else years[-1] if years else "",
        authors=authors,
        venue=venue[1] if venue and not venue[1][:1].isdigit() else "",
        doi=text,
        volume=volume,
        pages=pages,
        arxiv=find_arxiv_id(text),
        reference=text,
    )


def split_references(text: str) -> list[str]:
    """The references in one Scopus field, where a semicolon may also stand between two authors."""
    references = []
    authors = ""
    for piece in map(str.strip, text.split(";")):
        if any(style.fullmatch(piece) for style in _NAME_STYLES[:2]) or _NAME_STYLES[1].fullmatch(
            piece.rstrip(".")
        ):
            authors += f"{piece}, "
        elif piece:
            references.append(authors + piece)
            authors = ""
    return references


def _take_authors(text: str) -> tuple[list[str], str]:
    """The opening list of names, in whichever style reaches furthest, and the text after it."""
    readings = [_names_in_style(text, style, style) for style in _NAME_STYLES]
    if not readings[0][1]:
        readings.append(_names_in_style(text, _INVERTED_NAME, _NAME_STYLES[2]))
    # A capitalised title can pass for "Given Family", so a style with initials is trusted first.
    end, names = max(readings[:2]) if readings[0][1] or readings[1][1] else max(readings)
    if readings[2][0] > end and len(readings[2][1]) >= len(names):
        end, names = readings[2]
    if not names and (organisation := _ORGANISATION.match(text)):
        end, names = organisation.end(), [organisation[1]]
    filler = _AFTER_NAMES.match(text, end)
    return names, text[filler.end() if filler and names else end :]


def _names_in_style(text: str, first: re.Pattern[str], others: re.Pattern[str]) -> tuple[int, list[str]]:
    names, end = [], 0
    name = first.match(text)
    while name:
        names.append(name[0].replace(",,", ","))
        end = name.end()
        gap = _BETWEEN_NAMES.match(text, end)
        name = others.match(text, gap.end()) if gap else None
    return end, names


def _take_title(text: str) -> tuple[str, str]:
    if _SCOPUS_ENDING.search(text) and (numbers := _SCOPUS_NUMBERS.search(text)):
        # Only commas divide "Title, Journal, 12, pp. 3-4, (2020)", and a title may have its own.
        title, comma, _ = text[: numbers.start()].rpartition(", ")
        end = len(title) if comma else numbers.start()
        return text[:end], text[end:]
    if quoted := _QUOTED_TITLE.match(text):
        return quoted[1], text[quoted.end() :]
    ending = _TITLE_END.search(text)
    end = ending.start() if ending else len(text)
    return text[:end].strip(" ,"), text[end:]


def _volume_and_pages(source: str) -> tuple[str, str]:
    volume, pages = _VOLUME.search(source), _MARKED_PAGES.search(source)
    if not volume and not pages and (both := _VOLUME_AND_PAGES.search(source)):
        return both[1], both[2]
    return (volume[1] or volume[2]) if volume else "", pages[1] if pages else ""


def _is_journal(title: str, venue: str, volume: str) -> bool:
    """Styles without titles leave a journal's name, or the start of it, where the title would be."""
    return len(title) < 4 or (
        bool(volume) and (" " not in title or bool(re.search(r", \d+\b", title) and not venue))
    )
