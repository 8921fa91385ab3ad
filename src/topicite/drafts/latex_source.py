"""One LaTeX file as tokens and arguments. Comments and verbatim text are blanked, so offsets hold."""

import re
from collections.abc import Iterator

from topicite.drafts.paragraph import plain_spacing

SKIPPED, VERBATIM = "\0", "\1"

_VERBATIM_ENVIRONMENTS = (
    r"[BL]?[Vv]erbatim\*?|lstlisting|minted|comment|alltt|filecontents\*?|CCSXML|[A-Z][a-z]?(?:input|output)"
    r"|Code(?:Input|Output)?|py(?:code|console|block)|python"
)
_MINTED = r"mint(?:inline)?\{\w{1,30}\}"
_NOT_TEX = re.compile(
    rf"""(?P<block>\\begin\s?\{{(?P<name>{_VERBATIM_ENVIRONMENTS})\}}(?s:.*?)(?:\\end\s?\{{(?P=name)\}}|\Z)
        | ^<<[^\n]{{0,500}}>>=(?s:.*?)(?:^@|\Z) | ^\\endinput\b(?s:.*))
    | (?P<inline>\\(?:url|path|nolinkurl|lstinline(?:\[[^\]\n]{{0,200}}\])?)\{{[^}}\n]{{0,2000}}\}}
        | \\(?:{_MINTED}\{{|code\{{(?=[^}}\n\\]{{0,200}}\$))[^}}\n]{{0,2000}}\}}
        | \\(?:[Vv]erb\*?|lstinline|url|{_MINTED})(?P<fence>[^a-zA-Z\s{{\[\\}}])[^\n]{{0,2000}}?(?P=fence))
    | (?P<address>\\href\{{[^}}\n]{{0,2000}}\}})
    | \\[\\%]
    | (?P<comment>%[^\n]*|\\let\s?\\[a-zA-Z@]{{1,50}}[ =]{{0,3}}\\(?![a-z]{{0,9}}cite)[a-zA-Z@]+)""",
    re.VERBOSE | re.MULTILINE,
)
_IN_PARAGRAPH = r"(?:\\[^\n]|[^\n]|\n(?![ \t]*\n))*?"
_PARAGRAPH_END = r"(?=\n[ \t]*\n)|\Z"
OVERLAY = re.compile(r"<[\d+.-][\w+.,|@() -]{0,30}>")  # beamer's \item<2->
_TOKEN = re.compile(
    rf"""(?P<blank_line>\n[ \t]*\n\s*)
    | (?P<words>(?:[^\\{{}}$~`'\-\n&\0\1]++|\n(?![ \t]*\n)|'(?!')|-(?!-))++)
    | (?P<display>\$\${_IN_PARAGRAPH}(?:\$\$|{_PARAGRAPH_END})|\\\[{_IN_PARAGRAPH}(?:\\\]|{_PARAGRAPH_END}))
    | (?P<formula>\${_IN_PARAGRAPH}(?:\$|{_PARAGRAPH_END})|\\\({_IN_PARAGRAPH}(?:\\\)|{_PARAGRAPH_END}))
    | (?P<accent>\\(?:[`'^"~=.]|[cvuHkrdb](?![a-zA-Z])\ ?)(?:\{{\\?[a-zA-Z]\}}|\\i\b\ ?|[a-zA-Z]))
    | \\(?P<command>[a-zA-Z@]+|[^\n])\*?(?:{OVERLAY.pattern})?
    | (?P<verbatim>\x01\0*)
    | (?P<skipped>\0+|\{{)
    | (?P<closing>\}})
    | (?P<sign>---?|``|''|(?s:.))""",
    re.VERBOSE,
)
_CONDITIONAL = re.compile(r"\\(?:if(?!f\b|thenelse)[a-zA-Z@]*|fi\b|else\b)")
_BRACE = re.compile(r"\\.|[{}]")
_GAP = r"[ \t\0]*+\n?[ \t\0]*+"
_OPENING = re.compile(_GAP + r"\{")
_OPTION = re.compile(_GAP + r"\[")
_OPTION_SIGN = re.compile(r"(?<!\\)[\[\]{}]")
_LONGEST_OPTION = 1000


class Source:
    """A cursor in a file."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = _NOT_TEX.sub(_blank, plain_spacing(text))
        self.at = self._end = 0
        self._closing_of = _pair_braces(self.text)

    def tokens(self, start: int, end: int) -> Iterator[re.Match[str]]:
        """The tokens of a span, less those that the caller steps over."""
        outer_end, self.at, self._end = self._end, start, end
        while self.at < end and (token := self.take(_TOKEN)):
            yield token
        self._end = outer_end

    def is_before(self, *beginnings: str) -> bool:
        return self.text.startswith(beginnings, self.at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at, self._end):
            self.at = found.end()
        return found

    def options(self) -> list[str]:
        """Step over the arguments in square brackets."""
        return list(iter(self._option, None))

    def _option(self) -> str | None:
        opening = _OPTION.match(self.text, self.at)
        if not opening:
            return None
        at, limit = opening.end(), min(self._end, opening.end() + _LONGEST_OPTION)
        while (sign := _OPTION_SIGN.search(self.text, at, limit)) and sign[0] == "{":
            at = self._closing_of.get(sign.start(), limit) + 1
        if not sign or sign[0] != "]":
            return None
        self.at = sign.end()
        return self.text[opening.end() : sign.start()]

    def group(self) -> tuple[int, int] | None:
        """Step over the next argument in braces; return the span of its content."""
        found = _OPENING.match(self.text, self.at)
        if not found or (end := self._closing_of.get(found.end() - 1)) is None:
            return None
        self.at = end + 1
        return found.end(), end

    def argument(self) -> str:
        """The next argument in braces, past any options."""
        self.options()
        start, end = self.group() or (0, 0)
        return self.text[start:end].replace(SKIPPED, "").strip()

    def arguments(self, count: int) -> list[str]:
        return [self.argument() for _ in range(count)]

    def skip_conditional(self) -> None:
        """Step from \\iffalse past its \\else or \\fi."""
        depth = 1
        for found in _CONDITIONAL.finditer(self.text, self.at, self._end):
            depth += -1 if found[0] == "\\fi" else found[0] != "\\else"
            if depth == 0 or (depth == 1 and found[0] == "\\else"):
                self.at = found.end()
                return
        self.at = self._end


def _blank(found: re.Match[str]) -> str:
    length = len(found[0])
    if found["block"]:
        return "\n" * length
    if found["inline"]:
        return VERBATIM.ljust(length, SKIPPED)
    return SKIPPED * length if found["comment"] or found["address"] else found[0]


def _pair_braces(text: str) -> dict[int, int]:
    closing_of, opened = {}, []
    for found in _BRACE.finditer(text):
        if found[0] == "{":
            opened.append(found.start())
        elif found[0] == "}" and opened:
            closing_of[opened.pop()] = found.start()
    return closing_of
