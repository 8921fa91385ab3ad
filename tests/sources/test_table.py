import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from topicite.errors import InputError
from topicite.sources import read_sources
from topicite.sources.table import read_table

cells = st.text('ab ,;\t|"\né', max_size=8).map(lambda text: f"x{text}x")


@given(st.lists(st.lists(cells, min_size=3, max_size=3), max_size=6), st.sampled_from(",;\t|"))
def test_whatever_the_csv_module_writes_is_read_back(rows, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([["My list"], [], ["Title", "Year", "Note"], *rows])
    table = read_table(file.getvalue(), "a.csv", ["title", "year"])
    assert table.header == ["Title", "Year", "Note"]
    assert [row.cells for row in table.rows] == rows


def test_the_header_is_found_without_expected_names():
    table = read_table("Survey, spring\n\na;b;c\n1;2;3\n4;5;6;;\n7;8\n9;9;9;9\n", "a.csv")
    assert table.header == ["a", "b", "c"]
    assert [(row.line, row.surplus) for row in table.rows] == [(4, 0), (5, 0), (6, -1), (7, 1)]


def test_a_stray_quote_spoils_no_other_row():
    table = read_table('a\tb\n"Open\t1\n"Big" data\t2\nLast\t3\n', "a.tsv")
    assert [row.cells for row in table.rows] == [['"Open', "1"], ['"Big" data', "2"], ["Last", "3"]]


def test_a_missing_column_is_named():
    table = read_table("Full Text,Year\nx,1\n", "a.csv")
    assert table.column("full_text") == 0
    with pytest.raises(InputError, match=r"a\.csv: no column is named 'body'.*Full Text, Year"):
        table.column("body")


@pytest.mark.parametrize("row", ["One, two,2001,Nature,x", "One, two,2001,Nature,", "2001,Nature,x"])
def test_shifted_rows_are_listed_and_not_misread(read, row):
    imported = read(f"Title,Year,Journal,Note\nGood,2000,Science\n{row}\n")
    assert [work.title for work in imported.works] == ["Good"]
    assert [problem.place for problem in imported.summary.problems] == ["line 3"]


def test_scopus_funding_cells_are_realigned(read):
    imported = read('Title,Funding Text 1,References,EID\nA,one,two,"Ng A., Book, (2002)",2-s2.0-1\n')
    assert [work.title for work in imported.works] == ["A", "Book"]
    assert "realigned" in imported.summary.problems[0].reason


def test_a_sheet_can_link_its_own_rows(read):
    works = read("id,title,references\nw1,One,w2; w3\nw2,Two,\nw3,Three,w2\n").works
    assert [work.references for work in works] == [["w2", "w3"], [], ["w2"]]


def test_a_total_is_no_work(read):
    imported = read("Title,Year,Cited by\nOne,2001,3\nTotal,,3\n")
    assert [work.title for work in imported.works] == ["One"]
    assert [problem.place for problem in imported.summary.problems] == ["line 3"]


def test_cells_as_r_and_pandas_write_them(read):
    (work,) = read("Title,Authors,Keywords,Journal\nOne,\"['Ann Lee', 'Ng, A']\",\"['a', 'b']\",NA\n").works
    assert (work.authors, work.labels, work.venue) == (["Ann Lee", "Ng, A"], ["a", "b"], "")


@pytest.mark.parametrize(
    ("cell", "authors"),
    [
        ("Ng A, Li BC; Study Group", ["Ng, A", "Li, BC", "Study Group"]),
        ("Ng, Jr., Al; Li, B", ["Ng, Jr., Al", "Li, B"]),
        ("Ng et al.", ["Ng"]),
        ("VAN ECK, NEES JAN; LI, BO", ["VAN ECK, NEES JAN", "LI, BO"]),
    ],
)
def test_authors_in_one_cell(read, cell, authors):
    assert read(f'Title,Authors\nOne,"{cell}"\n').works[0].authors == authors


def test_a_table_on_its_side_is_refused(read):
    with pytest.raises(InputError, match="a field in each column"):
        read('"TITLE","One"\n"AUTHOR NAMES","Ng A."\n"ABSTRACT","Cats."\n')


def test_a_workbook_is_refused_with_the_cure(write):
    with pytest.raises(InputError, match="Save the sheet as CSV"):
        read_sources([write("list.xlsx", b"PK\x03\x04\0\0")])


@pytest.mark.parametrize(
    ("written", "cell"),
    [
        (r'"Say \"no\", then \"go\""', 'Say "no", then "go"'),
        ('"Say "no",\nthen "go""', 'Say "no",\nthen "go"'),
        ('""No" is\nall"', '"No" is\nall'),
        (r'"G\""odel"', r"G\"odel"),
        ('"C:\\"', "C:\\"),
    ],
)
def test_quotes_however_they_are_escaped(written, cell):
    table = read_table(f'id,text,year\n1,{written},2001\n2,"b, c",2002\n', "a.csv")
    assert [row.cells for row in table.rows] == [["1", cell, "2001"], ["2", "b, c", "2002"]]


def test_a_quote_without_a_partner_is_listed(read):
    (problem,) = read('Title,Year\n"Open,2001\n"Closed",2002\n').summary.problems
    assert (problem.place, "quotation mark" in problem.reason) == ("line 2", True)
