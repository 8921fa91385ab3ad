import json

import bibtexparser
import pytest
from markdown_it import MarkdownIt

from tests.reports.recommended import GIBBS, LDA, RETRACTED, recommending
from topicite.corpus.work import Work
from topicite.drafts import parse_draft
from topicite.reports.formats import render

DRAFT = parse_draft("# On topics\n\nTopics are useful [@blei2003].\nWe sample them.\n", "paper.md")
RESULT = recommending(DRAFT, (1, GIBBS), (0, RETRACTED), cited=[LDA])


def test_text():
    assert render(RESULT, "text").decode().splitlines()[:13] == [
        "On topics",
        "2 suggestions for 2 of its 2 sentences.",
        "",
        "Topic: topics, words (40% of the draft, under-cited)",
        "-" * 80,
        "Already cited: blei2003",
        "",
        "griffiths2004  confidence 62%  [not in your library]",
        "  Finding Scientific Topics (Griffiths and Steyvers, 2004)",
        "  At:   paper.md:4",
        '        "We sample them."',
        "  Why:  Its abstract shares: topics",
        '        "Each document mixes topics."',
    ]
    assert b"author2020  confidence 62%  [retracted]" in render(RESULT, "text")


def test_a_work_that_another_sentence_cites_is_marked():
    assert b"[cited elsewhere]" in render(recommending(DRAFT, (1, LDA), cited=[LDA]), "text")


def test_text_fits_80_columns_and_cannot_steer_a_terminal():
    text = render(recommending(DRAFT, (0, Work("a\x1b[2J", "A \x1b]0;title\x07 word" * 40))), "text").decode()
    assert all(len(line) <= 80 and line.isprintable() for line in text.splitlines())


@pytest.mark.parametrize("output_format", ["text", "markdown"])
def test_it_says_when_nothing_fits(output_format):
    assert b"Nothing in the library fits" in render(recommending(DRAFT), output_format)


def test_json():
    result = json.loads(render(RESULT, "json"))
    [topic] = result["topics"]
    first = topic["suggestions"][0]
    assert (topic["number"], topic["cited"][0]["key"], result["draft"]["cites"]) == (
        3,
        "blei2003",
        ["blei2003"],
    )
    assert (first["key"], first["year"], first["probability"], first["in_library"]) == (
        "griffiths2004",
        2004,
        0.625,
        False,
    )
    assert first["sentence"] == result["places"][0]["sentence"]
    assert (first["sentence"]["index"], first["sentence"]["location"]) == (1, "paper.md:4")


def test_markdown_shows_titles_as_text():
    title = "<script>x</script> *a* [b](c) `d`\n# e"
    page = MarkdownIt().render(render(recommending(DRAFT, (0, Work("k`", title))), "markdown").decode())
    assert "&lt;script&gt;x&lt;/script&gt; *a* [b](c) `d` # e" in page
    assert "<code>paper.md:3</code>" in page


def test_bibtex_and_the_patch_hold_the_suggestions():
    result = recommending(DRAFT, (1, GIBBS))
    entries = bibtexparser.parse_string(render(result, "bibtex").decode()).entries
    assert [(entry.key, entry["title"]) for entry in entries] == [(GIBBS.id, GIBBS.title)]
    added = [line for line in render(result, "diff").decode().splitlines()[2:] if line.startswith("+")]
    assert added == ["+We sample them [@griffiths2004]."]
