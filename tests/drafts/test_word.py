import base64
import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.drafts.documents import GIBBS, LDA, citation_json, docx, field, paragraph, run, zotero
from topicite.drafts import parse_draft, read_draft
from topicite.drafts.limits import MAX_XML_BYTES
from topicite.errors import InputError

RAISED = '<w:vertAlign w:val="superscript"/>'
ENDNOTE = (
    "<EndNote><Cite><record><titles><title><style>Latent Dirichlet Allocation</style></title></titles>"
    "<dates><year>2003</year></dates></record></Cite></EndNote>"
)
WORD_SOURCES = (
    '<b:Sources xmlns:b="http://schemas.openxmlformats.org/officeDocument/2006/bibliography"><b:Source>'
    "<b:Tag>Ble03</b:Tag><b:Title>Latent Dirichlet Allocation</b:Title></b:Source></b:Sources>"
)


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def cited_titles(draft):
    title_of = {work.id: work.title or work.extra["reference"] for work in draft.embedded}
    return [(sentence.text, [title_of[key] for key in sentence.cites]) for sentence in draft.sentences]


@pytest.mark.parametrize(
    "citation",
    [
        zotero("(Blei, 2003)", LDA),
        field(f"ADDIN CSL_CITATION {citation_json(LDA)}", "[1]"),
        f'<w:sdt><w:sdtPr><w:tag w:val="MENDELEY_CITATION_v3_{encoded(citation_json(LDA))}"/></w:sdtPr>'
        f"<w:sdtContent>{run('(1)')}</w:sdtContent></w:sdt>",
        field(f" ADDIN EN.CITE {ENDNOTE}", "1"),
        field(" ADDIN EN.CITE ", "1").replace(
            '"begin"/>', f'"begin"><w:fldData>{encoded(ENDNOTE)}</w:fldData></w:fldChar>'
        ),
        f'<w:fldSimple w:instr=" CITATION Ble03 \\l 1033 ">{run("(Blei)")}</w:fldSimple>',
        f'<w:sdt><w:sdtPr><w:tag w:val="goog_rdk_0"/></w:sdtPr><w:sdtContent>{zotero("[1]", LDA)}'
        "</w:sdtContent></w:sdt>",
    ],
    ids=["Zotero", "Mendeley", "Mendeley Cite", "EndNote", "EndNote data", "Word", "Google Docs"],
)
def test_citation_fields_give_their_records(citation):
    data = docx(
        paragraph("Topics help ", citation, ". So we use them."), files={"customXml/item1.xml": WORD_SOURCES}
    )
    assert cited_titles(parse_draft(data)) == [("Topics help.", [LDA["title"]]), ("So we use them.", [])]


def test_a_work_that_is_cited_twice_is_one_record():
    draft = parse_draft(
        docx(paragraph("One says ", zotero("[1]", LDA), ". Two say ", zotero("[1,2]", LDA, GIBBS)))
    )
    assert [work.title for work in draft.embedded] == [LDA["title"], GIBBS["title"]]


def test_a_broken_field_is_reported_and_still_leaves_the_text():
    draft = parse_draft(docx(paragraph("Topics help ", field('ADDIN CSL_CITATION {"cit', "[1]"), ".")))
    assert cited_titles(draft) == [("Topics help.", [])]
    assert "1 of its citation fields" in draft.warnings[0]


def test_tracked_changes_are_read_as_accepted():
    deleted = f"<w:del><w:r><w:delText>never </w:delText></w:r>{zotero('[1]', LDA)}</w:del>"
    data = docx(
        paragraph(
            "We ",
            deleted,
            f"<w:ins>{run('always ')}</w:ins>",
            f"<w:moveFrom>{run('moved ')}</w:moveFrom>",
            "agree.",
        ),
        paragraph("<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>", "Two halves "),
        paragraph("are joined.", run(" Hidden words.", "<w:vanish/>")),
    )
    assert cited_titles(parse_draft(data)) == [("We always agree.", []), ("Two halves are joined.", [])]


