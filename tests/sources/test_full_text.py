import pytest

from topicite.errors import InputError


def jats(body, preamble="", title="Citing"):
    references = "".join(
        f'<ref id="r{number}"><mixed-citation>Author A. Study number {number}. Journal. 2001.'
        "</mixed-citation></ref>"
        for number in range(1, 6)
    )
    return (
        f"{preamble}<article><front><article-meta><title-group><article-title>{title}</article-title>"
        f"</title-group></article-meta></front><body>{body}</body><back><ref-list>{references}</ref-list>"
        "</back></article>"
    )


def citing_sentences(works):
    titles = {work.id: work.title for work in works}
    return [(context.text, [titles[cited] for cited in context.cites]) for context in works[0].contexts]


def test_jats_sentences_lose_their_markers_and_ranges_are_filled(read):
    works = read(
        jats(
            '<sec><title>Start</title><p>Nothing is cited here. Gates help [<xref rid="r1">1</xref>–'
            '<xref rid="r3">3</xref>]. Depth helps too.<sup><xref rid="r4">4-5</xref></sup> See '
            '<xref rid="f1">Figure 1</xref> now.<fig><caption><p>A caption.</p></caption></fig></p></sec>'
        )
    ).works
    assert citing_sentences(works) == [
        ("Gates help.", ["Study number 1", "Study number 2", "Study number 3"]),
        ("Depth helps too.", ["Study number 4", "Study number 5"]),
    ]
    assert works[0].text == "Nothing is cited here. Gates help. Depth helps too. See Figure 1 now."


def test_tei_markers_without_a_target_are_resolved_by_name_and_year(read):
    entries = "".join(
        f'<biblStruct xml:id="{name}"><analytic><title>{title}</title><author><persName><surname>{name}'
        '</surname></persName></author></analytic><monogr><imprint><date when="1990"/></imprint></monogr>'
        "</biblStruct>"
        for name, title in [
            ("Elman", "Finding structure in time"),
            ("Werbos", "Backpropagation through time"),
        ]
    )
    works = read(
        "<TEI><teiHeader><titleStmt><title>Citing</title></titleStmt></teiHeader><text><body><div><p>"
        'Networks can remember <ref type="bibr" target="#Elman">(Elman, 1990;</ref><ref type="bibr">'
        f"Werbos, 1990)</ref>.</p></div></body><back><listBibl>{entries}</listBibl></back></text></TEI>"
    ).works
    assert citing_sentences(works) == [
        ("Networks can remember.", ["Finding structure in time", "Backpropagation through time"])
    ]


def test_entities_are_not_expanded(read, write):
    secret = write("secret.txt", "hidden words")
    preamble = (
        f'<!DOCTYPE article [<!ENTITY inner "hidden words"><!ENTITY outer SYSTEM "{secret.as_uri()}">]>'
    )
    work = read(jats("<p>Some &outer; and &inner; text.</p>", preamble, title="A &inner; &outer;")).works[0]
    assert work.title == "A &inner; &outer;"
    assert "hidden" not in work.text


def test_nesting_past_the_limit_is_refused(read):
    with pytest.raises(InputError, match="256 levels"):
        read(jats("<sec>" * 300 + "</sec>" * 300))


def test_a_truncated_file_keeps_its_records_and_says_so(read):
    record = "<record><titles><title>Paper {}</title></titles></record>\n"
    imported = read("<xml><records>\n" + record.format("one") + record.format("two") + "<rec")
    assert [work.title for work in imported.works] == ["Paper one", "Paper two"]
    assert "damaged XML" in imported.summary.problems[0].reason


def test_other_xml_is_named_as_such(read):
    with pytest.raises(InputError, match="not JATS"):
        read("<html><article>News</article></html>")


def test_typesetting_does_not_become_words(read):
    formula = r"<alternatives><tex-math>\documentclass{minimal} $x$</tex-math><math>x</math></alternatives>"
    title = f'On {formula}<break/>and y<xref ref-type="fn">1</xref>'
    work = read(jats("<p>A caf&eacute;.</p>", '<!DOCTYPE article SYSTEM "jats.dtd">', title)).works[0]
    assert (work.title, work.text) == ("On x and y", "A café.")


def test_jats_lists_in_an_abstract_and_under_one_number(read):
    points = "".join(f"<list-item><p>{word}</p></list-item>" for word in ("one", "two"))
    cited = "".join(
        f"<mixed-citation><source>{name}</source></mixed-citation>" for name in ("Salts", "Acids")
    )
    paper, *others = read(
        f"<article><front><article-meta><abstract><list>{points}</list></abstract></article-meta></front>"
        f'<back><ref id="r1">{cited}</ref></back></article>'
    ).works
    assert (paper.abstract, [work.title for work in others]) == ("one two", ["Salts", "Acids"])
