"""The commands that a draft defines, and what their bodies say about them."""

import re
from typing import NamedTuple

from topicite.drafts import latex_names as names
from topicite.drafts.latex_source import Source

_DEFINED = re.compile(r"\s?\{?\s?\\([a-zA-Z@]+)\s?\}?((?:#\d){0,9})")
_ALIASED = re.compile(r"[ =]{0,3}(\\[a-zA-Z@]+)")
_COMMAND = re.compile(r"\\([a-zA-Z@]+) ?")
_ARGUMENT_TYPE = re.compile(r"\{[^{}]*\}|([a-zA-Z])")
_INCLUDE = re.compile(r"\\(?:input|include|subfile)\{([^{}]*)\}")
_LONGEST_DEFINITION = 200


class Macro(NamedTuple):
    body: str
    required: int = 0
    optional: int = 0
    """How many of its arguments, the first ones, are not in braces."""

    @property
    def words(self) -> str:
        commands_gone = _COMMAND.sub("", names.CITATION.sub("", self.body))
        return re.sub(r"\\.|[{}$]", "", commands_gone).replace("~", " ")

    @property
    def hides_its_arguments(self) -> bool:
        return "#" not in self.body or "\\todo" in self.body or "\\marginpar" in self.body

    @property
    def included(self) -> list[str]:
        return _INCLUDE.findall(self.body)

    def filled(self, arguments: list[str]) -> "Macro":
        """With its required arguments written into the body."""
        given = {f"#{number}": text for number, text in enumerate(arguments, self.optional + 1)}
        return Macro(re.sub(r"#\d", lambda place: given.get(place[0], ""), self.body))


def take_definition(source: Source, command: str) -> dict[str, Macro]:
    """What follows \\newcommand, \\def and the like. A long definition is a program, and is passed over."""
    if not (defined := source.take(_DEFINED)):
        return {}
    if command == "let":
        aliased = source.take(_ALIASED)
        return {defined[1]: Macro(aliased[1])} if aliased else {}
    if command.endswith("DocumentCommand"):
        types = "".join(_ARGUMENT_TYPE.findall(source.argument()))
        count, optional = str(len(types)), len(types) - types.count("m")
    else:
        count, *defaults = source.options() or [str(defined[2].count("#"))]
        optional = len(defaults)
    body = source.argument()
    is_simple = len(body) <= _LONGEST_DEFINITION and count.strip() in tuple("0123456789")
    return {defined[1]: Macro(body, int(count) - optional, optional)} if is_simple else {}


def written_out(text: str, macros: dict[str, Macro]) -> str:
    return _COMMAND.sub(lambda used: macros[used[1]].body if used[1] in macros else used[0], text)
