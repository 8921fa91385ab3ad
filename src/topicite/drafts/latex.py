"""LaTeX drafts. Nothing is run: commands are known by name, and the draft's own by their definition."""

import re
from pathlib import PurePath

from topicite.drafts import latex_names as names
from topicite.drafts.assembly import assemble
from topicite.drafts.draft import Citation, Draft
from topicite.drafts.includes import Includes
from topicite.drafts.latex_commands import keys_within, take_citation, take_file_name
from topicite.drafts.latex_macros import Macro, take_definition, written_out
from topicite.drafts.latex_source import OVERLAY, Source
from topicite.drafts.limits import MAX_NESTING
from topicite.drafts.paragraph import OMITTED, Kind, Paragraph
from topicite.errors import InputError

_DOCUMENT = re.compile(r"\\begin\s?\{document\}")
_READABLE_FORMULA = re.compile(r"\$[\w .,+=<>/-]{1,12}\$")
_ENVIRONMENT = re.compile(r"\\(begin|end)\{(\w+)\*?\}")
_NEVER = re.compile(r" ?0\s")  # \if0, unlike \if0\blind
_NOT_TEXT_FILE = re.compile(r"|glyphtounicode|.*\.(?:pgf|tikz|pdf_tex|sty)")


def read(draft: Draft, includes: Includes) -> None:
    reader = _Reader(draft, includes)
    reader.read_file(draft.name)
    if reader.environments:
        name, _ = reader.environments[0]
        draft.warnings.append(f"{draft.name}: \\begin{{{name}}} is never ended, so what follows is misread.")
    assemble(draft, reader.paragraphs)


