import gzip
import json

import pytest

from tests.sources.samples import ABSTRACT, SAMPLES, TITLE
from topicite.corpus.reading import Reading
from topicite.errors import InputError
from topicite.sources.collections import read_collection

BAGS = [{"cat": 2, "fish": 1}, {}, {"dog": 3}]


@pytest.fixture
def read(tmp_path):
    def write_and_read(name, content, **reading):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_collection([tmp_path / name], Reading(**reading))

    return write_and_read


def bags_of(collection):
    counts, words = collection.content
    return [{word: n for word, n in zip(words, row, strict=True) if n} for row in counts.toarray()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_blank_line_keeps_its_row(read, encoding, end):
    collection = read("a.txt", end.join(["a café in town", "", "the second one", "", ""]).encode(encoding))
    assert (collection.content, collection.names) == (
        ["a café in town", "", "the second one"],
        ["1", "2", "3"],
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "3\ncat fish cat\n\ndog dog dog\n"),
        ("a.dat", "2 0:2 2:1\n0\n1 1:3\n"),
        ("a.ldac.gz", gzip.compress(b"2 0:2 2:1\r\n0\r\n\r\n1 1:3")),
        ("docword.a.txt", "3\r3\r3\r1 1 2\r1 3 1\r3 2 3\r"),
        (
            "a.jsonl",
            '["cat", "fish", "cat"]\n[]\n["dog", "dog", "dog"]'.replace("[", '{"text": [').replace("]", "]}"),
        ),
    ],
)
def test_counted_formats_agree(read, tmp_path, name, content):
    for vocabulary in ("vocab.a.txt", "a.vocab"):
        (tmp_path / vocabulary).write_text("cat\ndog\nfish\n")
    assert bags_of(read(name, content)) == BAGS


def test_counts_without_a_vocabulary_show_numbers(read):
    assert bags_of(read("a.ldac", "1 999999999:2")) == [{"999999999": 2}]


@pytest.mark.parametrize(
    "content",
    [
        'id,year,Review\nx,2001,"Good, short"\ny,2002,\n',
        "My reviews\n\nID;Year;review\r\nx;2001;Good, short\r\n;;\r\ny;2002;\r\n",
        "id,year,review\nx,2001,Good, short\ny,2002\n",
    ],
)
def test_a_table_as_people_save_it(read, content):
    collection = read("a.csv", content, text_columns=["review"])
    assert (collection.content, collection.names) == (["Good, short", ""], ["x", "y"])
    assert collection.columns["year"] == ["2001", "2002"]


def test_title_and_abstract_are_joined(read):
    records = [{"id": 7, "Title": "A", "abstract": "B", "labels": ["x"]}, {"abstract": None}]
    for content in ("\n".join(map(json.dumps, records)), json.dumps(records, indent=1)):
        collection = read("a.json", content)
        assert (collection.content, collection.names) == (["A — B", ""], ["7", "2"])
        assert collection.columns["labels"] == [["x"], None]


def test_a_bibliography(read):
    collection = read("a.bib", "@article{blei03, title={Latent {D}irichlet allocation}, year=2003}")
    assert (collection.content, collection.names) == (["Latent Dirichlet allocation"], ["blei03"])
    assert collection.columns["year"] == [2003]


