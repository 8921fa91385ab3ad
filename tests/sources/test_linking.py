import json

import pytest

from benchmarks.linking import accuracy, mentions_in
from topicite.corpus.work import Work
from topicite.sources.linking import matching
from topicite.sources.linking.matching import same_works
from topicite.sources.linking.traits import Description

LONG = "A fast learning algorithm for deep belief nets"


def work(title=LONG, year=2006, author="Hinton, G.", doi="", venue="", **extra):
    return Work("", title, year=year, authors=[author] if author else [], doi=doi, venue=venue, extra=extra)


@pytest.mark.parametrize(
    ("record", "reference"),
    [
        (work(doi="10.1000/A"), work("", None, "", doi="https://doi.org/10.1000/a")),
        (work(pmid="1"), work("", pmid="1")),
        (work(doi="10.48550/arXiv.1412.6980"), work("", arxiv="1412.6980")),
        (work(volume="18", pages="1527-1554"), work("", author="HINTON, GE", volume="18", pages="1527")),
        (work(author="Geoffrey Hinton"), work(LONG.upper() + ".")),
        (work(doi="10.1000/a"), work(doi="10.48550/arXiv.1412.6980")),
        (work(), work(year=2007)),
        (work(f"{LONG}: a subtitle"), work()),
        (work(), work("", venue="A FAST LEARNING ALGO")),
        (work("Über Gödel", author="Müller, J."), work("Uber Godel", author="Muller, J.")),
    ],
)
def test_the_same_work(record, reference):
    assert same_works([Description(record, True), Description(reference, False)]) == [[0, 1]]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (work(doi="10.1000/a"), work(doi="10.1000/b")),
        (work(author="Li, X."), work(author="Lin, Y.")),
        (work("Introduction", venue="Birds"), work("Introduction", venue="Fishes")),
        (work(f"{LONG}, part I", doi="10.1000/book"), work(f"{LONG}, part II", doi="10.1000/book")),
        (
            work("Models", doi="10.1000/book", pages="1"),
            work("Models of time", doi="10.1000/book", pages="9"),
        ),
        (
            work("Editorial", volume="3", number="1", pages="1"),
            work("Editorial", volume="3", number="2", pages="1"),
        ),
        (work(doi="10.1000/book"), work("Another chapter altogether", doi="10.1000/book")),
        (work(), work(year=2007)),
        (work(), work(author="Bengio, Y.")),
        (work(pages="1-9"), work(pages="200-201")),
        (work(f"{LONG}, part I"), work(f"{LONG}, part II")),
        (work("Editorial", author=""), work("Editorial", author="")),
        (work(""), work("")),
    ],
)
def test_different_records(one, other):
    assert same_works([Description(one, True), Description(other, True)]) == [[0], [1]]


def test_part_one_is_not_part_two_cut_short():
    parts = [Description(work(f"{LONG}: Part {number}"), False) for number in ("I", "II")]
    assert same_works(parts) == [[0], [1]]


def test_a_record_without_a_year_joins_its_dated_copy():
    assert same_works([Description(work(), True), Description(work(year=None), True)]) == [[0, 1]]


def test_a_reference_without_a_doi_does_not_bridge_two_dois():
    works = work(doi="10.1000/a"), work(), work(doi="10.1000/b")
    assert same_works([Description(each, False) for each in works]) == [[0, 1], [2]]


def test_two_pageless_lines_of_one_list_are_two_articles():
    def groups(*lists):
        return same_works(
            [Description(work("", venue="PHYS REV E", volume="64"), False, cited_by=at) for at in lists]
        )

    assert (groups(1, 1), groups(1, 2)) == ([[0], [1]], [[0, 1]])


def test_comparisons_grow_linearly_even_among_namesakes(monkeypatch):
    calls = []
    monkeypatch.setattr(matching, "_join", lambda *arguments: calls.append(None))
    for count in (200, 400):
        same_works([Description(work(doi=f"10.1000/{number}"), False) for number in range(count)])
    assert len(calls) < 30 * 600


def test_users_keys_are_kept_and_duplicates_become_aliases(read):
    entry = "@article{{{}, title={{" + LONG + "}}, year=2006, {}}}\n"
    ris = f"TY  - JOUR\nTI  - {LONG}\nPY  - 2006\nAB  - Layers are learned one by one.\nER  - \n"
    (merged,) = read(ris, entry.format("first", "") + entry.format("second", "journal={NC}")).works
    assert (merged.id, merged.aliases, merged.venue) == ("first", ["second"], "NC")
    assert merged.abstract == "Layers are learned one by one."


def test_two_papers_that_share_a_key_stay_apart(read):
    imported = read("@misc{k, title={Topics}, year=2001}", "@misc{k, title={Networks}, year=2001}")
    assert [(each.id, each.title) for each in imported.works] == [
        ("k", "Topics"),
        ("2001networks", "Networks"),
    ]
    assert "another work has the key 'k'" in str(imported.summary)


def test_made_keys_do_not_depend_on_order(read):
    rows = [f"Deep {word},Hinton G.,2006\n" for word in ("nets", "codes", "models")]
    forward, backward = (read("Title,Author,Year\n" + "".join(rows[::step])).works for step in (1, -1))
    assert {each.title: each.id for each in forward} == {each.title: each.id for each in backward}
    assert len({each.id for each in forward} - {"hinton2006deep"}) == 3


def test_a_reference_joins_the_library_entry_that_it_names(read):
    bib = f"@article{{dbn, author={{G. Hinton}}, title={{{LONG}}}, year=2006, volume=18, pages={{1527--54}}}}"
    cited = "Hinton GE, 2006, NEURAL COMPUT, V18, P1527, DOI 10.1162/neco.2006.18.7.1527"
    entry, citing = read(bib, f"PT J\nTI Citing\nCR {cited}\nER\n").works
    assert citing.references == ["dbn"]
    assert (entry.in_library, entry.doi) == (True, "10.1162/neco.2006.18.7.1527")


def test_ids_of_one_papers_file_never_merge_even_through_another_source(read):
    lines = "".join(json.dumps({"id": name, "title": LONG, "doi": "10.1000/a"}) + "\n" for name in "ab")
    assert [each.id for each in read(lines).works] == ["a", "b"]
    assert [each.id for each in read(lines, "Title,DOI\n,10.1000/a\n").works] == ["a", "b"]


def test_letter_case_of_a_key_is_forgiven_unless_ambiguous(read):
    bib = "@misc{Blei03, title={One}} @misc{ng, title={Two}} @misc{NG, title={Three}}"
    imported = read(bib, r"Topics are useful things \cite{blei03}. So are networks \cite{Ng}.")
    note = imported.works[-1]
    assert (note.citable, note.references) == (False, ["Blei03"])
    assert [context.cites for context in note.contexts] == [["Blei03"]]
    assert imported.summary.problems[0].reason.endswith("Ng")


def test_web_of_science_links_without_its_dois(shared):
    for name in ("wos-text/bibliometrix_collection.txt", "wos-tab/wosfile_utf8.txt"):
        result = accuracy(mentions_in(shared / "files" / name))
        assert result.precision >= 0.99
        assert result.recall >= 0.90


def test_a_short_title_needs_its_author_to_share_a_key(read):
    entry = "@misc{{k, title={{Editorial}}, year=2001, author={{{}}}}}"
    assert len(read(entry.format("Ames, A"), entry.format("Bell, B")).works) == 2


def test_a_short_title_joins_across_an_abbreviated_venue():
    records = [
        Description(work("Editorial", venue=venue), True) for venue in ("J Doc", "Journal of Documentation")
    ]
    assert same_works(records) == [[0, 1]]
