import pytest

from tests.drafts.documents import GIBBS, LDA, docx, paragraph, pdf, zotero
from tests.drafts.test_pdf import HANGING, paper
from topicite import example
from topicite.errors import InputError
from topicite.sources import read_sources

BIB = "@article{blei2006, title={Dynamic Topic Models}, author={Blei, David and Lafferty, John}, year=2006}"


def works_of(folder, files):
    for name, content in files.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    imported = read_sources([folder])
    return {work.title: work for work in imported.works}, imported.summary


def test_a_manuscript_and_its_chapters_are_one_note(tmp_path):
    files = {
        "a.bib": BIB,
        "main.tex": r"\title{Mine} \input{chapter} \input{gone}",
        "chapter.tex": r"Topics drift \cite{blei2006}.",
    }
    works, summary = works_of(tmp_path, files)
    assert set(works) == {"Mine", "Dynamic Topic Models"}
    assert (works["Mine"].citable, works["Mine"].contexts) == (False, [("Topics drift.", ["blei2006"])])
    assert ['"gone"' in str(problem) for problem in summary.problems] == [True]


def test_words_embedded_records_join_the_library(tmp_path):
    works, _ = works_of(
        tmp_path, {"mine.docx": docx(paragraph("Topics help ", zotero("[1,2]", LDA, GIBBS), "."))}
    )
    cited = [works[LDA["title"]], works[GIBBS["title"]]]
    assert len(works) == 3
    assert all(work.in_library and work.citable for work in cited)
    assert (cited[1].year, cited[1].abstract) == (2004, GIBBS["abstract"])
    assert works["mine"].contexts == [("Topics help.", [work.id for work in cited])]


def test_a_pdf_links_its_references_to_the_bibliography(tmp_path):
    works, _ = works_of(
        tmp_path, {"a.bib": BIB, "b.pdf": paper("Topics drift (Blei and Lafferty, 2006).", HANGING)}
    )
    work = works["Topics and Their Links"]
    assert (work.citable, work.year, work.doi, len(work.references)) == (True, 2019, "10.1234/example.5", 3)
    assert work.contexts == [("Topics drift.", ["blei2006"])]
    assert "A second paragraph" in work.text
    assert "Rethinking" not in work.text
    assert not works["Rethinking LDA"].in_library


def test_a_scan_is_named_as_such(tmp_path):
    (tmp_path / "scan.pdf").write_bytes(pdf("0 0 100 100 re f"))
    with pytest.raises(InputError, match=r"scan\.pdf: a scan without text"):
        read_sources([tmp_path / "scan.pdf"])


def test_the_examples_notes_cite_all_its_papers_and_nothing_else():
    imported = read_sources(example.SOURCES)
    papers = {work.id for work in imported.works if work.citable}
    assert (len(papers), imported.summary.problems) == (80, [])
    assert {key for work in imported.works for key in work.references} == papers


def test_a_bad_pdf_among_named_files_is_listed_but_a_missing_one_stops(write, tmp_path):
    paths = [write("a.pdf", b"%PDF-1.4 cut short"), write("b.bib", "@misc{b, title={B}}")]
    imported = read_sources(paths)
    assert [work.id for work in imported.works] == ["b"]
    assert [problem.file for problem in imported.summary.problems] == [str(paths[0])]
    with pytest.raises(InputError, match=r"c\.pdf"):
        read_sources([*paths, tmp_path / "c.pdf"])