def test_a_folder(tmp_path):
    files = {"x/10.txt": b"ten", "x/2": b"", "a.md": b"Some [prose](http://example.org).", ".hidden": b"no"}
    for name, data in (files | {"x/photo.png": b"\x89PNG\0\0\0"}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    collection = read_collection([tmp_path])
    assert collection.names == ["a.md", "x/2", "x/10.txt"]
    assert [text.strip() for text in collection.content] == ["Some prose.", "", "ten"]
    assert collection.columns["labels"] == [[], ["x"], ["x"]]
    assert "photo.png" in collection.notes[1]


def test_several_sources(tmp_path):
    paths = [tmp_path / "a.txt", tmp_path / "b.txt"]
    paths[0].write_text("2\ncat\ndog")
    paths[1].write_text("1\ndog dog")
    assert len(read_collection(paths)) == 2
    joined = read_collection(paths, Reading("gibbslda"))
    assert joined.names == ["a.txt:1", "a.txt:2", "b.txt:1"]
    assert bags_of(joined) == [{"cat": 1}, {"dog": 1}, {"dog": 2}]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", " \n", "no documents"),
        ("a.xlsx", b"PK\x03\x04\0\0\0", "Save the sheet as CSV"),
        ("a.zip", b"PK\x03\x04\0\0\0", "not a text file"),
        ("a.csv", "who,what\na,b\n", "--column with one of: who, what"),
        ("a.csv", "text,id\na,1\nb,c,2\nd,3", "line 3: has 3 cells"),
        ("a.jsonl", '{"text": "a"}\n{"text": ', "line 2: not valid JSON"),
        ("a.jsonl", '{"text": {"a": 1}}', "nested"),
        ("a.ldac", "1 0:1\n2 0:1\n", "line 2: not LDA-C"),
        ("a.dat", "1 0:1.5\n", "line 1: not LDA-C"),
        ("a.txt", "2\n2\n2\n1 1 1\n", "announces 2 entries"),
        ("a.txt", "2\n2\n2\n1 1 1\n1 0 1\n", "line 5: out of range"),
        ("a.txt", "2\n2\n2\n1 1 1\n1 1 -1\n", "line 5: not UCI"),
        ("a.txt", "999999999\n2\n1\n1 1 1\n", "announces 999,999,999 documents"),
        ("a.txt", "1984\nAnimal Farm\n", "--input-format lines"),
    ],
)
def test_bad_files(read, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(name, content)


def test_a_vocabulary_that_is_too_short(read, tmp_path):
    (tmp_path / "vocab.txt").write_text("cat\n")
    with pytest.raises(InputError, match="lists 1 words"):
        read("a.ldac", "1 1:1")


@pytest.mark.parametrize(
    ("content", "left_out"),
    [
        ("id,text,rating\n,,stars\nx,cats,4\ny,,5\nTotal,,9\n", ["line 2", "line 5"]),
        ("text,rating\n(free text),(1-5)\ncats,4\nNA,5\nSum:,9\nMean,4.5\n", ["line 2", "line 5", "line 6"]),
        ('day,text\nDay,Why?\n"{""ImportId"":""day""}",{}\nMon,cats\nTue,\n', ["line 2", "line 3"]),
        ("id,text,rating\nx,cats,unknown\nTotal recall,,5\n", []),
        ('"rating"\t"text"\n"1"\t4\t"cats"\n"2"\t5\tNA\n', []),
    ],
)
def test_only_records_become_documents(read, content, left_out):
    collection = read("a.csv", content)
    assert collection.content == ["cats", ""]
    assert [note.split(", ")[1].split(":")[0] for note in collection.notes[1:]] == left_out


def test_a_scopus_sheet_is_realigned_and_loses_its_notices(read):
    rows = "A,Cats. © 2020 A Press,one,two,2-s2.0-1\nB,[No abstract available],,2-s2.0-2\n"
    assert read("a.csv", f"Title,Abstract,Funding Text 1,EID\n{rows}").content == ["A — Cats.", "B"]


def test_a_sheet_saved_as_text_with_tabs(read):
    collection = read("a.txt", "id\tText\nx\tcats\n")
    assert (collection.content, collection.names) == (["cats"], ["x"])


def test_a_first_line_that_may_be_no_heading_is_pointed_out(read):
    assert "--input-format lines" in read("a.csv", "cats chase mice\ndogs bark\n").notes[1]


def test_nan_is_no_word(read):
    assert read("a.jsonl", '{"title": "A", "abstract": NaN}').content == ["A"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", SAMPLES["wos"]),
        ("a.txt", f"Provider: A Press\n\n{SAMPLES['ris']}"),
        ("a.txt", f"% Encoding: UTF-8\n\n@Article{{a, title={{{TITLE}}}, abstract={{{ABSTRACT}}}}}"),
        ("a.txt", f"PT\tAU\tTI\tAB\nJ\tNg, A\t{TITLE}\t{ABSTRACT}\n"),
        ("a.nxml", SAMPLES["jats"]),
        ("a.json", SAMPLES["openalex"]),
    ],
)
def test_exports_are_read_as_works_however_they_are_given(write, name, content):
    paths = [write(f"{folder}/{name}", content) for folder in "xy"]
    for given in (paths[:1], paths, [paths[0].parent]):
        assert set(read_collection(given).content) == {f"{TITLE} — {ABSTRACT}"}


def test_an_export_among_texts_is_left_out(write, tmp_path):
    write("a.txt", "cats")
    write("savedrecs.txt", SAMPLES["wos"])
    collection = read_collection([tmp_path])
    assert collection.content == ["cats"]
    assert "savedrecs.txt" in collection.notes[1]


def test_problems_that_are_not_shown_are_counted(read):
    collection = read("a.bib", "@misc{a, title={A}}\n" + "@misc{b, title}\n" * 5)
    assert "2 more problems" in collection.notes[-1]


@pytest.mark.parametrize(
    "table",
    [
        {"text": {"0": "a b", "1": "c"}, "year": {"0": 2001, "1": 2002}},
        {"text": {"x": "a b", "y": "c"}, "year": {"x": 2001, "y": 2002}},
        {"text": ["a b", "c"]},
        {"0": {"text": "a b"}, "1": {"text": "c"}},
        {"columns": ["text"], "index": [0, 1], "data": [["a b"], ["c"]]},
        {"schema": {"fields": []}, "data": [{"text": "a b"}, {"text": "c"}]},
    ],
)
def test_json_tables_as_pandas_writes_them(read, table):
    assert read("a.json", json.dumps(table)).content == ["a b", "c"]


def test_markup_is_no_word(read):
    page = "<style>p {color: red}</style><h1>Caf&eacute;</h1><p>CO<sub>2</sub> rose</p><script>var x</script>"
    assert read("a.html", page).content == ["Café CO2 rose"]
    with pytest.raises(InputError, match="RTF is not read"):
        read("a.rtf", r"{\rtf1\ansi Words}")


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("a.csv", "text,stars\nGreat,5\nAverage,3\n", ["Great", "Average"]),
        ("a.csv", "title\nDune\n1984\n", ["Dune", "1984"]),
        ("a.txt", "so kind\nTY - see you\n@ann{hugs}\n", ["so kind", "TY - see you", "@ann{hugs}"]),
    ],
)
def test_texts_are_not_taken_for_totals_units_or_exports(read, name, content, texts):
    assert read(name, content).content == texts


def test_a_bad_pdf_among_named_files_is_left_out(write):
    collection = read_collection([write("a.pdf", b"%PDF-1.4 cut short"), write("b.txt", "cats")])
    assert collection.content == ["cats"]
    assert "a.pdf" in collection.notes[1]
