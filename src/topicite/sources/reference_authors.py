"""The list of authors that a reference opens with."""

import re

from topicite.sources.names import PARTICLE, split_names

YEAR = r"(?:1[5-9]|20)\d\d"
UPPER = "[A-ZÀ-ÖØ-ÞĆČĐİŁŘŚŞŠŻŽΑ-ΩА-Я]"
_PARTICLES = rf"(?:(?:{PARTICLE})[ -]|d['’]){{0,2}}"
_WORD = rf"{UPPER}[\w'’`´¨‐-]{{1,30}}+"
_FAMILY = rf"{_PARTICLES}{_WORD}(?: {_PARTICLES}{_WORD}){{0,2}}"
_INITIALS = rf"{UPPER}\.(?:[ ‐-]?{UPPER}\.|[‐-]\w\.){{0,4}}"
_JUNIOR = r"(?:Jr|Sr|II|III|2nd|3rd)\b"
_NAME_ENDS = rf"(?=[,.:;]| and | & | [Ee]t al| {_JUNIOR}| \(?\d{{4}}| \(Eds?\b|$)"
_BARE_INITIALS = rf"{UPPER}(?:[‐-]?{UPPER}){{0,3}}{_NAME_ENDS}"
# As in "Blei, D. M.", in "Blei D.M." or "Blei DM", in "David M. Blei", and in "Blei, David M."
_COMMA_AND_INITIALS = re.compile(rf"{_FAMILY},{{1,2}} ?(?:{_INITIALS}|{_BARE_INITIALS})")
_INITIALS_LAST = re.compile(rf"{_FAMILY} (?:{_INITIALS}{_NAME_ENDS}|{_BARE_INITIALS})")
_GIVEN_FIRST = re.compile(rf"(?:{_INITIALS} ?|{_WORD} |{UPPER} ){{1,4}}{_PARTICLES}{_WORD}{_NAME_ENDS}")
_COMMA_AND_GIVEN = re.compile(rf"{_PARTICLES}{_WORD}, {_WORD}(?: {_WORD})?(?: {_INITIALS}|{_NAME_ENDS})")
NAME_WITH_INITIALS = re.compile(f"{_COMMA_AND_INITIALS.pattern}|{_INITIALS_LAST.pattern}")
_BETWEEN_NAMES = re.compile(rf"(?:,? {_JUNIOR}\.?)?(?:[,;]? (?:and|&) |[,;] (?:(?:\.\.\.|…) (?:& )?)?)")
# A capitalised title can pass for a name, but no "and" comes before it.
_LAST_NAME_FOLLOWS = re.compile(r"[,.] (?:and|&) ")
_AFTER_NAMES = re.compile(
    rf"[,.:; ]*(?:(?:[Ee]t\.? al|{_JUNIOR}|and \d* ?others|\(?[Ee]d(?:itor)?s?\b\.?\)?)[,.:; ]+)*"
)
_ORGANISATION = re.compile(r"([^.,()\d]{2,80}(?:\([A-Z]+\))?)[.,]? (?=\(?(?:19|20)\d\d[a-z]?[).].)")
_MORE_NAMES = re.compile(rf"((?:[^\d:]{{0,900}} )?(?:and|&) [^\d:,]{{3,40}}?)\.? (?=\(?{YEAR}[a-z]?\)?\. .)")


def take_authors(text: str) -> tuple[list[str], str]:
    """The opening list of names, in whichever style reaches furthest, and the text after it."""
    first = _COMMA_AND_INITIALS if _COMMA_AND_INITIALS.match(text) else _INITIALS_LAST
    end, names = _names_in_style(text, first, NAME_WITH_INITIALS)
    if len(names) < 2:  # "David M. Blei" begins like "Blei D.", and "Blei, D. M., A. Y. Ng" changes style.
        for opening in (_GIVEN_FIRST, _COMMA_AND_GIVEN, first):
            other_end, others = _names_in_style(text, opening, _GIVEN_FIRST)
            if not names or (
                other_end > end and (opening is not first or _LAST_NAME_FOLLOWS.search(text, 0, other_end))
            ):
                end, names = other_end, others
    if not names and (organisation := _ORGANISATION.match(text)):
        end, names = organisation.end(), [organisation[1]]
    # One odd name stops a style, but a year after the last name shows where the list ends.
    if names and text[end : end + 1] in ", " and (more := _MORE_NAMES.match(text, end)):
        end, names = more.end(), names + split_names(more[1])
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