def test_a_footnote_cites_for_its_sentence():
    data = docx(
        paragraph("Topics help.", '<w:r><w:footnoteReference w:id="2"/></w:r>', " So we use them."),
        paragraph("The next paragraph."),
        footnotes=f'<w:footnote w:id="2">{paragraph("But see also ", zotero("Blei.", LDA))}</w:footnote>',
    )
    draft = parse_draft(data)
    assert [(s.text, s.line, len(s.cites)) for s in draft.sentences] == [
        ("Topics help.", 1, 1),
        ("So we use them.", 1, 0),
        ("But see also", 1, 1),
        ("The next paragraph.", 2, 0),
    ]


def test_headings_tables_and_a_typed_reference_list():
    data = docx(
        paragraph("Topics and links"),
        *(paragraph(run(heading, "<w:b/>")) for heading in ("Abstract", "Background")),
        paragraph("Topics matter."),
        paragraph(run("Conclusions", "<w:b/>")),
        paragraph("They help."),
        paragraph("Introduction", style="berschrift1"),
        paragraph("Topics help.", run("2", RAISED), " The plot has 4 m", run("2", RAISED), " of grass."),
        f"<w:tbl><w:tr><w:tc>{paragraph('Mean score 0.93')}</w:tc></w:tr></w:tbl>",
        paragraph("References"),
        paragraph("Author A. The first paper. 2001."),
        paragraph("Author B. The second paper. 2002."),
        styles='<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>',
    )
    draft = parse_draft(data, "paper.docx")
    assert (draft.title, draft.abstract) == ("Topics and links", "Topics matter. They help.")
    assert cited_titles(draft)[2:] == [
        ("Topics help.", ["Author B. The second paper. 2002."]),
        ("The plot has 4 m2 of grass.", []),
    ]
    assert draft.locate(draft.sentences[2]) == "paper.docx, paragraph 8"


