"""LaTeX drafts. Nothing is run: commands are known by name, and the draft's own by their definition."""

import re

from topicite.drafts import latex_names as names
from topicite.drafts.assembly import assemble
from topicite.drafts.draft import Citation, Draft
from topicite.drafts.includes import Includes
from topicite.drafts.latex_source import SKIPPED, TOKEN, Source
from topicite.drafts.limits import MAX_NESTING
from topicite.drafts.paragraph import OMITTED, Kind, Paragraph
from topicite.errors import InputError

_DOCUMENT = re.compile(r"\\begin\s?\{document\}")
_READABLE_FORMULA = re.compile(r"\$[\w .,+=<>/-]{1,12}\$")
_BARE_NAME = re.compile(r" +([\w./-]+)")
_DEFINED = re.compile(r"\s?\{?\s?\\([a-zA-Z@]+)\s?\}?((?:#\d){0,9})")
_CONDITIONAL = re.compile(r"\\(?:if(?!f\b|thenelse)[a-zA-Z@]*|fi\b|else\b)")
_GLOBAL_NOTES = re.compile(r"(?:\([^()]{0,200}\)){0,2}|<[^<>]{0,200}>")
_MARKUP = re.compile(r"\\[a-zA-Z@]+ ?|\\.|[{}$]")
_ENVIRONMENT_ALIAS = re.compile(r"\\(begin|end)\{(\w+)\*?\}")
_LONGEST_EXPANSION = 200


def read(draft: Draft, includes: Includes) -> None:
    reader = _Reader(draft, includes)
    reader.read_file(draft.name)
    assemble(draft, reader.paragraphs)


