import contextlib
import random

import pytest

from tests.drafts.documents import column, pdf
from topicite.drafts import parse_draft, read_draft
from topicite.errors import InputError

FILLER = [
    "Topic models describe a large collection of documents by a few",
    "themes, which a reader can take in at a glance. They are fitted by",
    "sampling or by optimization, and both ways are in wide use today.",
]
NUMBERED = [
    line
    for n in range(1, 7)
    for line in (f"{n}. A. Author. The paper that has the number", f"   {n} in the list. 200{n}.")
]
HANGING = [
    "David Blei and John Lafferty. 2006. Dynamic topic",
    "  models. In ICML.",
    "Hanna Wallach. 2009. Rethinking LDA. In NIPS.",
    "Thomas Griffiths and Mark Steyvers. 2004. Finding",
    "  scientific topics. PNAS.",
]


def paper(sentence, references, heading="# References"):
    def margins(number):
        return column("Journal of Examples, volume 3", top=770, size=8) + column(
            str(number), left=300, top=30
        )

    first = (
        column("Topics and Their", "Links", top=730, size=18)
        + column("Ada Author and Ben Writer", top=680, size=12)
        + column("Some University", "Published 3 May 2019, doi:10.1234/example.5", top=660, size=8)
        + column("# Abstract", *FILLER, top=620)
        + column(
            "# 1 Introduction",
            *FILLER,
            sentence,
            "  A second paragraph begins on this page and then it runs",
            top=540,
        )
        + column("A footnote stands between the halves.", top=80, size=8)
    )
    second = column(
        "over to the next. Each hyphen-", "ated word is whole, but a well-", "known one is well-known."
    )
    return pdf(margins(1) + first, margins(2) + second + column(heading, *references, top=640))


def cited(draft):
    entry_of = {work.id: work.extra["reference"] for work in draft.embedded}
    return {s.text: [entry_of[key] for key in s.cites] for s in draft.sentences if s.cites}


def test_front_matter():
    draft = parse_draft(paper("Topics help [2].", NUMBERED))
    assert (draft.title, draft.authors) == ("Topics and Their Links", ["Ada Author", "Ben Writer"])
    assert (draft.year, draft.doi, draft.abstract) == (2019, "10.1234/example.5", " ".join(FILLER))


def test_paragraphs_are_whole_across_pages():
    draft = parse_draft(paper("Topics help [2].", NUMBERED), "paper.pdf")
    assert [(sentence.text, draft.locate(sentence)) for sentence in draft.sentences[5:]] == [
        ("A second paragraph begins on this page and then it runs over to the next.", "paper.pdf, page 1"),
        ("Each hyphenated word is whole, but a well-known one is well-known.", "paper.pdf, page 2"),
        ("A footnote stands between the halves.", "paper.pdf, page 1"),
    ]


@pytest.mark.parametrize("heading", ["# References", ""])
@pytest.mark.parametrize(
    "sentence", ["Topics help [2-3].", "Topics help.^{2,3}", "Topics help^{2,3}.", "Topics help (2, 3)."]
)
def test_numeric_markers(sentence, heading):
    draft = parse_draft(paper(sentence, NUMBERED, heading))
    entries = [f"A. Author. The paper that has the number {n} in the list. 200{n}." for n in (2, 3)]
    assert (cited(draft), len(draft.embedded)) == ({"Topics help.": entries}, 6)


def test_author_year_markers_and_an_appendix():
    draft = parse_draft(
        paper("Topics drift (Blei and Lafferty, 2006).^{1}", [*HANGING, "", "# Appendix", *FILLER])
    )
    assert cited(draft) == {
        "Topics drift.": ["David Blei and John Lafferty. 2006. Dynamic topic models. In ICML."]
    }
    assert (len(draft.embedded), draft.sentences[-1].section) == (3, "Appendix")


@pytest.mark.parametrize("step", [1, 5])
def test_line_numbers_of_a_manuscript_are_left_out(step):
    text = [*FILLER * 8, "500 of them are known."]
    lines = [line if number % step else f"{number} {line}" for number, line in enumerate(text[:-1], 1)]
    draft = parse_draft(pdf(column(*lines, text[-1])))
    assert " ".join(sentence.text for sentence in draft.sentences) == " ".join(text)


def test_the_years_of_references_are_not_page_numbers():
    entries = [(f"[{n}] A. Author. The paper with the letter {'abcdef'[n]},", f"   200{n}.") for n in (1, 2)]
    draft = parse_draft(
        pdf(column(*FILLER, "# References") + column(*entries[0], top=600), column(*entries[1], top=600))
    )
    assert [work.extra["reference"][-5:] for work in draft.embedded] == ["2001.", "2002."]


