"""Works as BibTeX that compiles, whatever their titles hold."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from topicite.corpus.work import Work
from topicite.sources.cleaning import plain
from topicite.sources.latex_symbols import with_initials_as_commands, with_symbol_commands
from topicite.sources.linking.keys import citation_key
from topicite.sources.linking.traits import title_of
from topicite.sources.names import is_organisation

_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_"}
    | {
        "\\": r"\textbackslash{}",
        "{": r"\textbraceleft{}",  # BibTeX counts even an escaped brace.
        "}": r"\textbraceright{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
    }
)
_MONTH_MACROS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ADDRESS_FIELDS = frozenset({"doi", "url", "eprint"})
_UNSAFE_IN_ADDRESS = re.compile(r"[\\{}^\s]")
_UNSAFE_IN_DOI = re.compile(r"[%#&$\\{}^\s]")
_BARE_SIGN = re.compile(r"\\(?:url|href)\{[^{}]*\}|\\.|\$[^$]*\$|([&%#_$])")
_COMMAND = re.compile(r"\\([a-zA-Z]+)")
_ACTING_COMMAND = re.compile(
    r"input|include\w*|\w*(?:write|read|open|def|command|catcode|csname|lua|shell|file)\w*|let|special|begin|end",
    re.IGNORECASE,
)
_INNER_CAPITAL = re.compile(r"(?<![\w\\])\w+?[A-Z]\w*")
_VENUE_FIELD = {
    "article": "journal",
    "inproceedings": "booktitle",
    "incollection": "booktitle",
    "phdthesis": "school",
    "techreport": "institution",
    "book": "series",
    "misc": "howpublished",
}


def to_bibtex(works: Iterable[Work]) -> str:
    """An entry that came from BibTeX keeps its own markup; all other text is escaped."""
    return "\n".join(map(_entry, works))


def _entry(work: Work) -> str:
    kind, original = work.extra.get("type"), work.extra.get("bibtex")
    if isinstance(original, dict) and original and isinstance(kind, str) and _is_entry_type(kind):
        fields = {
            name: _kept(name, str(value)) for name, value in original.items() if re.fullmatch("[a-z]+", name)
        }
        fields.setdefault("doi", _address(work.doi))
    else:
        kind = kind if isinstance(kind, str) and kind in _VENUE_FIELD else _likely_type(work)
        fields = _fields(work, kind)
    _make_doi_printable(fields)
    lines = "".join(f"  {name} = {_enclosed(name, value)},\n" for name, value in fields.items() if value)
    return f"@{kind}{{{citation_key(work)},\n{lines}}}\n"


def _make_doi_printable(fields: dict[str, str]) -> None:
    """Some styles print this field as LaTeX and others verbatim, so no escape suits both. A note does."""
    doi = fields["doi"] = plain(unquote(fields["doi"]))
    if _UNSAFE_IN_DOI.search(doi):
        fields["note"] = ". ".join(filter(None, (fields.get("note"), f"doi: {_escaped(doi)}")))
        del fields["doi"]


def _enclosed(name: str, value: str) -> str:
    return value if name == "month" and value in _MONTH_MACROS else f"{{{value}}}"


def _is_entry_type(kind: str) -> bool:
    return bool(re.fullmatch("[a-z]+", kind)) and kind not in ("string", "preamble", "comment")


def _likely_type(work: Work) -> str:
    if re.search(r"(?i)\b(?:proc|conf|workshop|symposium)", work.venue):
        return "inproceedings"
    return "article" if work.venue else "misc"


def _fields(work: Work, kind: str) -> dict[str, str]:
    def detail(name: str) -> str:
        return str(work.extra.get(name) or "")

    title = title_of(work)
    return {
        "author": " and ".join(map(_name, work.authors)),
        "title": _INNER_CAPITAL.sub(r"{\g<0>}", _escaped(title)) if not title.isupper() else _escaped(title),
        _VENUE_FIELD[kind]: _escaped(work.venue),
        "year": str(work.year or ""),
        "volume": _escaped(detail("volume")),
        "number": _escaped(detail("number")),
        "pages": re.sub("[-–]+", "--", _escaped(detail("pages"))),
        "publisher": _escaped(detail("publisher")),
        "doi": _address(work.doi),
        "eprint": _address(detail("arxiv")),
        "archiveprefix": "arXiv" if detail("arxiv") else "",
        "url": "" if work.doi else _address(detail("url")),
        "note": "" if title or work.venue else _escaped(work.title),
    }


def _name(name: str) -> str:
    is_one_unit = is_organisation(name) or " and " in name.lower() or name.count(",") > 2
    return f"{{{_escaped(name)}}}" if is_one_unit else with_initials_as_commands(_escaped(name))


def _escaped(text: str) -> str:
    return with_symbol_commands(plain(text).translate(_ESCAPES))


def _address(text: str) -> str:
    return _UNSAFE_IN_ADDRESS.sub(lambda sign: f"%{ord(sign[0]):02X}", plain(text))


def _kept(name: str, latex: str) -> str:
    """Exporters leave & and % bare. Markup that is unbalanced, or does more than format, is shown as text."""
    if name in _ADDRESS_FIELDS:
        return _address(re.sub(r"[\\{}]", "", latex).partition(" ")[0])
    acts = "^^" in latex or any(map(_ACTING_COMMAND.fullmatch, _COMMAND.findall(latex)))
    if acts or not _is_balanced(latex) or latex.endswith("\\") or not latex.isprintable():
        return _escaped(latex)
    return with_symbol_commands(
        _BARE_SIGN.sub(lambda match: f"\\{match[1]}" if match[1] else match[0], latex)
    )


def _is_balanced(latex: str) -> bool:
    depth = 0
    for brace in re.findall("[{}]", latex):
        depth += 1 if brace == "{" else -1
        if depth < 0:
            return False
    return depth == 0
