import json
from pathlib import Path

import pytest

from tests.drafts.documents import GIBBS, LDA, docx, paragraph, zotero
from topicite import Library
from topicite.drafts import parse_draft

SAMPLING = "We find the topics of scientific abstracts with a collapsed Gibbs sampler."


@pytest.fixture
def example(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("demo", "--copy-to", ".")


def placed(result):
    topics = json.loads(result.stdout)["topics"]
    return {found["key"]: found["sentence"] for topic in topics for found in topic["suggestions"]}


def test_the_demo_places_well_known_papers(run):
    output = run("demo").stdout
    assert "griffiths2004finding" in output
    assert "hinton2002training" in output
    assert "At:   draft.md:" in output
    assert max(map(len, output.splitlines())) <= 80


def test_copying_the_example_overwrites_nothing(run, example):
    run("demo", "--copy-to", ".")
    Path("draft.md").write_text("My own words.")
    assert "draft.md: exists" in run("demo", "--copy-to", ".", code=1).stderr
    assert Path("draft.md").read_text() == "My own words."


def test_a_draft_that_names_its_bibliography_needs_no_library(run, example):
    sentence = placed(run("recommend", "draft.md", "--format", "json"))["hinton2002training"]
    assert "contrastive divergence" in Path("draft.md").read_text().splitlines()[sentence["line"] - 1]


def test_standard_input_and_top(run, example):
    result = run(
        "recommend", "-", "--library", "references.bib", "--top", 1, "--format", "json", stdin=SAMPLING
    )
    assert list(placed(result)) == ["griffiths2004finding"]


def test_the_suffix_chooses_the_format_and_missing_entries_are_named(run, example):
    Path("mine.tex").write_text(SAMPLING + "\n\\bibliography{mine}\\input{gone}\n")
    Path("mine.bib").write_text("")
    result = run("recommend", "mine.tex", "--library", "references.bib", "--top", 1, "-o", "new.patch")
    assert "Gibbs sampler~\\cite{griffiths2004finding}." in Path("new.patch").read_text()
    assert "mine.bib still lacks: griffiths2004finding" in result.stderr
    assert result.stderr.count('"gone", which was not found') == 1
    assert result.stdout == ""


def test_the_entries_are_just_those_that_the_bibliography_lacks(run, example):
    Path("mine.tex").write_text(SAMPLING + "\n\\bibliography{mine}\n")
    Path("mine.bib").write_text("")
    command = "recommend", "mine.tex", "--library", "references.bib", "--top", 1, "-o", "a.diff", "--entries"
    assert "also an input" in run(*command, "mine.bib", code=1).stderr
    assert "the same file" in run(*command, "a.diff", code=2).stderr
    assert "Add the entries in new.bib" in run(*command, "new.bib").stderr
    assert "{griffiths2004finding," in Path("new.bib").read_text()
    Path("new.bib").replace("mine.bib")
    assert "lacks no entry" in run(*command, "new.bib").stderr
    assert not Path("new.bib").read_text().strip()


def test_it_says_when_nothing_fits(run, example):
    result = run(
        "recommend", "-", "--library", "references.bib", stdin="Zebras graze beside giraffes at dawn."
    )
    assert "Nothing in the library fits" in result.stdout


def test_a_word_draft_is_its_own_library(run, example):
    original = docx(paragraph("Earlier work exists ", zotero("[1,2]", LDA, GIBBS), "."), paragraph(SAMPLING))
    Path("mine.docx").write_bytes(original)
    run("recommend", "mine.docx", "-o", "commented.docx")
    copy = Path("commented.docx").read_bytes()
    assert b"word/comments.xml" in copy
    assert parse_draft(copy).sentences == parse_draft(original).sentences


@pytest.mark.parametrize("output", ["draft.md", "references.bib", "notes/../notes/ranking.md"])
def test_an_input_is_never_overwritten(run, example, output):
    before = Path(output).read_bytes()
    assert "overwritten" in run("recommend", "draft.md", "--library", "notes", "-o", output, code=1).stderr
    assert Path(output).read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "stdin", "code", "message"),
    [
        (["-"], SAMPLING, 2, "Add --library"),
        (["draft.md", "--format", "docx"], None, 2, "needs a Word draft"),
        (
            ["-", "--library", "references.bib", "--format", "diff"],
            docx(paragraph(SAMPLING)),
            2,
            "--format docx",
        ),
        (["-", "--library", "references.bib"], "", 1, "no sentences found"),
        (["references.bib"], None, 2, "a source, not a draft"),
        (["gone.tex"], None, 1, "gone.tex"),
    ],
    ids=["no library", "docx", "diff", "empty", "swapped", "missing"],
)
def test_wrong_calls(run, example, arguments, stdin, code, message):
    assert message in run("recommend", *arguments, stdin=stdin, code=code).stderr


@pytest.mark.parametrize(
    "name", ["latex/sympy/paper.tex", "markdown/dce/DCE_guidance.qmd", "docx/ecdi_mendeley.docx"]
)
def test_real_drafts_get_recommendations(run, shared, name):
    assert placed(run("recommend", shared / "files" / name, "--format", "json"))


def test_a_word_draft_stays_out_of_the_cache(run, example, monkeypatch):
    monkeypatch.setenv("TOPICITE_CACHE", "cache")
    Path("mine.docx").write_bytes(docx(paragraph(SAMPLING[:-1], zotero("[1,2]", LDA, GIBBS), ".")))
    run("recommend", "mine.docx")
    run("evaluate", "--draft", "mine.docx", "--model", "bm25")
    assert not list(Path("cache").glob("libraries/*"))


def test_a_built_library_and_its_sources_are_not_overwritten(run, example):
    run("build", "references.bib", "-o", "built")
    result = run(
        "recommend", "-", "--library", "built", "--entries", "references.bib", stdin=SAMPLING, code=1
    )
    assert "is also an input" in result.stderr
    assert "holds a library" in run("recommend", "draft.md", "-o", "built", code=1).stderr


def test_a_built_library_says_what_it_cannot_take(run, example):
    run("build", "references.bib", "--seed", 3, "-o", "built")
    assert not run("recommend", "draft.md", "--library", "built").stderr.count("Warning")
    result = run("recommend", "draft.md", "--library", "built", "--language", "german", "--seed", 3)
    assert "keeps the --language" in result.stderr
    assert "--seed" not in result.stderr
    assert "already built" in run("build", "built", "-o", "other", code=1).stderr


def test_a_build_says_when_it_keeps_named_topics(run, example):
    assert "Kept" not in run("build", "references.bib", "-o", "built").stderr
    library = Library.load("built")
    library.topics.rename(0, "Sampling")
    library.save("built")
    assert "Kept the earlier topics" in run("build", "references.bib", "-o", "built").stderr