def test_an_appendix_that_cites_is_not_part_of_the_list():
    appendix = ["", "# A Further Results", "Topics drift (Blei and Lafferty, 2006).", *FILLER]
    draft = parse_draft(paper("Topics help.", [*HANGING, *appendix]))
    assert (list(cited(draft)), len(draft.embedded)) == (["Topics drift."], 3)


@pytest.mark.parametrize("labels", [("Mül07", "Ott08"), ("Müller, 2007", "Ott and Lindqvist, 2008")])
def test_labels_with_accents_or_whole_names(labels):
    entries = ["Müller, A. (2007). On topics.", "Ott, B. and Lindqvist, C. (2008). On links."]
    listed = [f"[{label}] {entry}" for label, entry in zip(labels, entries, strict=True)]
    draft = parse_draft(paper(f"Topics help [{labels[0]}].", listed))
    assert (cited(draft), len(draft.embedded)) == ({"Topics help.": entries[:1]}, 2)


def test_a_note_among_entries_with_raised_numbers():
    listed = [
        "^{1}A. Author, Journal 1 (2001).",
        "^{2}A note on the side.",
        "^{3}B. Writer, Journal 3 (2003).",
    ]
    assert cited(parse_draft(paper("Topics help.^{3}", listed))) == {
        "Topics help.": ["B. Writer, Journal 3 (2003)."]
    }


def test_the_title_behind_a_cover_sheet():
    cover = column("University Repository", size=14) + column("Please cite the published version.", top=600)
    first = column("Topics and Their Links", size=18) + column("# Abstract", *FILLER, top=600)
    assert parse_draft(pdf(cover, first)).title == "Topics and Their Links"


def test_ligatures_of_bitmap_fonts():
    draft = parse_draft(pdf(column("We \x1cnd di\x1berent topics.", *FILLER)))
    assert draft.sentences[0].text == "We find different topics."


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (pdf("0 0 100 100 re f", column("2")), "a scan without text"),
        (b"%PDF-1.4 and no more", "damaged"),
        (b"<html>", "not a PDF"),
    ],
    ids=["scan", "damaged", "page"],
)
def test_refusals(data, message):
    with pytest.raises(InputError, match=message):
        parse_draft(data, "paper.pdf")


def test_lines_in_any_order_and_place_are_read():
    pool = [
        *FILLER,
        *NUMBERED,
        *HANGING,
        "# References",
        "# Abstract",
        "Abstract. It",
        "^{1}",
        "x^{2}",
        "[1]",
        "7",
        "-",
        "I. A",
    ]
    for seed in range(150):
        chance = random.Random(seed)
        columns = [
            column(
                *chance.choices(pool, k=chance.randrange(9)),
                left=chance.choice([72, 320]),
                top=chance.randrange(100, 750),
                size=chance.choice([0, 7, 10, 10, 16]),
            )
            for _ in range(6)
        ]
        with contextlib.suppress(InputError):
            draft = parse_draft(pdf("".join(columns[:3]), "".join(columns[3:])))
            assert all(
                s.line in (1, 2) and s.start < s.end <= len(draft.files["draft"]) for s in draft.sentences
            )


@pytest.mark.parametrize(
    ("name", "title", "references"),
    [
        (
            "2020.acl-main.207",
            "SPECTER: Document-level Representation Learning using Citation-informed Transformers",
            57,
        ),
        ("Bogner2019", "a controlled experiment and metric-based analysis", 39),
        ("Keim2024", "Recovering Trace Links Between Software Documentation And Code", 68),
        ("N18-3011", "Construction of the Literature Graph in Semantic Scholar", 27),
    ],
)
def test_real_papers(shared, name, title, references):
    draft = read_draft(shared / f"files/pdf/{name}.pdf")
    assert draft.title.endswith(title)
    assert 600 < len(draft.abstract) < 2500
    assert len(draft.embedded) == references
    assert len({key for sentence in draft.sentences for key in sentence.cites}) > 0.9 * references


def test_a_page_that_was_turned_in_a_viewer_reads_the_same():
    page = column(*FILLER, "# References", *HANGING)
    upright, turned = (parse_draft(pdf(page, turn=angle), "a.pdf") for angle in (0, 90))
    assert (turned.sentences, turned.embedded) == (upright.sentences, upright.embedded)
