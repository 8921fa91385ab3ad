"""Markdown drafts, with the additions of Pandoc, Quarto and R Markdown."""

import re
from collections.abc import Iterator
from itertools import pairwise

import yaml
from markdown_it import MarkdownIt

from topicite.drafts.assembly import assemble, starts_of_lines
from topicite.drafts.draft import Draft
from topicite.drafts.includes import Includes
from topicite.drafts.markdown_inline import SKIPPED, cited_keys, keys_within, write_inline
from topicite.drafts.paragraph import Kind, Paragraph, plain_spacing

_BLOCKS = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["inline", "text_join"])
_KIND_OF_TAG: dict[str, Kind] = {"p": "body", "h1": "title", "td": "table", "th": "table"}
_LONGEST_SETTINGS = 100_000
_FRONT_MATTER = re.compile(r"\s*+---[ \t]*\n(?=[ \t]*[#\w\"'])(.*?\n)(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_NOT_PROSE = re.compile(
    r"""^[ \t>]*+(?:[-*+]\ +|\d{1,3}[.)]\ +)?(?P<fence>`{3,}+|~{3,}+)(?P<info>[^`\n]*+)\n
        (?P<fenced>(?s:.*?))(?:^[ \t>]*+(?P=fence)[`~]*+[ \t]*$|\Z)
    | (?P<code>`[^`\n]{1,200}+`)
    | (?P<comment><!--(?s:.*?)(?:-->|\Z))
    | ^[ \t]*+\{\{<\ ?include\ +(?P<include>[^<>\n]{1,300})>\}\}
    | ^[ \t]*+:::[^\n]*(?:\n:[\w-]{1,30}:[^\n]*)*
    | (?P<table>^[ \t]*+(?:\+[-=:+]{3}|\|)[^\n]*
        # Pandoc's multiline and simple tables, whose columns a citation would shift
        | ^\ *+-{5,}+\ *+\n(?:\ *+[^\s-][^\n]*+\n){1,5}\ *+-{2,}+(?:\ ++-{2,}+)++\ *+\n
            (?s:.{0,20000}?)^\ *+-{5,}+\ *$
        | ^(?:[^\n]++\n)?\ *+-{2,}+(?:\ ++-{2,}+)++\ *+(?:\n\ *+\S[^\n]*+)++)
    # A stray $$ must hide no prose, so a formula with blank lines must be set off and hold no sentence.
    | ^\ *+\$\$\ *+\n(?:(?![^\W\d]{2}[.?!]\s|[.?!]\ *+\n\ *+\n)[^$。]){1,5000}+(?<=\s)\$\$
        (?:\ ?\{\#[^{}]{1,200}\})?
    | \$\$(?:[^$\n]|\$(?!\$)|\n(?![ \t]*+\n)){1,5000}+\$\$(?:\ ?\{\#[^{}]{1,200}\})?
    | ^[ \t]*+\\\[(?s:.{1,2000}?)\\\][ \t]*$
    | \\begin\{(?P<environment>\w{1,30}\*?)\}(?s:.*?)(?:\\end\{(?P=environment)\}|\Z)
    | ^[ \t]*+<(?P<tag>script|style|table|pre)\b(?s:.*?)(?:</(?P=tag)>|\Z)""",
    re.VERBOSE | re.MULTILINE,
)
_CHILD = re.compile(r"child ?[=:] ?(?:c\()?[\"']([^\"'\n]{1,300})")
_NOTE = re.compile(r"^(\[\^[^\[\]\s]{1,100}\]):(.*(?:\n(?!\[\^).+)*)", re.MULTILINE)
_LABEL = re.compile(
    r"\[\^[^\[\]\s]{1,100}\]:|\[[ xX]\] |\[![A-Z]{3,9}\]|(?:Table)?: |#\. |\((?:@|ref:)[\w-]{0,100}\) "
)
_NOT_A_PARAGRAPH = re.compile(r"%|\+\+\+|\(\S{1,200}\)=")  # title blocks, and MyST's comments and labels


def read(draft: Draft, includes: Includes) -> None:
    paragraphs = list(_read_file(draft, includes, draft.name))
    if not draft.bibliographies and draft.name.lower().endswith(".qmd"):
        _add_bibliographies(includes, _settings(draft, includes.beside("_quarto.yml")))
    top_headings = [paragraph for paragraph in paragraphs if paragraph.kind == "title"]
    if draft.title or top_headings != paragraphs[:1]:
        for paragraph in top_headings:
            paragraph.kind = "heading"
    assemble(draft, paragraphs)


