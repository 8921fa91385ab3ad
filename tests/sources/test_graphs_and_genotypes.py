import json

import pytest

from topicite.corpus.reading import Reading
from topicite.errors import InputError
from topicite.sources.collections.genotypes import read_genotypes
from topicite.sources.collections.graphs import read_graph

TWO_ROWS = "a 1 101 5 7\na 1 103 -9 7\nb 2 101 6 7\nb 2 101 5 8\n"
ONE_ROW = "a 1 101 103 5 -9 7 7\nb 2 101 101 6 5 7 8\n"
LOCI = "locus1 locus2 locus3\n"
ALLELES = {
    "a": {"locus1:101": 1, "locus1:103": 1, "locus2:5": 1, "locus3:7": 2},
    "b": {"locus1:101": 2, "locus2:5": 1, "locus2:6": 1, "locus3:7": 1, "locus3:8": 1},
}


@pytest.fixture
def write(tmp_path):
    def saved(text, name="data.txt"):
        (tmp_path / name).write_bytes(text.encode())
        return [tmp_path / name]

    return saved


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (TWO_ROWS, {}),
        (LOCI + TWO_ROWS, {}),
        (LOCI + "-1 0.5 0.25\n" + TWO_ROWS, {}),
        ("\t\t" + (LOCI + TWO_ROWS).replace(" ", "\t").replace("\n", "\r\n\r\n"), {}),
        ("Some cats\n# a comment\n" + TWO_ROWS.replace("-9", "NA"), {}),
        (("id pop " + LOCI + TWO_ROWS).replace(" ", ";").replace("-9", ""), {}),
        (TWO_ROWS.replace(" 1 ", " 1 0 ").replace(" 2 ", " 2 1 "), {}),
        (TWO_ROWS.replace("-9", "0"), {"missing": "0"}),
        (TWO_ROWS.replace("-9", "-9.0").replace("103", "0103"), {}),
        (TWO_ROWS.replace(" ", ",").replace("\n", ",\n"), {}),
        (LOCI + ONE_ROW, {}),
        (ONE_ROW, {"n_loci": 3}),
    ],
)
def test_each_layout_of_genotypes_reads_alike(write, text, options):
    collection = read_genotypes(write(text), Reading(**options))
    counts, words = collection.content
    found = [{word: n for word, n in zip(words, row, strict=True) if n} for row in counts.toarray()]
    assert dict(zip(collection.names, found, strict=True)) == ALLELES
    assert collection.columns["population"] == ["1", "2"]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "no genotypes"),
        ("some words\nand more\n", {}, "not a STRUCTURE file"),
        (ONE_ROW, {}, "--loci"),
        (TWO_ROWS, {"n_loci": 9}, "do not fit"),
        (TWO_ROWS.replace("-9", "0"), {}, "is 0 an allele"),
        (TWO_ROWS.replace("6 7", "6"), {}, "line 3: has 4 columns"),
        (TWO_ROWS.replace("5 7", "5"), {}, "line 1: has 4 columns"),
        (TWO_ROWS + "c 2 101 5 7\n", {}, "line 5: c has 1 row"),
        (TWO_ROWS.replace("5 8", "5 oops"), {}, "'OOPS' is no allele"),
    ],
)
def test_doubtful_genotypes_are_refused(write, text, options, message):
    with pytest.raises(InputError, match=message):
        read_genotypes(write(text), Reading(**options))


@pytest.mark.parametrize(
    "text",
    [
        "a,b\nb,c\nA,c\n",
        "# a comment\na  b\n b c\r\na c",
        "A small graph\n\nWeight;Target;Source\n1;b;a\n\n2;c;b\n1;c;a\n",
        "paper\treference\na\tb\nb\tc\na\tc\n",
    ],
)
def test_each_form_of_edge_list_reads_alike(write, text):
    graph = read_graph(write(text))
    assert dict(zip(graph.names, graph.columns["references"], strict=True)) == {
        "a": ["b", "c"],
        "b": ["c"],
        "c": [],
    }


def test_a_link_with_one_end_is_refused(write):
    with pytest.raises(InputError, match="line 3: not a link"):
        read_graph(write("source,target\na,b\nc,\n"))


def test_an_outside_work_is_a_node_if_several_cite_it(write):
    works = [{"id": "a", "title": "One", "references": ["b", "x", "y"]}, {"id": "b", "references": ["x"]}]
    assert read_graph(write("\n".join(map(json.dumps, works)), "papers.jsonl")).names == ["a", "b", "x"]


def test_a_bibliography_without_references_is_sent_to_fetch(write):
    with pytest.raises(InputError, match="topicite fetch"):
        read_graph(write("@article{a, title = {One}}", "refs.bib"))


def test_an_edge_list_from_networkx(write):
    graph = read_graph(write("a b {}\nb c {'weight': 2, 'kind': 'x'}\n"))
    assert graph.columns["references"] == [["b"], ["c"], []]


def test_a_narrow_sheet_of_works_is_no_edge_list(write):
    graph = read_graph(write("id,title,references\nw1,One,w2\nw2,Two,\n"))
    assert (graph.names, graph.columns["references"]) == (["w1", "w2"], [["w2"], []])
