"""The LaTeX of a BibTeX field, as plain text.

pylatexenc knows the symbols, but it is slow, and takes a bare % or & for syntax, which in real
abstracts they are not. So it is asked about one command at a time, and each answer is remembered.
"""

import re
from functools import cache, lru_cache

from pylatexenc.latex2text import LatexNodes2Text

_ACCENTED = r"\\(?:[`'^\"~=.] ?|[uvHcdbkr](?: |(?=\{)))(?:\{+\\?[a-zA-Z]\}+|\\[ij]\b ?|[a-zA-Z])"
_UNPRINTED = r"\\(?:href|(?:text)?color|noop(?:sort)?)\{[^{}]*\}"
_SYNTAX = re.compile(rf"{_ACCENTED}|{_UNPRINTED}|\\[a-zA-Z]+ ?|\\.|(?<!/)~|---?|``|''", re.DOTALL)
_MATHEMATICS = re.compile(r"(?<!\\)\$([^$\s](?:[^$]{0,300}[^$\s\\])?)\$(?!\d)")
# Braces that are text pass as \x01 and \x02 while those that group are removed.
_KNOWN = {
    "~": " ", "--": "–", "---": "—", "``": "“", "''": "”", r"\\": " ", r"\-": "", r"\%": "%", r"\par": " ",
    r"\{": "\x01", r"\textbraceleft": "\x01", r"\}": "\x02", r"\textbraceright": "\x02",
    r"\textbackslash": "\\", r"\textless": "<", r"\textgreater": ">", r"\textbar": "|",
    r"\textunderscore": "_", r"\textasciicircum": "^", r"\LaTeX": "LaTeX", r"\TeX": "TeX", r"\sqrt": "√",
}  # fmt: skip
_LETTERS = frozenset({"aa", "AA", "ae", "AE", "oe", "OE", "o", "O", "l", "L", "ss", "i", "j"})


def latex_to_text(latex: str) -> str:
    if "$" in latex:
        latex = _MATHEMATICS.sub(r"{\1}", latex)
    if "\\" in latex or "~" in latex or "--" in latex or "``" in latex or "''" in latex:
        latex = _SYNTAX.sub(lambda match: _meaning(match[0]), latex)
    return latex.replace("{", "").replace("}", "").replace("\x01", "{").replace("\x02", "}")


@lru_cache(maxsize=4096)
def _meaning(syntax: str) -> str:
    command = syntax.rstrip(" ")
    if re.fullmatch(_ACCENTED, syntax):
        letter = command.rstrip("}")[-1]
        return _converter().latex_to_text(f"{command[:2]}{{{letter}}}")
    if re.fullmatch(_UNPRINTED, syntax):
        return ""
    # Authors mean the space in "\alpha helix", though TeX drops it; in "Gro\ss e" they do not.
    space = "" if command[1:] in _LETTERS else syntax[len(command) :]
    if command in _KNOWN:
        return _KNOWN[command] + space
    symbol = _converter().latex_context.get_macro_spec(command[1:])
    text = symbol.simplify_repl if symbol else None
    return (text if isinstance(text, str) and "%" not in text else "") + space


@cache
def _converter() -> LatexNodes2Text:
    return LatexNodes2Text()