class _Reader:
    def __init__(self, draft: Draft, includes: Includes) -> None:
        self.paragraphs: list[Paragraph] = []
        self.environments: list[tuple[str, Kind]] = []
        """The open ones that change the kind of paragraph, each with the kind outside it."""
        self._draft, self._includes = draft, includes
        self._source = Source("", "")
        self._current: Paragraph | None = None
        self._kind: Kind = "body"
        self._macros = {"jobname": Macro(PurePath(draft.name).stem)}
        self._formulas = set(names.FORMULAS)
        self._in_formula, self._in_front_matter = False, True
        self._depth = 0

    def read_file(self, name: str) -> None:
        outer, self._source, self._current = self._source, Source(name, self._draft.files[name]), None
        first = len(self.paragraphs)
        if document := _DOCUMENT.search(self._source.text):
            self._scan(0, document.start())
            self._drop_front_matter(first)
        self._scan(document.end() if document else 0, len(self._source.text))
        self._source, self._current = outer, None

    def _drop_front_matter(self, first: int) -> None:
        """Settings and authors' addresses, in whatever commands the class has for them."""
        self.paragraphs[first:] = [
            kept for kept in self.paragraphs[first:] if kept.kind in ("title", "abstract")
        ]
        self._current, self._in_formula = None, False

    def _paragraph(self) -> Paragraph:
        if self._current is None:
            self._current = Paragraph(self._source.name, self._kind)
            self.paragraphs.append(self._current)
        return self._current

    def _write(self, text: str, start: int) -> None:
        if not self._in_formula:
            self._paragraph().write(text, start, self._source.at)

    def _scan(self, start: int, end: int) -> None:
        for token in self._source.tokens(start, end):
            match token.lastgroup:
                case "words" if not self._in_formula:
                    self._paragraph().write(token[0], token.start())
                case "command":
                    self._command(token["command"], token.start())
                case "blank_line" | "display" if self._kind != "reference":
                    self._current, self._in_formula = None, False
                    self._draft.other_cites += keys_within(token[0])
                case "closing" if self._current and not self._source.is_before("{", "["):
                    self._current.close(*token.span())
                case "formula" if _READABLE_FORMULA.fullmatch(token[0]):
                    self._write(token[0].strip("$"), token.start())
                case "formula" | "verbatim":
                    self._write(OMITTED, token.start())
                    self._cite(Citation(keys_within(token[0]), *token.span(), "note"))
                case "accent":
                    self._write(names.letter(token[0]), token.start())
                case "sign":
                    self._write(names.SIGNS.get(token[0], token[0]), token.start())

    def _command(self, name: str, start: int) -> None:
        if name in ("begin", "end"):
            self._environment(name == "begin", self._source.argument().rstrip("*"))
        elif citation := take_citation(self._source, name, start, self._macros.get(name)):
            self._cite(citation)
        elif name in names.PARAGRAPH_KINDS:
            self._aside(names.PARAGRAPH_KINDS[name], start, is_footnote=name.endswith("note"))
        elif name in names.INCLUDES:
            self._include(take_file_name(self._source, name), name in names.IMPORTS)
        elif name in names.BIBLIOGRAPHIES:
            targets = written_out(take_file_name(self._source, name), self._macros).split(",")
            for target in filter(None, map(str.strip, targets)):
                self._includes.add_bibliography(target, ".bib")
        elif name in names.DEFINITIONS:
            self._define(name)
        elif name == "iffalse" or (name == "if" and self._source.take(_NEVER)):
            self._source.skip_conditional()
        elif name == "maketitle" and self._in_front_matter:
            self._drop_front_matter(0)
            self._in_front_matter = False
        elif name in names.BREAKS:
            self._break(name)
        else:
            self._inline(name, start)

    def _define(self, command: str) -> None:
        if command.endswith("environment"):
            defined, opening, _ = self._source.arguments(3)
            if self._formula_edges(opening)[-1:] == ["begin"]:
                self._formulas.add(defined)
        else:
            self._macros |= take_definition(self._source, command)

    def _skip_options(self) -> None:
        """They are no prose, but may cite, as a theorem's does."""
        self._draft.other_cites += keys_within(" ".join(self._source.options()))

    def _break(self, name: str) -> None:
        self._current = None
        if name == "bibitem":
            self._paragraph().key = self._source.argument()
        else:
            self._skip_options()

    def _inline(self, name: str, start: int) -> None:
        if name in names.CROSS_REFERENCES:
            self._source.argument()
            self._write(OMITTED, start)
        elif name in names.SILENT_ARGUMENTS:
            self._source.arguments(names.SILENT_ARGUMENTS[name])
        elif name in self._macros:
            self._expand(self._macros[name], start)
        elif names.LETTERS.fullmatch(name):
            self._source.at += self._source.is_before(" ")
            self._write(names.letter("\\" + name), start)
        else:
            if name == "\\" or self._source.is_before("["):
                self._skip_options()
            self._write(names.SYMBOLS.get(name, ""), start)

    def _expand(self, macro: Macro, start: int) -> None:
        if alias := _ENVIRONMENT.fullmatch(macro.body):
            self._environment(alias[1] == "begin", alias[2])
        elif edges := self._formula_edges(macro.body):
            self._source.arguments(macro.required)
            self._current, self._in_formula = None, edges[-1] == "begin"
        elif macro.included:
            for target in macro.filled(self._source.arguments(macro.required)).included:
                self._include(target)
        elif not macro.required and not macro.optional:
            self._write(macro.words, start)
            self._cite(Citation(keys_within(macro.body), start, self._source.at, "note"))
        elif macro.hides_its_arguments:
            self._source.options()
            self._source.arguments(macro.required)
        elif "ref{" in macro.body:
            self._inline("ref", start)

    def _formula_edges(self, definition: str) -> list[str]:
        return [edge for edge, name in _ENVIRONMENT.findall(definition) if name in self._formulas]

    def _environment(self, begins: bool, name: str) -> None:
        self._current = None
        kind = names.ENVIRONMENT_KINDS.get(name)
        if name in self._formulas:
            self._in_formula = begins
        elif begins:
            self._source.take(OVERLAY)
            self._skip_options()
            self._source.arguments(names.ENVIRONMENT_ARGUMENTS.get(name, 0))
            for _ in range(2 if name == "frame" else 0):  # a title and a subtitle, if it has them
                self._aside("heading", self._source.at, is_footnote=False)
            if kind:
                self.environments.append((name, self._kind))
                self._kind = kind
        elif name == "document":
            self._source.at = len(self._source.text)
        elif kind and self.environments:
            self._kind = self.environments.pop()[1]

    def _aside(self, kind: Kind, start: int, is_footnote: bool) -> None:
        """Read an argument as a paragraph of its own. A footnote's citations also count for its sentence."""
        self._skip_options()
        if not (span := self._source.group()):
            return
        if self._depth >= MAX_NESTING:
            raise InputError(
                f"{self._source.name}: notes nest more than {MAX_NESTING} deep. Check the braces."
            )
        host, outer, first = self._current, self._kind, len(self.paragraphs)
        self._in_front_matter &= kind != "heading"
        self._current, self._kind, self._depth = None, kind, self._depth + 1
        self._scan(*span)
        self._current, self._kind, self._depth = host if is_footnote else None, outer, self._depth - 1
        self._source.at = span[1] + 1
        if self._current:
            marks = [mark for note in self.paragraphs[first:] for mark in note.marks]
            keys = tuple(dict.fromkeys(key for mark in marks for key in mark.citation.keys))
            self._current.cite(Citation(keys, start, self._source.at, "note"))

    def _cite(self, citation: Citation) -> None:
        if citation.style == "\\nocite":
            self._draft.other_cites += citation.keys
        elif citation.keys:
            self._paragraph().cite(citation)

    def _include(self, target: str, is_import: bool = False) -> None:
        target = written_out(target, self._macros)
        if not _NOT_TEXT_FILE.fullmatch(target):
            with self._includes.entering(target, ".tex", is_base=is_import) as file:
                if file:
                    self.read_file(file)
