"""What the commands and environments of LaTeX and its common packages mean for a draft's words."""

import re
from functools import cache, lru_cache
from typing import Any

from topicite.drafts.paragraph import Kind


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


CITES = re.compile(
    r"(?!Declare|AtEvery|AtNext|set|new(?!cite\b)|def)[a-zA-Z]{0,20}[cC]ite(?!style|text|reset|indextrue)"
    r"[a-zA-Z]{0,20}|(?:text|block)cquote"
)
CITATION = re.compile(
    rf"\\(?P<command>{CITES.pattern})\*?(?P<notes>\[[^\[\]]{{0,200}}\]){{0,2}}\{{(?P<keys>[^{{}}]{{1,2000}})\}}"
)
IN_TEXT_CITES = re.compile(
    r"(?i:textcites?|citet|citealt|citeauthor\w*|citetitle|fullcite|newcite|citeasnoun|citetalias)"
    r"|(?:short|full)?cite[AN]"
)
STANDALONE_CITES = re.compile(r"(?i)(?:auto|paren|foot|footfull|super|smart|up)?cites?|citep")
"""Commands that can close any sentence. Only these take a further key, or are copied for a new citation."""

PARAGRAPH_KINDS: dict[str, Kind] = {
    **dict.fromkeys(
        _names("part chapter section subsection subsubsection paragraph subparagraph"), "heading"
    ),
    **dict.fromkeys(_names("frametitle framesubtitle addchap addsec"), "heading"),
    **dict.fromkeys(_names("title Title icmltitle"), "title"),
    **dict.fromkeys(_names("abstract Abstract"), "abstract"),
    **dict.fromkeys(_names("footnote footnotetext endnote sidenote caption subcaption"), "note"),
}
"""Commands whose argument is a paragraph of its own."""

IMPORTS = _names("subfile subfileinclude import subimport inputfrom subinputfrom includefrom subincludefrom")
"""Includes after which file names count from the included file's folder."""
INCLUDES = IMPORTS | _names("input include InputIfFileExists SweaveInput")
BIBLIOGRAPHIES = _names("bibliography addbibresource addglobalbib nobibliography")
DEFINITIONS = _names("""
    newcommand renewcommand providecommand DeclareRobustCommand def gdef edef let
    NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand newenvironment renewenvironment
""")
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
            bibfield natexlab linespread shorttitle titlerunning authorrunning orcid markright
            newcounter stepcounter urlstyle includesvg includestandalone epsfig ead tnoteref tnotetext
            corref cortext fnref fntext ifthenelse texorpdfstring
        """),
        1,
    ),
    **dict.fromkeys(
        _names("""
            setlength addtolength setcounter addtocounter resizebox rule fontsize markboth newtheorem
            DeclareMathOperator inputminted numberwithin multicolumn icmlauthor icmlaffiliation pdfbookmark
            defcitealias newglossaryentry setkeys
        """),
        2,
    ),
    **dict.fromkeys(_names("definecolor addcontentsline newacronym"), 3),
}
"""How many of a command's first arguments are not text."""

FORMULAS = _names("""
    equation align alignat flalign gather multline eqnarray displaymath math dmath IEEEeqnarray empheq
""")
_NOT_PROSE = _names("""
    tabular tabularx tabulary tabu tblr longtable longtblr supertabular deluxetable tabbing array
    tikzpicture picture pspicture algorithmic algorithm keyword keywords IEEEkeywords
    xltabular NiceTabular tikzcd circuitikz forest IEEEbiography IEEEbiographynophoto
""")
ENVIRONMENT_KINDS: dict[str, Kind] = {
    **dict.fromkeys(_NOT_PROSE, "table"),
    "abstract": "abstract",
    "thebibliography": "reference",
}
ENVIRONMENT_ARGUMENTS = {
    **dict.fromkeys(_names("minipage subfigure subtable multicols spacing adjustbox otherlanguage"), 1),
    **dict.fromkeys(_names("column block alertblock exampleblock"), 1),
    **dict.fromkeys(_names("wrapfigure wraptable adjustwidth"), 2),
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
