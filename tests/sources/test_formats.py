import csv
import gzip
import random
import re

import pytest

from tests.sources.samples import ABSTRACT, DOI, SAMPLES, TITLE
from topicite.errors import InputError
from topicite.sources import read_sources
from topicite.sources.bibtex_writer import to_bibtex

SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old-mac-lines": lambda text: text.replace("\n", "\r").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "twice-encoded": lambda text: re.sub(
        "[üï]", lambda found: found[0].encode().decode("cp1252"), text
    ).encode(),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_gives_the_same_work(read, name):
    imported = read(SAMPLES[name])
    (work,) = imported.works
    assert (work.id, work.title, work.abstract, work.doi) == ("hochreiter1997long", TITLE, ABSTRACT, DOI)
    assert work.authors == ["Hochreiter, Sepp", "Schmidhuber, Jürgen"]
    assert (work.year, work.venue, work.labels) == (1997, "Neural Computation", ["memory", "gates"])
    assert (work.extra["volume"], work.extra["pages"]) == ("9", "1735-1780")
    assert imported.summary.problems == []


@pytest.mark.parametrize("way", SAVED)
def test_the_way_of_saving_changes_nothing(read, way):
    for text in SAMPLES.values():
        assert read(SAVED[way](text)).works == read(text).works


@pytest.mark.parametrize("name", ["ris", "nbib", "wos"])
def test_tags_in_small_letters(read, name):
    lowered = re.sub(r"(?m)^[A-Z][A-Z\d]+", lambda tag: tag[0].lower(), SAMPLES[name])
    assert read(lowered).works == read(SAMPLES[name]).works


def test_all_formats_together_are_one_work(read):
    summary = read(*SAMPLES.values()).summary
    assert (summary.records, summary.works, summary.merged) == (len(SAMPLES), 1, len(SAMPLES) - 1)


def test_ris_records_without_an_end_tag_stay_apart(read):
    works = read("TY  - JOUR\nTI  - First\nID  - Key2020\nTY  - BOOK\nTI  - Second\nID  - 17\n").works
    assert [(work.id, work.extra["type"]) for work in works] == [("Key2020", "article"), ("second", "book")]


@pytest.mark.parametrize(
    "text",
    [
        "TY  - JOUR\nTI  - Citing\nN1  - References: Elman, J.L., Finding structure in time (1990) "
        "Cogn Sci, 14,\npp. 179-211; \nWerbos, P., (1990) Proc IEEE, 78, p. 1550\nER  - \n",
        "@article{a, title={Citing}, references={Elman J.L., Finding structure in time, Cogn Sci, 14, "
        "pp. 179-211, (1990); Werbos P., Backpropagation, Proc IEEE, 78, pp. 1550-1560, (1990)}}",
        "@article{a, title={Citing}, Cited-References={Elman JL, 1990, COGNITIVE SCI, V14, P179.\n"
        "  WERBOS PJ, 1990, P IEEE, V78, P1550, DOI 10.1109/5.58337.}}",
        "PT\tTI\tCR\nJ\tCiting\tElman JL, 1990, COGNITIVE SCI, V14; WERBOS PJ, 1990, P IEEE, V78\n",
    ],
)
def test_reference_fields(read, text):
    citing, *cited = read(text).works
    assert citing.references == [work.id for work in cited]
    assert [(work.year, work.extra["volume"]) for work in cited] == [(1990, "14"), (1990, "78")]
    assert all(work.title and work.citable and not work.in_library for work in cited)


@pytest.mark.parametrize(
    "field",
    [
        "000-092-745-653-032; 001-257-578-706-37X",
        "['https://openalex.org/W12345', 'https://openalex.org/W67890']",
        "10.1000/a;https://doi.org/10.1000/b",
    ],
)
def test_references_that_are_only_ids_are_never_recommended(read, field):
    citing, *cited = read(f'Title,References\nCiting,"{field}"\n').works
    assert len(citing.references) == 2
    assert [work.citable for work in cited] == [False, False]


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_files_never_crash(read, name):
    chance, original = random.Random(name), SAMPLES[name]
    for _ in range(60):
        text = original
        for _ in range(chance.randint(1, 4)):
            start = chance.randrange(len(text) + 1)
            insert = chance.choice([*'{}[]"<>&\\@#,;=\n\t\0é', "", "null", text[start : start + 40]])
            text = text[:start] + insert + text[start + chance.choice([0, 1, 5, 40, 400]) :]
        try:
            works = read(text).works
        except InputError as error:
            assert "source0" in str(error)  # noqa: PT017
            continue
        ids = [work.id for work in works]
        assert all(ids)
        assert len(set(ids)) == len(ids)
        assert {cited for work in works for cited in work.references} <= set(ids)
        assert to_bibtex(works).count("\n}\n") == len(works)


