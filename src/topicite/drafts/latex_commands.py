"""Reading the arguments of the commands that cite and include."""

import re

from topicite.drafts import latex_names as names
from topicite.drafts.draft import Citation
from topicite.drafts.latex_macros import Macro
from topicite.drafts.latex_source import SKIPPED, Source

_GLOBAL_NOTES = re.compile(r"<[^<>]{0,200}>|(?:\([^()]{0,200}\)){0,2}")
_MERGING = re.compile(r"\*|\[[^\[\]]*\]")  # REVTeX's \cite{a,*[{See }]b}
_BARE_NAME = re.compile(r" +([\w./-]+)")


def keys_within(text: str) -> tuple[str, ...]:
    """The keys that are cited in what is not read as prose, such as a formula."""
    return tuple(key for found in names.CITATION.finditer(text) for key in _keys(found["keys"]))


def take_citation(source: Source, name: str, start: int, macro: Macro | None) -> Citation | None:
    """The citation that a command makes, if it is one that takes keys."""
    if macro is None or names.STANDALONE_CITES.fullmatch(name) or names.IN_TEXT_CITES.fullmatch(name):
        return _take_keys(source, name, name, start) if names.CITES.fullmatch(name) else None
    if names.CITES.fullmatch(alias := macro.body.removeprefix("\\")) and alias != macro.body:
        return _take_keys(source, name, alias, start)
    inner = [found for found in names.CITATION.finditer(macro.body) if "#" in found["keys"]]
    if not inner:
        is_wrapper = names.CITES.fullmatch(name) and re.search(r"\\[\w@]*cite(?!\w*\{)", macro.body)
        return _take_keys(source, name, name, start) if is_wrapper else None
    has_words = any(map(str.isalpha, macro.words))
    if macro.required == 1 and not has_words and re.fullmatch(r"#\d", inner[0]["keys"]):
        return _take_keys(source, name, inner[0]["command"], start)
    keys = keys_within(macro.filled(source.arguments(macro.required)).body)
    return Citation(tuple(dict.fromkeys(keys)), start, source.at, "\\" + name, in_text=has_words)


def _take_keys(source: Source, name: str, meaning: str, start: int) -> Citation:
    """`meaning` is the known command that `name` stands for."""
    keys, join_at = list[str](), None
    source.take(_GLOBAL_NOTES)
    source.arguments(int(meaning.lower().endswith("volcite")))
    while True:
        before, notes = source.at, source.options()
        if not (span := source.group()):
            source.at = before
            break
        listed = source.text[span[0] : span[1]]
        keys += _keys(listed)
        has_page = bool(notes and notes[-1].strip())
        join_at = None if has_page else span[0] + len(listed.rstrip(f" \t\n,{SKIPPED}"))
        if not meaning.endswith("cites"):
            break
    in_text = bool(names.IN_TEXT_CITES.fullmatch(meaning))
    if not names.STANDALONE_CITES.fullmatch(meaning):
        join_at = None
    return Citation(tuple(keys), start, source.at, "\\" + name, in_text, join_at)


def _keys(listed: str) -> list[str]:
    keys = map(str.strip, _MERGING.sub("", listed.replace(SKIPPED, "")).split(","))
    return [key for key in keys if key and "#" not in key]


def take_file_name(source: Source, name: str) -> str:
    """The argument of \\input, \\bibliography and the like."""
    target = source.argument()
    if name.endswith(("import", "from")):
        target = f"{target.rstrip('/') or '.'}/{source.argument()}"
    elif not target and (bare := source.take(_BARE_NAME)):
        target = bare[1]
    return target[:2000].replace('"', "")
