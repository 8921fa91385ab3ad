"""People's names. A name is kept as "Family, Given" wherever its source shows which part is which."""

import html
import re

from topicite.sources.cleaning import plain

PARTICLE = r"v[ao]n|d[aeiou][lnrs]?|della|l[ae]|te[nr]|[ae]l|bin|zu"
_ORGANISATION = re.compile(
    r"\b(?:and|of|for|the|team|group|consortium|collaboration|committee|commission|council|organi[sz]ation|"
    r"institute|university|association|society|agency|nations|bank|foundation|developers)\b",
    re.IGNORECASE,
)
_INITIALS_LAST = re.compile(r"([^,]*[^,.\s]) ((?:[A-ZÀ-Þ]\.?[ -]{0,2}){1,4})")
_SCOPUS_AUTHOR_ID = re.compile(r" ?\(\d+\)$")
_AND_OTHERS = re.compile(r",? et\.? al\.?$")
_NOBODY = frozenset({"", "others", "et al", "anonymous", "anon", "no author name available"})
_SUFFIXES = frozenset({"Jr", "Jr.", "Sr", "Sr.", "II", "III"})
_AND = re.compile(r",? (?:and|AND|&) ")


def tidy_name(name: str) -> str:
    """Turn "Wedel M.J." and "Wedel MJ" into "Wedel, M.J.", and a placeholder into nothing."""
    name = _AND_OTHERS.sub("", _SCOPUS_AUTHOR_ID.sub("", plain(name))).strip(" ,;")
    if name.strip("[].").lower() in _NOBODY:
        return ""
    match = _INITIALS_LAST.fullmatch(name)
    return f"{match[1]}, {match[2]}" if match and match[2] not in _SUFFIXES else name


def join_name(family: str, given: str) -> str:
    return ", ".join(filter(None, (family.strip(), given.strip())))


def is_organisation(name: str) -> bool:
    return " " in name.partition(",")[0] and bool(_ORGANISATION.search(name.partition(",")[0]))


def family_name(name: str) -> str:
    """The part to cite a person by: "van der Aalst" of "van der Aalst, W." or "Wil van der Aalst"."""
    if "," in name or is_organisation(name):
        return name.partition(",")[0].strip()
    words = [word for word in name.split() if word not in _SUFFIXES]
    particles = (at for at, word in enumerate(words) if word.islower() and re.fullmatch(PARTICLE, word))
    return " ".join(words[next(particles, -1) :])


def split_names(text: str) -> list[str]:
    """The names in one cell of a sheet, however they are separated."""
    text = html.unescape(text)
    for separator in ";|\n":
        if separator in text:
            return [name for part in text.split(separator) for name in _people_in(part)]
    return [name for part in _AND.split(text) for name in _split_at_commas(part)]


def _people_in(part: str) -> list[str]:
    """PubMed puts a semicolon only before a group: "Ng A, Li B; Study Group"."""
    first, *others = map(str.strip, part.split(","))
    # In capitals, "VAN ECK, NEES JAN" would pass for two names with initials.
    is_list = not part.isupper() and all(map(_INITIALS_LAST.fullmatch, [first, *others[:1]]))
    return _split_at_commas(part) if is_list else [part]


def _split_at_commas(text: str) -> list[str]:
    pieces = [piece.strip() for piece in text.split(",") if piece.strip()]
    names: list[str] = []
    for piece in pieces:
        awaits_given = bool(names) and "," not in tidy_name(names[-1])
        is_initials = piece.isupper() and all(len(part) <= 2 for part in re.split(r"[. -]", piece))
        if awaits_given and (is_initials or " " not in names[-1] or " " not in piece):
            names[-1] += f", {piece}"
        else:
            names.append(piece)
    return names