def _read_file(draft: Draft, includes: Includes, name: str) -> Iterator[Paragraph]:
    text = plain_spacing(draft.files[name])
    if front := _FRONT_MATTER.match(text):
        settings = _settings(draft, front[1])
        draft.title = draft.title or _plain(settings.get("title"))
        draft.abstract = draft.abstract or _plain(settings.get("abstract"))
        for citing in (settings.get("nocite"), settings.get("abstract")):
            draft.other_cites += cited_keys(citing) if isinstance(citing, str) else ()
        _add_bibliographies(includes, settings)
        text = _blanked(front[0]) + text[front.end() :]
    text, included, cited = _hide_non_prose(text)
    draft.other_cites += cited
    notes = {label: cited_keys(body) for label, body in _NOTE.findall(text)}

    def included_before(offset: int) -> Iterator[Paragraph]:
        while included and included[-1][0] < offset:
            with includes.entering(included.pop()[1]) as file:
                yield from _read_file(draft, includes, file) if file else ()

    for kind, spans in _blocks(text):
        yield from included_before(spans[0][0])
        yield _paragraph(name, kind, text, spans, notes)
    yield from included_before(len(text))


def _settings(draft: Draft, text: str) -> dict[str, object]:
    """YAML as strings, lists and dicts. Tags, such as R Markdown's `!r`, are passed over and never run."""
    try:
        settings = yaml.load(text[:_LONGEST_SETTINGS], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        draft.warnings.append(f"{draft.name}: its settings are not valid YAML, and were passed over.")
        return {}
    return settings if isinstance(settings, dict) else {}


def _add_bibliographies(includes: Includes, settings: dict[str, object]) -> None:
    named = settings.get("bibliography")
    for target in named if isinstance(named, list) else [named]:
        if target and isinstance(target, str):
            includes.add_bibliography(target)


def _plain(setting: object) -> str:
    paragraph = Paragraph("")
    if isinstance(setting, str):
        write_inline(paragraph, setting, 0, {})
    return " ".join(paragraph.text.split())


def _hide_non_prose(text: str) -> tuple[str, list[tuple[int, str]], list[str]]:
    """The text less code, formulas and tables; its includes, last first; the keys that those cite."""
    included: list[tuple[int, str]] = []
    cited: list[str] = []

    def hide(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        if found["comment"] and "\n" not in found[0]:
            return SKIPPED * len(found[0])
        if found["include"]:
            included.append((found.start(), found["include"].strip(" \"'")))
        elif found["fence"]:
            if found["info"].startswith("{"):  # a chunk or a directive, which may have a caption
                cited.extend(keys_within(found["fenced"]))
                if child := _CHILD.search(found[0], 0, 400):
                    included.append((found.start(), child[1]))
        elif found["table"]:
            cited.extend(cited_keys(found[0]))
        elif found["environment"] or found["tag"] == "table":
            cited.extend(keys_within(found[0]))
        return _blanked(found[0])

    return _NOT_PROSE.sub(hide, text), included[::-1], cited


def _blanked(text: str) -> str:
    return f"\n{' ' * (len(text) - 2)}\n"[: len(text)]


def _blocks(text: str) -> Iterator[tuple[Kind, list[tuple[int, int]]]]:
    """Each block's kind, and the span of each of its lines without the marks of lists and quotations."""
    starts = [*starts_of_lines(text), len(text)]
    for opening, token in pairwise(_BLOCKS.parse(text.replace(SKIPPED, "\1"))):
        # CommonMark takes a footnote's further paragraphs for indented code.
        is_indented = token.type == "code_block" and "[@" in token.content
        if not (token.type == "inline" or is_indented) or not token.map or not token.content:
            continue
        is_prose = not is_indented and not _NOT_A_PARAGRAPH.match(token.content)
        kind = _KIND_OF_TAG.get(opening.tag, "heading") if is_prose else "table"
        spans: list[tuple[int, int]] = []
        for number, line in enumerate(
            token.content.replace("\1", SKIPPED).rstrip("\n").split("\n"), token.map[0]
        ):
            line = line.strip()
            start = text.find(line, starts[number], starts[number + 1])
            if start < 0:
                continue
            if label := _LABEL.match(line):
                if spans:
                    yield kind, spans
                spans = []
            spans.append((start + (label.end() if label else 0), start + len(line)))
        if spans:
            yield kind, spans


def _paragraph(
    name: str, kind: Kind, text: str, spans: list[tuple[int, int]], notes: dict[str, tuple[str, ...]]
) -> Paragraph:
    paragraph = Paragraph(name, kind)
    # Quotation marks at the starts of lines become spaces, so that a citation can span lines.
    start = spans[0][0]
    block = "".join(
        text[begin:end].ljust(after - begin) for (begin, end), (after, _) in pairwise([*spans, (0, 0)])
    )
    write_inline(paragraph, block, start, notes)
    return paragraph
