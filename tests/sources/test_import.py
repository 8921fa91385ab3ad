import gzip
import json

import pytest

from tests.sources.samples import SAMPLES
from topicite.corpus.work import Context, Work
from topicite.errors import InputError
from topicite.files.reading import confined_to
from topicite.sources import formats, importing, read_sources
from topicite.sources.attachments import pdf_paths
from topicite.sources.record import Record

CITING = """PT J
TI Citing
CR Hochreiter S, 1997, NEURAL COMPUT, V9, P1735
   Elman JL, 1990, COGN SCI, V14, P179
UT WOS:000000000000001
ER
"""


@pytest.mark.parametrize("name", ["papers.jsonl", "papers.jsonl.gz"])
def test_import_writes_what_reads_back_the_same(run, write, tmp_path, name):
    sources = write("refs.bib", SAMPLES["bibtex"]), write("export.txt", CITING)
    result = run("import", *sources, "-o", tmp_path / name, "--json")
    assert json.loads(result.stdout) == {
        "records": 2, "with_abstract": 1, "with_references": 1, "works": 3, "merged": 0, "problems": [],
    }  # fmt: skip
    assert read_sources([tmp_path / name]).works == read_sources(sources).works
    assert read_sources([tmp_path / name, *sources]).summary.works == 3


def test_an_input_is_never_overwritten(run, write, tmp_path):
    papers, bib = write("papers.jsonl", '{"id": "a", "title": "A"}'), write("refs.bib", SAMPLES["bibtex"])
    assert "also an input" in run("import", tmp_path, "-o", papers, code=1).stderr
    assert ".jsonl" in run("import", papers, "-o", bib, code=2).stderr
    assert papers.read_text() == '{"id": "a", "title": "A"}'


def test_papers_lines_are_checked_one_by_one(read):
    lines = [
        '{"id": 7, "title": "Kept", "year": "2003", "venue": null, "mine": [1], "references": ["gone"]}',
        '{"id": "b", "contexts": ["a sentence"]}',
        '{"title": "No id"}',
        '{"id": "c", "tit',
        "[" * 5000,
    ]
    imported = read("\n".join(lines))
    kept, unknown = imported.works
    assert (kept.id, kept.year, kept.extra, kept.references) == ("7", 2003, {"mine": [1]}, ["gone"])
    assert (unknown.id, unknown.citable) == ("gone", False)
    assert [problem.place for problem in imported.summary.problems] == [f"line {n}" for n in (2, 3, 4, 5)]


def test_one_bad_item_does_not_lose_a_json_list(read):
    item = ' {{\n  "type": "book",\n  "title": {}\n }},\n'
    imported = read("[\n" + "".join(map(item.format, ['"One"', "oops", '"Three"'])) + "]")
    assert [work.title for work in imported.works] == ["One", "Three"]
    assert [problem.place for problem in imported.summary.problems] == ["line 8"]


def test_a_folder_reports_what_it_cannot_read(write, tmp_path):
    write("deep/refs.bib.gz", gzip.compress(SAMPLES["bibtex"].encode()))
    write("data.csv", "x,y\n1,2\n")
    write("figure.png", b"\x89PNG")
    write(".hidden/old.bib", "@misc{old, title={Old}}")
    imported = read_sources([tmp_path])
    assert [work.id for work in imported.works] == ["hochreiter1997long"]
    assert [problem.file for problem in imported.summary.problems] == [str(tmp_path / "data.csv")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("Just some words.", "not a known kind"),
        (b"PK\x03\x04", "workbooks"),
        ("@misc{a, title={", "line 1"),
    ],
)
def test_a_named_file_must_be_readable(read, content, cause):
    with pytest.raises(InputError, match=f"source0.*{cause}"):
        read(content)


@pytest.mark.parametrize(
    ("field", "path"),
    [
        ("Snapshot:/a/b.html:text/html;Full Text.pdf:/home/a b.pdf:application/pdf", "/home/a b.pdf"),
        (":papers/a\\_b.pdf:PDF", "papers/a_b.pdf"),
        (":C$\\backslash$:/Users/a.pdf:pdf", "C:/Users/a.pdf"),
        ("Text:C\\:\\\\Users\\\\a.pdf:application/pdf", "C:\\Users\\a.pdf"),
        ("C:\\Users\\a.PDF", "C:\\Users\\a.PDF"),
        ("file:///home/a%20b.pdf", "/home/a b.pdf"),
    ],
)
def test_attachment_spellings(field, path):
    assert pdf_paths(field) == [path]


@pytest.fixture
def any_pdf_cites_elman(monkeypatch):
    def read_pdf(source):
        record = Record(
            Work("", "Misread title", "Its abstract.", "Its body.", contexts=[Context("So.", ["1"])])
        )
        record.cite(Work("", "Finding structure in time"), "1")
        return [record]

    monkeypatch.setattr(
        importing,
        "reader_for",
        lambda source: read_pdf if source.path.suffix == ".pdf" else formats.reader_for(source),
    )


@pytest.mark.usefixtures("any_pdf_cites_elman")
def test_an_attached_pdf_enriches_its_entry(write, tmp_path):
    pdf = write("files/a.pdf", "%PDF-")
    bib = write("refs.bib", "@misc{k, title={Typed title}, file={:files/a.pdf:PDF}}")
    for paths in ([bib], [tmp_path]):
        imported = read_sources(paths)
        entry, cited = imported.works
        assert (entry.id, entry.title, entry.abstract, entry.text) == (
            "k",
            "Typed title",
            "Its abstract.",
            "Its body.",
        )
        assert entry.contexts == [Context("So.", [cited.id])]
        assert (imported.summary.records, set(imported.files)) == (1, {bib, pdf})


@pytest.mark.usefixtures("any_pdf_cites_elman")
def test_an_upload_cannot_attach_a_file_outside_its_folder(write):
    write("private.pdf", "%PDF-")
    bib = write("upload/refs.bib", "@misc{k, title={Typed title}, file={../private.pdf}}")
    with confined_to(bib.parent):
        assert read_sources([bib]).files == [bib]
