import codecs
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from tests.drafts.documents import docx, paragraph
from tests.reports.recommended import GIBBS, LDA
from topicite.corpus.work import Work
from topicite.drafts import parse_draft, read_draft
from topicite.errors import InputError
from topicite.reports.citing import Habits
from topicite.reports.patch import entries_file, missing_entries, patch_folder, patched_files, unified_diff
from topicite.sources.bibtex_writer import to_bibtex

NEW = Work("new", "A New Paper", year=2020, authors=["Author, A."])


def patched(text, name, works=(NEW,)):
    draft = parse_draft(text, name)
    return patched_files(draft, [(draft.sentences[-1], works)])[name].decode()


def needs(program):
    if not shutil.which(program):
        pytest.skip(f"needs {program}")


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.tex", "Topics help.", r"Topics help~\cite{new}."),
        ("a.tex", r"\usepackage{natbib} Topics help.", r"\usepackage{natbib} Topics help~\citep{new}."),
        ("a.tex", r"\textcite{a} said so. It helps.", r"\textcite{a} said so. It helps~\parencite{new}."),
        ("a.tex", r"It is so \autocite{a}. It helps.", r"It is so \autocite{a}. It helps \autocite{new}."),
        ("a.tex", r"It is so.\cite{a} It helps.", r"It is so.\cite{a} It helps.\cite{new}"),
        ("a.tex", r"It helps~\citep[see][]{a, b}.", r"It helps~\citep[see][]{a, b, new}."),
        ("a.tex", r"It helps~\cite[p.~3]{a}.", r"It helps~\cite[p.~3]{a}~\cite{new}."),
        ("a.tex", r"\cite{a} says it helps.", r"\cite{a} says it helps~\cite{new}."),
        ("a.tex", r"\item It is \emph{good} % a note", r"\item It is \emph{good}~\cite{new} % a note"),
        ("a.tex", "It helps dogs, cats, etc.", r"It helps dogs, cats, etc.~\cite{new}"),
        ("a.tex", "It holds for $x = 1.$", r"It holds for $x = 1.$~\cite{new}"),
        ("a.tex", r"It is in \onlinecite{a}. It helps.", r"It is in \onlinecite{a}. It helps~\cite{new}."),
        ("a.tex", r"It is so (\cite{a}). It helps.", r"It is so (\cite{a}). It helps (\cite{new})."),
        (
            "a.tex",
            r"\def\see#1{Ref.~\cite{#1}}It is in \see{a}. It helps.",
            r"\def\see#1{Ref.~\cite{#1}}It is in \see{a}. It helps~\cite{new}.",
        ),
        ("a.md", "It is so.[@a] It helps!", "It is so.[@a] It helps! [@new]"),
        ("a.md", "It is so {cite}`a`. It helps.", "It is so {cite}`a`. It helps {cite}`new`."),
        ("a.md", "It helps {cite:p}`a`.", "It helps {cite:p}`a,new`."),
        ("a.md", "{cite:t}`a` says it helps.", "{cite:t}`a` says it helps {cite:p}`new`."),
        ("a.md", "Topics **help**.", "Topics **help** [@new]."),
        ("a.md", "Topics help [@a, p. 3].", "Topics help [@a, p. 3; @new]."),
        ("a.md", "- See [this page.](http://a.b)", "- See [this page.](http://a.b) [@new]"),
        ("a.md", r"It is so \citep{a}. It helps.", r"It is so \citep{a}. It helps \citep{new}."),
        ("a.txt", "It helps (Blei, 2003).", "It helps (Blei, 2003; Author, 2020)."),
        ("a.txt", "Blei (2003) says so. It helps.", "Blei (2003) says so. It helps (Author, 2020)."),
        ("a.txt", "It is so [1]. It helps.", "It is so [1]. It helps [@new]."),
    ],
)
def test_citations_follow_the_drafts_style(name, before, after):
    assert patched(before, name) == after


def test_several_works_share_one_citation_and_none_is_repeated():
    draft = parse_draft(r"It is so \citep{Blei2003}. It helps.", "a.tex")
    one, two = draft.sentences
    choices = [(one, [LDA]), (two, [LDA]), (two, [GIBBS, LDA])]
    assert patched_files(draft, choices) == {
        "a.tex": rb"It is so \citep{Blei2003}. It helps \citep{blei2003,griffiths2004}."
    }
    assert patched_files(draft, choices[:1]) == {}


def test_a_key_stays_a_key():
    assert patched("It helps.", "a.tex", [Work(r"a}\input{b")]) == r"It helps~\cite{a_input_b}."
    assert patched("It helps.", "a.md", [Work("a.")]) == "It helps [@{a.}]."


def test_markup_that_is_not_understood_is_not_patched():
    with pytest.raises(InputError, match="Convert it to Markdown"):
        patched('{"source": ["Topics help."]}', "a.ipynb")


