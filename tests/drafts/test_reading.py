import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from topicite.drafts import parse_draft, read_draft
from topicite.drafts.limits import MAX_FILES, MAX_NESTING, MAX_TEXT_BYTES
from topicite.errors import InputError


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder / next(iter(files))


def texts(draft):
    return [sentence.text for sentence in draft.sentences]


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        (r"We cite \citep{a}.", "stdin", "latex"),
        ("We cite [@a].", "notes.txt", "markdown"),
        ("\\section{One}\n```quoted''' text.", "stdin", "latex"),
        ("We cite nothing.", "stdin", "text"),
        ("We cite nothing.", "PAPER.TEX", "latex"),
    ],
)
def test_the_format_is_told_by_suffix_then_content(text, name, expected):
    assert parse_draft(text, name).format == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert texts(parse_draft("The café’s naïve model works.".encode(encoding))) == [
        "The café’s naïve model works."
    ]


def test_nested_latex_includes(tmp_path):
    files = {
        "main.tex": "Main begins.\n\\input{parts/one}\n% \\input{gone}\n\\subimport{parts/}{three}"
        r"\bibliography{a,b}",
        "parts/one.tex": "One begins. \\include{parts/two.tex} One ends.",
        "parts/two.tex": "\nTwo is here.",
        "parts/three.tex": "Three is here. \\input four ",
        "parts/four.tex": "Four is here.",
        "a.bib": "",
    }
    draft = read_draft(write(tmp_path, files))
    assert texts(draft) == [
        "Main begins.",
        "One begins.",
        "Two is here.",
        "One ends.",
        "Three is here.",
        "Four is here.",
    ]
    assert draft.locate(draft.sentences[2]).endswith("parts/two.tex:2")
    assert draft.bibliographies == [tmp_path / "a.bib"]
    assert draft.warnings == [f'{draft.name}: names the bibliography "b", which was not found.']


def test_quarto_and_knitr_includes_and_the_project_bibliography(tmp_path):
    files = {
        "main.qmd": "Main begins.\n\n{{< include _one.qmd >}}\n\nMain ends.\n\n"
        "```{r, child='two.Rmd'}\n```\n",
        "_one.qmd": "One is here.",
        "two.Rmd": "Two is here.",
        "_quarto.yml": "bibliography: [a.bib]",
        "a.bib": "",
    }
    draft = read_draft(write(tmp_path, files))
    assert texts(draft) == ["Main begins.", "One is here.", "Main ends.", "Two is here."]
    assert draft.bibliographies == [tmp_path / "a.bib"]


def test_cycles_missing_files_and_folders_get_a_message(tmp_path):
    files = {
        "a.tex": r"From a here. \input{b}\input{b}\input{gone}\input{.}",
        "b.tex": r"From b here. \input{./a}",
    }
    draft = read_draft(write(tmp_path, files))
    assert texts(draft) == ["From a here.", "From b here."]
    assert ["in a cycle" in warning for warning in draft.warnings] == [True, False, False]
    assert '"gone", which was not found' in draft.warnings[1]


def test_a_draft_in_memory_reads_only_the_files_that_came_with_it(tmp_path, monkeypatch):
    write(tmp_path, {"secret.tex": "A secret text.", "a.bib": ""})
    monkeypatch.chdir(tmp_path)
    source = (
        rf"\input{{secret}} \input{{{tmp_path.as_posix()}/secret}} \input{{parts/one}} \bibliography{{a}}"
    )
    draft = parse_draft(source, "main.tex", files={"one.tex": b"One is here."})
    assert (texts(draft), draft.bibliographies, len(draft.warnings)) == (["One is here."], [], 2)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        pytest.param(r"\input{0}", "includes nest deeper", id="includes"),
        pytest.param(r"\footnote{" * 99 + "}" * 99, "notes nest", id="notes"),
        pytest.param(r"\input{gone}" * (MAX_FILES + 1), "names more than", id="files"),
        pytest.param(b" " * (MAX_TEXT_BYTES + 1), "16 MiB", id="size"),
        pytest.param(b"\xd0\xcf\x11\xe0 and so on", "Save it as a plain .docx", id="doc"),
        pytest.param(bytes(range(256)) * 3 + b"\xff", "not a text file", id="binary"),
    ],
)
def test_refusals(source, message):
    chain = {f"{n}.tex": rb"\input{%d}" % (n + 1) for n in range(MAX_NESTING + 1)}
    with pytest.raises(InputError, match=message):
        parse_draft(source, "main.tex", files=chain)


MARKUP = r"""
\cite{a} \citep[ \footnote{ \section{ \begin{ \end{ tabular} equation} verbatim} document} thebibliography}
\bibitem{k} \iffalse \fi \def\x \x \verb| \" \ { } [ ] ( ) $ $$ % ~ [@a] @b [^1] : ``` ` * _ > - # | --- <!--
--> ::: [1] (Blei, 2003) References Abstract . ? é 主题模型 😀
"""
SCRAPS = (
    MARKUP.split() + ["\n", "\n\n", "\r\n", "\r", "\t", " ", "    ", "Some words here", "More words. "] * 3
)


@pytest.mark.parametrize("draft_format", ["text", "markdown", "latex"])
@settings(max_examples=250)
@given(st.lists(st.sampled_from(SCRAPS), max_size=40).map("".join))
def test_any_text_gives_sentences_that_lie_in_it(draft_format, text):
    with contextlib.suppress(InputError):
        draft = parse_draft(text, "draft", draft_format)
        for sentence in draft.sentences:
            assert 0 <= sentence.start < sentence.end <= len(text)
            assert sentence.text == " ".join(sentence.text.split())
            assert sentence.text.isprintable()
            assert sentence.anchor is None or text[sentence.anchor] in ".!?:;,"
            assert all(
                sentence.start <= cited.start < cited.end <= sentence.end for cited in sentence.citations
            )
