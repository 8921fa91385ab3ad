"""Reading the arguments of the commands that cite, define and include."""

import re
from typing import NamedTuple

from topicite.drafts import latex_names as names
from topicite.drafts.draft import Citation
from topicite.drafts.latex_source import SKIPPED, Source

_GLOBAL_NOTES = re.compile(r"<[^<>]{0,200}>|(?:\([^()]{0,200}\)){0,2}")
_DEFINED = re.compile(r"\s?\{?\s?\\([a-zA-Z@]+)\s?\}?((?:#\d){0,9})")
_COMMAND = re.compile(r"\\([a-zA-Z@]+) ?")
_BARE_NAME = re.compile(r" +([\w./-]+)")
_LONGEST_DEFINITION = 200


class Macro(NamedTuple):
    """A command that the draft defines."""

    arguments: int
    body: str

    @property
    def words(self) -> str:
        return re.sub(r"\\.|[{}$]", "", _COMMAND.sub("", self.body)).replace("~", " ")

    @property
    def hides_its_arguments(self) -> bool:
        return "#" not in self.body or "\\todo" in self.body or "\\marginpar" in self.body


def take_definition(source: Source) -> dict[str, Macro]:
    """What follows \\newcommand or \\def. A long definition is a program, and is passed over."""
    if not (defined := source.take(_DEFINED)):
        return {}
    count = (source.options() or [str(defined[2].count("#"))])[0].strip()
    body = source.argument()
    is_simple = len(body) <= _LONGEST_DEFINITION and count in tuple("0123456789")
    return {defined[1]: Macro(int(count), body)} if is_simple else {}


def is_citing(name: str, macro: Macro | None) -> bool:
    if macro and "cite" not in macro.body.lower():
        return False
    return bool(names.CITES.fullmatch(name) or (macro and re.search(r"cite\w*\{#\d\}", macro.body)))


def take_citation(source: Source, name: str, start: int) -> Citation:
    keys, join_at = list[str](), None
    source.take(_GLOBAL_NOTES)
    while True:
        before, notes = source.at, source.options()
        if not (span := source.group()):
            source.at = before
            break
        listed = source.text[span[0] : span[1]]
        keys += (key.strip() for key in listed.replace(SKIPPED, "").split(","))
        has_page = bool(notes and notes[-1].strip())
        join_at = None if has_page else span[0] + len(listed.rstrip(f" \t\n,{SKIPPED}"))
        if not name.endswith("cites"):
            break
    in_text = bool(names.IN_TEXT_CITES.fullmatch(name))
    if in_text or names.PARTIAL_CITES.fullmatch(name):
        join_at = None
    cited = tuple(key for key in keys if key not in ("", "*") and "#" not in key)
    return Citation(cited, start, source.at, "\\" + name, in_text, join_at)


def take_file_name(source: Source, name: str, macros: dict[str, Macro]) -> str:
    """The argument of \\input, \\bibliography and the like, with the draft's own commands written out."""
    target = source.argument()
    if name.endswith(("import", "from")):
        target = f"{target.rstrip('/') or '.'}/{source.argument()}"
    elif not target and (bare := source.take(_BARE_NAME)):
        target = bare[1]
    target = _COMMAND.sub(lambda used: macros[used[1]].body if used[1] in macros else used[0], target[:2000])
    return target.replace('"', "")
