import io
import zipfile

import pytest
from lxml import etree

from tests.drafts import documents
from tests.drafts.documents import docx, paragraph, run, zotero
from tests.reports.recommended import GIBBS, LDA, recommending
from topicite.drafts import parse_draft, read_draft
from topicite.drafts.word_package import W
from topicite.reports.formats import render


def commented(draft, indexes):
    return render(recommending(draft, *((index, work) for index in indexes for work in (LDA, GIBBS))), "docx")


def part(data, name):
    return etree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read(name))


def ranges(data):
    """The text that each comment covers, by its id. No range may begin or end inside a field."""
    covered, opened, depth = {}, [], 0
    for element in part(data, "word/document.xml").iter():
        number = element.get(W + "id")
        if element.tag == W + "fldChar":
            depth += {"begin": 1, "end": -1}.get(element.get(W + "fldCharType"), 0)
        elif element.tag == W + "commentRangeStart":
            assert depth == 0
            opened.append(number)
            covered[number] = ""
        elif element.tag == W + "commentRangeEnd":
            assert depth == 0
            opened.remove(number)
        elif element.tag == W + "t":
            covered |= {number: covered[number] + element.text for number in opened}
    assert not opened
    return covered


def test_each_comment_covers_its_sentence():
    data = docx(
        paragraph(run("One is here. Two is here. Three is here.", "<w:i/>"), zotero("[1]", documents.LDA)),
        paragraph(f"<w:ins>{run('Four was inserted. Five too.')}</w:ins>"),
    )
    copy = commented(parse_draft(data), range(4))
    covered = ranges(copy)
    assert list(covered.values()) == [
        "One is here.",
        "Two is here.",
        "Three is here.[1]",
        "Four was inserted.",
    ]
    document = part(copy, "word/document.xml")
    assert {
        element.get(W + "id") for element in document.iterfind(f".//{W}p/{W}r/{W}commentReference")
    } == set(covered)
    assert (
        "".join(text.text for text in document.iterfind(f".//{W}i/../../{W}t"))
        == "One is here. Two is here. Three is here."
    )
    first = "".join(part(copy, "word/comments.xml")[0].itertext())
    assert "Blei et al., 2003. Latent Dirichlet Allocation" in first
    assert "not in your library" in first
    assert part(copy, "[Content_Types].xml")[0].get("PartName") == "/word/comments.xml"
    assert part(copy, "word/_rels/document.xml.rels")[0].get("Target") == "comments.xml"


def test_earlier_comments_stay_and_a_footnotes_comment_is_at_its_mark():
    data = docx(
        paragraph("Topics help.", '<w:r><w:footnoteReference w:id="2"/></w:r>'),
        footnotes=f'<w:footnote w:id="2">{paragraph("They really do.")}</w:footnote>',
        comments=f'<w:comment w:id="7" w:author="Author, A.">{paragraph("Mine.")}</w:comment>',
    )
    copy = commented(parse_draft(data), [1])
    assert [comment.get(W + "id") for comment in part(copy, "word/comments.xml")] == ["7", "8"]
    assert ranges(copy) == {"8": ""}


@pytest.mark.parametrize("name", ["ecdi_mendeley", "ecdi_tracked_changes", "pandoc_zotero"])
def test_a_real_manuscript_keeps_its_text_and_fields(shared, name):
    draft = read_draft(shared / f"files/docx/{name}.docx")
    original, copy = draft.originals[draft.name].data, commented(draft, range(len(draft.sentences)))
    again = parse_draft(copy, draft.name)
    assert (again.files, again.sentences, again.embedded) == (draft.files, draft.sentences, draft.embedded)
    assert {draft.files[draft.name][s.start : s.end].strip() for s in draft.sentences} <= {
        text.strip() for text in ranges(copy).values()
    }
    for tag in ("instrText", "fldChar", "ins", "del"):
        assert len(part(copy, "word/document.xml").findall(f".//{W}{tag}")) == len(
            part(original, "word/document.xml").findall(f".//{W}{tag}")
        )
