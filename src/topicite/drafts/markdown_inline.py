"""The words and Pandoc citations within one block of Markdown."""

import html
import re

from topicite.drafts import latex_names
from topicite.drafts.draft import Citation
from topicite.drafts.paragraph import OMITTED, Paragraph

SKIPPED = "\0"
_KEY = r"(?<![\w\\/.@])@(?:\{([^{}\s]{1,200})\}|(\w(?:\w|[:.#$%&+?<>~/-](?=\w)){0,200}))"
KEY = re.compile(_KEY)
_CROSS_REFERENCE = re.compile(
    r"(?:fig|tbl|sec|eq|lst|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|alg|tip|nte|wrn|imp|cau)[-:]", re.I
)
_ADDRESS = r"\((?:[^()]|\([^()]{0,200}\)){0,2000}+\)"
_ATTRIBUTES = r"\{[#.=-][^{}]{0,300}\}|\{\w{1,30}=[^{}]{0,300}\}"
_GROUP = r"(?:\[[^\[\]]{0,200}\]){0,2}\{([^{}]{1,2000})\}"
_TOKEN = re.compile(
    rf"""(?P<code>(?<!`)(?P<ticks>`{{1,4}}+)(?P<source>(?s:.){{1,1000}}?)(?<!`)(?P=ticks)(?!`))
    | (?P<role>\{{(?:foot)?cite(?::[a-z]{{1,12}})?\}})`(?P<role_keys>[^`]{{1,2000}}+)`
    | (?P<omitted>\{{[a-z:]{{2,20}}\}}`[^`]{{1,1000}}+`|\$(?=\S)[^$`]{{1,1000}}+(?<=\S)\$(?!\d)
        | \\\([^\n]{{1,500}}?\\\)|\\@ref\([^()]{{1,200}}\)
        | \\(?:eq|auto|c)?ref\{{[^{{}}]{{1,200}}\}}|<https?:[^<>\s]{{1,2000}}>|https?://[^\s<>()\]]*[\w/])
    | (?P<multiple>\\[a-zA-Z]{{0,10}}[cC]ites)(?:\([^()]{{0,200}}\)){{0,2}}(?P<groups>(?:{_GROUP}){{1,50}}+)
    | {latex_names.CITATION.pattern}
    | \\(?P<escaped>[^\w\s]|_)
    | (?P<note>\[\^[^\[\]\s]{{1,100}}\])
    | (?P<bracketed>\[\[@[^\[\]]{{1,200}}\]\]|\[(?=[^\[\]@]{{0,200}}@)[^\[\]]{{1,2000}}+\](?!\())
    | (?P<in_text>{_KEY}(?:\ \[[^\[\]@]{{1,40}}\](?!\())?)
    | (?P<entity>&\#?\w{{2,8}};)
    | (?P<markup>!\[[^\[\]]{{0,1000}}+\]{_ADDRESS}|\[(?=[^\[\]]{{0,1000}}+\](?:[({{]|\[[a-zA-Z]))
        | \](?:{_ADDRESS}|\[[a-zA-Z][^\[\]]{{0,100}}\]|(?=\{{))|\{{\{{<[^<>]{{0,300}}>\}}\}}|{_ATTRIBUTES}
        | </?[a-zA-Z][^<>]{{0,500}}>|\*++(?!\s)|(?<=\S)\*++|(?<!\w)_++|(?<!_)_++(?!\w)
        | ~~|\^(?=\[)|\\[a-zA-Z]*|\0+)""",
    re.VERBOSE,
)


def write_inline(paragraph: Paragraph, text: str, offset: int, notes: dict[str, tuple[str, ...]]) -> None:
    """Write a block that stands at `offset` of its file. `notes` has the keys that each footnote cites."""
    done = 0
    for token in _TOKEN.finditer(text):
        paragraph.write(text[done : token.start()], offset + done)
        done = token.end()
        start, end = offset + token.start(), offset + done
        if citation := _citation(token, start, end, notes):
            paragraph.cite(citation)
        elif token["markup"] or token["note"]:
            paragraph.close(start, end)
        else:
            paragraph.write(_words(token), start, end)
    paragraph.write(text[done:], offset + done)


def cited_keys(text: str) -> tuple[str, ...]:
    keys = (braced or bare for braced, bare in KEY.findall(text))
    return tuple(key for key in keys if not _CROSS_REFERENCE.match(key))


def keys_within(text: str) -> list[str]:
    """The keys that are cited in what may be code, where a bare @name is something else."""
    paragraph = Paragraph("")
    write_inline(paragraph, text, 0, {})
    cited = (mark.citation for mark in paragraph.marks)
    return [key for each in cited if not (each.in_text and each.style == "pandoc") for key in each.keys]


def _citation(
    token: re.Match[str], start: int, end: int, notes: dict[str, tuple[str, ...]]
) -> Citation | None:
    if command := token["multiple"]:
        listed = ",".join(re.findall(_GROUP, token["groups"]))
        in_text = bool(latex_names.IN_TEXT_CITES.fullmatch(command[1:]))
        return Citation(_listed(listed), start, end, command, in_text)
    if command := token["command"]:
        in_text = bool(latex_names.IN_TEXT_CITES.fullmatch(command))
        joins = latex_names.STANDALONE_CITES.fullmatch(command) and not token["notes"]
        return Citation(
            _listed(token["keys"]), start, end, "\\" + command, in_text, end - 1 if joins else None
        )
    if role := token["role"]:
        in_text, joins = ":t" in role, role.endswith(("cite}", ":p}", ":ps}"))
        return Citation(_listed(token["role_keys"]), start, end, role, in_text, end - 1 if joins else None)
    if token["note"] and notes.get(token["note"]):
        return Citation(notes[token["note"]], start, end, "note")
    if token["bracketed"] and (keys := cited_keys(token[0])):
        return Citation(
            keys, start, end, "pandoc", join_at=None if token[0].startswith(("[[", "[-")) else end - 1
        )
    if token["in_text"] and (keys := cited_keys(token[0])):
        return Citation(keys, start, end, "pandoc", in_text=True)
    return None


def _listed(keys: str) -> tuple[str, ...]:
    """MyST puts a key's notes beside it, in braces."""
    return tuple(filter(None, map(str.strip, re.sub(r"\{[^{}]*\}", "", keys).split(","))))


def _words(token: re.Match[str]) -> str:
    if token["code"] and not token["source"].startswith(("r ", "{")):
        return token["source"]
    if token["entity"]:
        return html.unescape(token[0])
    if token["bracketed"] and not KEY.search(token[0]):
        return token[0]
    return token["escaped"] or OMITTED