def test_entities_are_not_expanded(tmp_path):
    (tmp_path / "secret").write_text("secret words")
    prologue = (
        f'<!DOCTYPE d [<!ENTITY a SYSTEM "{(tmp_path / "secret").as_uri()}"><!ENTITY b "secret words">]>'
    )
    draft = parse_draft(docx(paragraph("<w:r><w:t>Open words &a; &b;</w:t></w:r>"), prologue=prologue))
    assert draft.files == {"draft": "Open words "}


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: docx(files={"word/bomb.xml": bytes(MAX_XML_BYTES)}), "unpacks to more"),
        (lambda: docx("<w:sdt>" * 400 + "</w:sdt>" * 400), "damaged Word file"),
        (lambda: docx(paragraph("Some text."))[:-40], "damaged Word file"),
        (lambda: docx(files={"word/document.xml": "<workbook/>"}), "not a Word document"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(InputError, match=message):
        parse_draft(make(), "paper.docx")


@given(st.data())
def test_a_damaged_file_is_read_or_refused(data):
    content = bytearray(docx(paragraph("Topics help ", zotero("[1]", LDA), ".")))
    for _ in range(3):
        content[data.draw(st.integers(4, len(content) - 1))] = data.draw(st.integers(0, 255))
    with contextlib.suppress(InputError):
        assert [sentence.text for sentence in parse_draft(bytes(content)).sentences] == ["Topics help."]


@pytest.mark.parametrize(
    ("name", "works"), [("ecdi_mendeley", 40), ("ecdi_tracked_changes", 18), ("pandoc_zotero", 3)]
)
def test_real_manuscripts(shared, name, works):
    draft = read_draft(shared / f"files/docx/{name}.docx")
    assert (len(draft.embedded), len(draft.cites), draft.warnings) == (works, works, [])


def test_citations_in_text_boxes_count_as_cited():
    caption = paragraph("A caption ", zotero("[1]", LDA))
    box = f"<w:r><w:pict><w:txbxContent>{caption}</w:txbxContent></w:pict></w:r>"
    draft = parse_draft(docx(paragraph("Topics ", box, "help.")))
    assert [(sentence.text, sentence.cites) for sentence in draft.sentences] == [("Topics help.", ())]
    assert [work.title for work in draft.embedded if work.id in draft.cites] == [LDA["title"]]


def test_mendeley_cites_bibliography_needs_no_heading():
    entry = paragraph("Blei, D. (2003). Latent Dirichlet allocation.")
    tag = '<w:sdtPr><w:tag w:val="MENDELEY_BIBLIOGRAPHY"/></w:sdtPr>'
    draft = parse_draft(
        docx(paragraph("Topics help."), f"<w:sdt>{tag}<w:sdtContent>{entry}</w:sdtContent></w:sdt>")
    )
    assert [sentence.text for sentence in draft.sentences] == ["Topics help."]


ENTRIES = [
    "Blei, D. and Ng, A. (2003). Latent Dirichlet allocation.",
    "Ng, A. (2003). Shaping and policy search.",
    "World Health Organization. (2019). A report on it.",
]


def style(identifier, name, content=""):
    return f'<w:style w:styleId="{identifier}"><w:name w:val="{name}"/>{content}</w:style>'


@pytest.mark.parametrize(
    ("marker", "heading", "entries"),
    [
        (run("1,2", '<w:rStyle w:val="Cite"/>'), "References", ENTRIES[:2]),
        (" [1\u20102]", "Список литературы", ENTRIES[:2]),
        (" (Blei y Ng, 2003)", "Referencias bibliográficas", ENTRIES[:1]),
        (" (Ng, 2003; World Health Organization [WHO], 2019)", "References", ENTRIES[1:]),
    ],
)
def test_typed_markers_and_what_follows_the_list(marker, heading, entries):
    data = docx(
        paragraph("Topics help", marker, "."),
        *map(paragraph, [heading, *ENTRIES, "Appendix A", "We prove the claim here."]),
        styles=style("Cite", "Citation", f"<w:rPr>{RAISED}</w:rPr>"),
    )
    assert cited_titles(parse_draft(data)) == [("Topics help.", entries), ("We prove the claim here.", [])]


def test_the_styles_of_a_template():
    styles = [
        style("H", "heading 1", '<w:pPr><w:outlineLvl w:val="0"/></w:pPr>'),
        style("Section", "Section", '<w:basedOn w:val="H"/>'),
        style("First", "Text after heading", '<w:basedOn w:val="First"/>'),
        style("Body", "Body (Unicode)"),
    ]
    data = docx(
        paragraph("One is here.", style="First"),
        paragraph("Related work", style="Section"),
        paragraph("Two is here.", style="Body"),
        paragraph("Three is here. " * 30, style="H"),
        styles="".join(styles),
    )
    assert [(sentence.text, sentence.section) for sentence in parse_draft(data).sentences[:3]] == [
        ("One is here.", ""),
        ("Two is here.", "Related work"),
        ("Three is here.", "Related work"),
    ]


def test_a_displayed_formula_leaves_a_trace():
    formula = '<oMathPara xmlns="http://schemas.openxmlformats.org/officeDocument/2006/math"/>'
    [sentence] = parse_draft(docx(paragraph("We have ", formula, " for all topics."))).sentences
    assert sentence.text == "We have … for all topics."


BREAK = "<w:r><w:br/></w:r>"
LISTED = ["Blei, D. (2003). Latent Dirichlet allocation.", "Ng, A. (2004). Feature selection."]


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


@pytest.mark.parametrize(
    "listing",
    [
        paragraph("References") + paragraph(f"1. {LISTED[0]}", BREAK, BREAK, f"2. {LISTED[1]}"),
        paragraph("References", BREAK, LISTED[0], BREAK, "Ng, A. (2004).", BREAK, "Feature selection."),
        paragraph("References") + table(["[1]", LISTED[0]], ["[2]", "Ng, A. (2004).", "Feature selection."]),
        paragraph("References")
        + table(*zip(LISTED))
        + paragraph("Table 1")
        + table(["The mean age in 2004"]),
    ],
)
def test_references_between_line_breaks_or_in_a_table(listing):
    draft = parse_draft(docx(paragraph("Topics mix [1]. Features matter [2]."), listing), "a.docx")
    assert cited_titles(draft) == [("Topics mix.", LISTED[:1]), ("Features matter.", LISTED[1:])]
    assert len(draft.embedded) == 2


def test_a_line_break_ends_a_bold_heading_but_not_a_sentence():
    second = paragraph(run("Methods", "<w:b/>"), BREAK, "We fit", BREAK, "Gibbs samplers.")
    draft = parse_draft(docx(paragraph("Topics mix."), second, paragraph("They agree.")), "a.docx")
    assert [(s.text, s.section, s.line) for s in draft.sentences[1:]] == [
        ("We fit Gibbs samplers.", "Methods", 2),
        ("They agree.", "Methods", 3),
    ]
    assert all(draft.files["a.docx"][s.start : s.end] == s.text for s in draft.sentences)
