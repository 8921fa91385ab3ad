"""What the commands and environments of LaTeX and its common packages mean for a draft's words."""

import re
from functools import cache, lru_cache
from typing import Any

from topicite.drafts.paragraph import Kind


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


CITES = re.compile(r"(?!Declare|AtEvery|AtNext|set|new|def)\w*[cC]ite(?!style|text|reset|indextrue)\w*")
IN_TEXT_CITES = re.compile(
    r"(?i:textcites?|citet|citealt|citeauthor\w*|citetitle|fullcite|newcite|citeasnoun)|citeA"
)
PARTIAL_CITES = re.compile(r"(?i).*(?:year|date|url|num).*|shortcite|citealp")
"""Commands that print too little, or too little around it, to stand as a citation on their own."""

PARAGRAPH_KINDS: dict[str, Kind] = {
    **dict.fromkeys(
        _names("part chapter section subsection subsubsection paragraph subparagraph"), "heading"
    ),
    **dict.fromkeys(_names("frametitle addchap addsec"), "heading"),
    **dict.fromkeys(_names("title Title icmltitle"), "title"),
    **dict.fromkeys(_names("abstract Abstract"), "abstract"),
    **dict.fromkeys(_names("footnote footnotetext endnote sidenote caption subcaption"), "note"),
}
"""Commands whose argument is a paragraph of its own."""

INCLUDES = _names("input include subfile import subimport inputfrom subinputfrom includefrom SweaveInput")
BIBLIOGRAPHIES = _names("bibliography addbibresource addglobalbib nobibliography")
DEFINITIONS = _names("newcommand renewcommand providecommand DeclareRobustCommand def gdef edef")
BREAKS = _names("item bibitem par newpage clearpage bigskip medskip printbibliography")
CROSS_REFERENCES = _names("ref eqref autoref cref Cref vref pageref nameref ensuremath Sexpr doi")

SILENT_ARGUMENTS = {
    **dict.fromkeys(
        _names("""
            label index includegraphics includepdf includeonly usepackage documentclass bibliographystyle
            author affiliation affil address institute institution email thanks date keywords keyword
            ccsdesc vspace hspace color pagestyle thispagestyle pagenumbering hypersetup graphicspath
            geometry lstset tikzset captionsetup todo marginpar textcolor colorbox scalebox rotatebox
            raisebox parbox phantom lstinputlisting verbatiminput VerbatimInput Description setcitestyle
            citestyle fontfamily deleted sout foreignlanguage selectlanguage hyperlink hypertarget bibinfo
            bibfield natexlab mintinline linespread shorttitle titlerunning authorrunning orcid markright
            newcounter stepcounter urlstyle
        """),
        1,
    ),
    **dict.fromkeys(
        _names("""
            setlength addtolength setcounter addtocounter resizebox rule fontsize markboth newtheorem
            DeclareMathOperator inputminted numberwithin multicolumn icmlauthor icmlaffiliation pdfbookmark
        """),
        2,
    ),
    **dict.fromkeys(_names("definecolor addcontentsline newenvironment renewenvironment newacronym"), 3),
}
"""How many of a command's first arguments are not text."""

FORMULAS = _names("""
    equation align alignat flalign gather multline eqnarray displaymath math dmath IEEEeqnarray
""")
_NOT_PROSE = _names("""
    tabular tabularx tabulary tabu tblr longtable longtblr supertabular deluxetable tabbing array
    tikzpicture picture pspicture algorithmic algorithm keyword keywords IEEEkeywords
""")
ENVIRONMENT_KINDS: dict[str, Kind] = {
    **dict.fromkeys(_NOT_PROSE, "table"),
    "abstract": "abstract",
    "thebibliography": "reference",
}
ENVIRONMENT_ARGUMENTS = {
    "minipage": 1,
    "subfigure": 1,
    "multicols": 1,
    "wrapfigure": 2,
    "wraptable": 2,
    "spacing": 1,
}

SIGNS = {"~": " ", "&": " ", "--": "–", "---": "—", "``": "“", "''": "”", "`": "‘", "\\": " "}
SYMBOLS = {
    **{sign: sign for sign in "%&$#_{}"},
    **dict.fromkeys(["\\", " ", ",", ";", ":", "quad", "qquad", "newline", "linebreak", "newblock"], " "),
    **{name: name for name in ("LaTeX", "TeX", "BibTeX")},
    "eg": "e.g.",
    "ie": "i.e.",
    "etal": "et al.",
    "dots": "…",
    "ldots": "…",
}
LETTERS = re.compile(r"ss|ae|AE|oe|OE|aa|AA|[oOlLiSP]|text(?:e[mn]dash|quote\w+|degree|mu|pm|times)")


@lru_cache(maxsize=1024)
def letter(markup: str) -> str:
    """An accented or special letter, as Unicode."""
    return _converter().latex_to_text(markup)


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()