def test_word_drafts_get_a_citation_to_copy_but_no_patch():
    draft = parse_draft(docx(paragraph("Topics help.")))
    assert Habits.of(draft).citation([LDA, GIBBS]) == "(Blei et al., 2003; Griffiths and Steyvers, 2004)"
    with pytest.raises(InputError, match="--format docx"):
        patched_files(draft, [])


@pytest.mark.parametrize(
    "tool", [["git", "-c", "core.autocrlf=false", "apply"], ["patch", "-p1", "-i"]], ids=["git", "patch"]
)
@pytest.mark.parametrize(
    ("mark", "encoding", "line_end"),
    [
        (b"", "utf-8", "\n"),
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (b"", "cp1252", "\r"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
    ],
)
def test_the_diff_applies_and_changes_no_other_byte(tmp_path, monkeypatch, tool, mark, encoding, line_end):
    def content(text):
        return mark + text.replace("\n", line_end).encode(encoding)

    needs(tool[0])
    monkeypatch.chdir(tmp_path)
    main, part = "The café is naïve{}.  \n\n\\input{{my parts/one}}\n", "% naïve café\n\nNo line end here{}."
    Path("my parts").mkdir()
    files = {Path("main.tex"): main, Path("my parts/one.tex"): part}
    for path, text in files.items():
        path.write_bytes(content(text.format("")))
    draft = read_draft(tmp_path / "main.tex")
    Path("new.diff").write_bytes(unified_diff(draft, [(sentence, [NEW]) for sentence in draft.sentences]))
    subprocess.run([*tool, "new.diff"], check=True, stdin=subprocess.DEVNULL)
    assert [path.read_bytes() for path in files] == [
        content(text.format(r"~\cite{new}")) for text in files.values()
    ]


def test_a_draft_elsewhere_is_patched_from_its_own_folder(tmp_path):
    (tmp_path / "a.md").write_text("It helps.\n")
    draft = read_draft(tmp_path / "a.md")
    assert patch_folder(draft) == tmp_path
    assert unified_diff(draft, [(draft.sentences[0], [NEW])]).startswith(b"--- a/a.md\n+++ b/a.md\n")


def test_the_bibliography_decides_keys_and_what_is_missing(tmp_path):
    (tmp_path / "refs.bib").write_text("@article{ mine ,\n title = {LDA}}")
    (tmp_path / "a.tex").write_text(r"It helps. \bibliography{refs}")
    draft, merged = read_draft(tmp_path / "a.tex"), replace(LDA, aliases=["mine"])
    assert Habits.of(draft).citation([merged]) == r"\cite{mine}"
    assert missing_entries(draft, [(draft.sentences[0], [merged, GIBBS])]) == [GIBBS]


@pytest.mark.parametrize(("encoding", "name"), [("utf-8", "{Müller, A.}"), ("latin-1", r"{M{\"u}ller, A.}")])
def test_new_entries_suit_the_drafts_encoding(encoding, name):
    draft = parse_draft("The café is naïve.".encode(encoding), "a.tex")
    assert name.encode() in entries_file(draft, [replace(NEW, authors=["Müller, A."])])


DOCUMENT = r"""\documentclass{article}
\usepackage{natbib}
\newcommand{\pair}[2]{#1 and #2}
\begin{document}
\begin{abstract} We study topics. \end{abstract}
\section{A heading}
\citet{blei2003} began it. It holds for all $x > 0$. He said ``it is so.''
Type \verb|x.| to see it.\footnote{A note on 5\% of it.} It is \textbf{very bold.} % A comment.
It ends at NASA\@. We have \pair{first part.}{second part.} It is given by
\[ x = y. \]
\begin{itemize} \item One item \item[b)] Two items\\ \end{itemize}
\begin{figure} \caption{A small figure.} \end{figure}
\bibliographystyle{plainnat} \bibliography{refs}
\end{document}
"""


def test_a_patched_draft_compiles(tmp_path):
    needs("pdflatex")
    path, work = tmp_path / "paper.tex", replace(GIBBS, title="Topics & 100% of #1_a {b")
    path.write_text(DOCUMENT)
    (tmp_path / "refs.bib").write_text(to_bibtex([LDA, work]))
    draft = read_draft(path)
    path.write_bytes(patched_files(draft, [(sentence, [work]) for sentence in draft.sentences])[draft.name])
    assert all(work.id in sentence.cites for sentence in read_draft(path).sentences)
    latex = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper"]
    for command in (latex, ["bibtex", "paper"], latex, latex):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
        assert done.returncode == 0, done.stdout
    assert "undefined" not in done.stdout


@pytest.mark.parametrize(
    "name", ["latex/best-practices/Manual.tex", "latex/sympy/paper.tex", "markdown/dce/DCE_guidance.qmd"]
)
def test_every_sentence_of_a_real_draft_can_take_a_citation(shared, name):
    draft = read_draft(shared / "files" / name)
    files = patched_files(draft, [(sentence, [NEW]) for sentence in draft.sentences])
    again = parse_draft(files.get(draft.name, b""), draft.name, files=files)
    assert sum(NEW.id in sentence.cites for sentence in again.sentences) >= 0.99 * len(draft.sentences)