class _Reader:
    def __init__(self, draft: Draft, includes: Includes) -> None:
        self.draft, self.includes = draft, includes
        self.paragraphs: list[Paragraph] = []
        self.source = Source("", "")
        self.current: Paragraph | None = None
        self.kind: Kind = "body"
        self.outer_kinds: list[Kind] = []
        self.in_formula = False
        self.definitions: dict[str, tuple[int, str]] = {}
        self.depth = 0

    def read_file(self, name: str) -> None:
        outer, self.source, self.current = self.source, Source(name, self.draft.files[name]), None
        first = len(self.paragraphs)
        if document := _DOCUMENT.search(self.source.text):
            self._scan(0, document.start())
            self._drop_front_matter(first)
        self._scan(document.end() if document else 0, len(self.source.text))
        self.source, self.current = outer, None

    def _drop_front_matter(self, first: int) -> None:
        self.paragraphs[first:] = [
            kept for kept in self.paragraphs[first:] if kept.kind in ("title", "abstract")
        ]
        self.current = None

    def _paragraph(self) -> Paragraph:
        if self.current is None:
            self.current = Paragraph(self.source.name, self.kind)
            self.paragraphs.append(self.current)
        return self.current

    def _write(self, text: str, start: int) -> None:
        if not self.in_formula:
            self._paragraph().write(text, start, self.source.at)

    def _scan(self, start: int, end: int) -> None:
        source = self.source
        source.at = start
        while source.at < end and (token := TOKEN.match(source.text, source.at, end)):
            source.at = token.end()
            match token.lastgroup:
                case "words" if not self.in_formula:
                    self._paragraph().write(token[0], token.start())
                case "command":
                    self._command(token["command"], token.start())
                case "blank_line" if self.kind != "reference":
                    self.current, self.in_formula = None, False
                case "closing" if self.current and not source.text.startswith(("{", "["), source.at):
                    self.current.close(*token.span())
                case "formula" if _READABLE_FORMULA.fullmatch(token[0]):
                    self._write(token[0].strip("$"), token.start())
                case "formula" | "verbatim":
                    self._write(OMITTED, token.start())
                case "display":
                    self.current = None
                case "accent":
                    self._write(names.letter(token[0]), token.start())
                case "sign":
                    self._write(names.SIGNS.get(token[0], token[0]), token.start())

    def _command(self, name: str, start: int) -> None:
        if name in ("begin", "end"):
            self._environment(name == "begin", self.source.argument().rstrip("*"))
        elif names.CITES.fullmatch(name):
            self._cite(name, start)
        elif name in names.PARAGRAPH_KINDS:
            self._aside(names.PARAGRAPH_KINDS[name], start, attached=name.endswith("note"))
        elif name in names.INCLUDES:
            self._include(name)
        elif name in names.BIBLIOGRAPHIES:
            for target in filter(None, map(str.strip, self.source.argument().split(","))):
                self.includes.add_bibliography(target.replace("\\jobname", self._job_name()), ".bib")
        elif name in names.DEFINITIONS:
            self._define()
        elif name == "iffalse":
            self._skip_conditional()
        elif name == "maketitle" and not any(
            paragraph.kind == "heading" for paragraph in self.paragraphs[:200]
        ):
            self._drop_front_matter(max(0, len(self.paragraphs) - 200))
        elif name in names.BREAKS or name == "bibitem":
            self.source.options()
            self.current = None
            if name == "bibitem":
                self._paragraph().key = self.source.argument()
        else:
            self._inline(name, start)

    def _job_name(self) -> str:
        return self.draft.name.rpartition("/")[2].rpartition(".")[0]

    def _inline(self, name: str, start: int) -> None:
        if name in names.CROSS_REFERENCES:
            self.source.argument()
            self._write(OMITTED, start)
        elif name in names.SILENT_ARGUMENTS:
            for _ in range(names.SILENT_ARGUMENTS[name]):
                self.source.argument()
        elif name in self.definitions:
            self._expand(*self.definitions[name], start)
        elif names.LETTERS.fullmatch(name):
            self.source.at += self.source.text.startswith(" ", self.source.at)
            self._write(names.letter("\\" + name), start)
        else:
            if name == "\\" or self.source.text.startswith("[", self.source.at):
                self.source.options()
            self._write(names.SYMBOLS.get(name, ""), start)

    def _define(self) -> None:
        if defined := self.source.take(_DEFINED):
            count = (self.source.options() or [str(defined[2].count("#"))])[0].strip()
            body = self.source.argument()
            if len(body) <= _LONGEST_EXPANSION and count in tuple("0123456789"):
                self.definitions[defined[1]] = int(count), body

    def _expand(self, arguments: int, body: str, start: int) -> None:
        """A name such as \\method gives its words, and a command that hides its arguments hides them."""
        if alias := _ENVIRONMENT_ALIAS.fullmatch(body):
            self._environment(alias[1] == "begin", alias[2])
        elif not arguments:
            self._write(_MARKUP.sub("", body).replace("~", " "), start)
        elif "#" not in body or "\\todo" in body or "\\marginpar" in body:
            for _ in range(arguments):
                self.source.argument()
        elif "ref{" in body:
            self._inline("ref", start)

    def _skip_conditional(self) -> None:
        depth = 1
        for found in _CONDITIONAL.finditer(self.source.text, self.source.at):
            depth += -1 if found[0] == "\\fi" else found[0] != "\\else"
            if depth == 0 or (depth == 1 and found[0] == "\\else"):
                self.source.at = found.end()
                return
        self.source.at = len(self.source.text)

    def _environment(self, begins: bool, name: str) -> None:
        self.current = None
        kind: Kind | None = "table" if name in names.NOT_PROSE else _KIND_OF_ENVIRONMENT.get(name)
        if name in names.FORMULAS:
            self.in_formula = begins
        elif begins:
            self.source.options()
            for _ in range(names.ENVIRONMENT_ARGUMENTS.get(name, 0)):
                self.source.argument()
            if kind:
                self.outer_kinds.append(self.kind)
                self.kind = kind
        elif name == "document":
            self.source.at = len(self.source.text)
        elif kind and self.outer_kinds:
            self.kind = self.outer_kinds.pop()

    def _aside(self, kind: Kind, start: int, attached: bool) -> None:
        """Read an argument as a paragraph of its own. A footnote's citations also count for its sentence."""
        self.source.options()
        if not (span := self.source.group()):
            return
        if self.depth >= MAX_NESTING:
            raise InputError(
                f"{self.source.name}: notes nest deeper than the limit of {MAX_NESTING}. Check the braces."
            )
        host, outer, first = self.current, self.kind, len(self.paragraphs)
        self.current, self.kind, self.depth = None, kind, self.depth + 1
        self._scan(*span)
        self.current, self.kind, self.depth = host if attached else None, outer, self.depth - 1
        self.source.at = span[1] + 1
        if self.current:
            keys = tuple(
                key for note in self.paragraphs[first:] for mark in note.marks for key in mark.citation.keys
            )
            if keys:
                self.current.cite(Citation(keys, start, self.source.at, "note"))
            else:
                self.current.write(" ", start, self.source.at)

    def _cite(self, name: str, start: int) -> None:
        source, keys, join_at = self.source, list[str](), None
        source.take(_GLOBAL_NOTES)
        while True:
            before, notes = source.at, source.options()
            if not (span := source.group()):
                source.at = before
                break
            listed = source.text[span[0] : span[1]]
            keys += filter(None, (key.strip() for key in listed.replace(SKIPPED, "").split(",")))
            has_page = bool(notes and notes[-1].strip())
            join_at = None if has_page else span[0] + len(listed.rstrip(f" \t\n,{SKIPPED}"))
            if not name.endswith("cites"):
                break
        in_text = bool(names.IN_TEXT_CITES.fullmatch(name))
        if in_text or names.PARTIAL_CITES.fullmatch(name):
            join_at = None
        if cited := tuple(key for key in keys if key != "*" and "#" not in key):
            if name == "nocite":
                self.draft.other_cites += cited
            else:
                self._paragraph().cite(Citation(cited, start, source.at, "\\" + name, in_text, join_at))

    def _include(self, name: str) -> None:
        target = self.source.argument()
        if name.endswith(("import", "from")):
            target = f"{target.rstrip('/') or '.'}/{self.source.argument()}"
        elif not target and (bare := self.source.take(_BARE_NAME)):
            target = bare[1]
        for macro in re.findall(r"\\([a-zA-Z]+)", target[:_LONGEST_EXPANSION]):
            target = target.replace("\\" + macro, self.definitions.get(macro, (0, "\\" + macro))[1], 1)
        if (
            target
            and not target.endswith((".pgf", ".tikz", ".pdf_tex", ".sty"))
            and target != "glyphtounicode"
        ):
            with self.includes.entering(target.strip('"'), ".tex") as file:
                if file:
                    self.read_file(file)


_KIND_OF_ENVIRONMENT: dict[str, Kind] = {"abstract": "abstract", "thebibliography": "reference"}