def test_real_files_have_their_listed_counts(shared):
    with (shared / "files/manifest.tsv").open(encoding="utf-8", newline="") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
    wrong = {}
    for row in rows:
        path = shared / "files" / row["path"]
        if row["format"] not in ("latex", "markdown", "docx", "pdf") and path.stat().st_size < 1_500_000:
            summary = read_sources([path]).summary
            counts = summary.records, summary.with_abstract, summary.with_references
            listed = row["records"], row["records_with_abstract"], row["records_with_references"]
            if any(true and int(true) != count for true, count in zip(listed, counts, strict=True)):
                wrong[row["path"]] = counts
    # That file is a single <PubmedBookArticle> with one PMID, though the manifest says two.
    assert wrong in ({}, {"pubmed-xml/jabref_book.xml": (1, 1, 0)})


@pytest.mark.parametrize(
    "lines", ["L3  - 10.1000/a", "UR  - https://a.example\nUR  - https://doi.org/10.1000/a"]
)
def test_a_doi_in_other_ris_tags(read, lines):
    assert read(f"TY  - JOUR\nTI  - One\n{lines}\nER  - \n").works[0].doi == "10.1000/a"


def test_keywords_that_come_one_by_one_keep_their_commas(read):
    (work,) = read("TY  - JOUR\nTI  - One\nKW  - Models, Biological\nKW  - Cats\nER  - \n").works
    assert work.labels == ["Models, Biological", "Cats"]


def test_csl_with_a_noted_key_and_lists(read):
    (work,) = read(
        '[{"id": 7, "type": "book", "title": "One", "note": "Citation Key: mine", "keyword": ["a", "b"],'
        '"author": [{"name": "Study Group"}]}]'
    ).works
    assert (work.id, work.labels, work.authors) == ("mine", ["a", "b"], ["Study Group"])


def test_zoteros_own_json_is_not_taken_for_csl(read):
    with pytest.raises(InputError, match="Export it as CSL JSON"):
        read('{"items": [{"itemType": "book", "title": "One", "abstractNote": "Cats.", "DOI": "10.1000/a"}]}')


def test_control_characters_spoil_no_xml(read):
    imported = read("<records><record><titles><title>A&#x1;B\x02R&amp;D</title></titles></record></records>")
    assert (imported.works[0].title, imported.summary.problems) == ("A B R&D", [])


def test_dimensions_references_need_no_doi(read):
    field = (
        "[Ames, A; Bell, B]|[]|Journal|2001|1|2|3-4|10.1000/a|pub.1|9;[Cole, C]|[]|Annals|2002|7||9||pub.2|0"
    )
    _, first, second = read(f'Title,Cited references\nCiting,"{field}"\n').works
    assert (first.doi, first.authors) == ("10.1000/a", ["Ames, A", "Bell, B"])
    assert second.title == "Cole, C, 2002, Annals, 7, 9"


@pytest.mark.parametrize(
    "rest", ["IL - 6 rose.", "ER - positive cells.", "pH  - dependent.", "TI - weighted."]
)
def test_a_wrapped_ris_abstract_may_look_tagged(read, rest):
    (work,) = read(f"TY  - JOUR\nTI  - Cells\nAB  - We saw\n{rest}\nPY  - 2001\nER -\n").works
    assert (work.title, work.abstract, work.year) == ("Cells", " ".join(f"We saw {rest}".split()), 2001)


@pytest.mark.parametrize(
    "text",
    [
        "PMID- 1\nTI  - [Not Available].\nTT  - La fièvre\n",
        "<PubmedArticle><ArticleTitle>[Not Available].</ArticleTitle>"
        "<VernacularTitle>La fièvre</VernacularTitle></PubmedArticle>",
    ],
)
def test_an_untranslated_pubmed_title_is_the_original(read, text):
    assert read(text).works[0].title == "La fièvre"


def test_a_ris_record_with_only_an_abstract_is_counted(read):
    assert read("TY  - JOUR\nTI  - A\nER  - \nAB  - Only this.\nER  - \n").summary.records == 2
