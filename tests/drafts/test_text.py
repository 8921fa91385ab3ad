import pytest

from topicite.drafts import parse_draft

LIST = """
References
Blei, D. M., Ng, A. Y., & Jordan, M. I. (2003). Latent Dirichlet
allocation. JMLR, 3, 993-1022.
Blei, D. M., & Lafferty, J. D. (2006). Dynamic topic models. ICML.
Wallach, H. M. (2009a). Rethinking LDA. NIPS.
Wallach, H. M. (2009b). Evaluation methods for topic models. ICML.
van der Maaten, L., & Hinton, G. (2008). Visualizing data using t-SNE. JMLR.
"""
NUMBERED = "\nReferences\n" + "".join(f"[{n}] A. Author. The paper number {n}. 2001.\n" for n in range(1, 6))


def first(text):
    sentence = parse_draft(text, "notes.txt").sentences[0]
    return sentence.text, [int(key.removeprefix("reference-")) for key in sentence.cites]


@pytest.mark.parametrize(
    ("source", "text", "cites"),
    [
        ("Topics help (Blei et al., 2003; Blei & Lafferty, 2006, p. 3).", "Topics help.", [1, 2]),
        ("Priors matter (see Wallach 2009a,b), we think.", "Priors matter, we think.", [3, 4]),
        ("However, van der Maaten and Hinton (2008) drew it.", "However, … drew it.", [5]),
        ("However, Blei and Lafferty (2006) disagree.", "However, … disagree.", [2]),
        ("Topics help (Author et al., 1999).", "Topics help.", []),
        ("We ran it (March 2003) in Paris (2006).", "We ran it (March 2003) in Paris (2006).", []),
    ],
)
def test_author_year_markers_find_their_entries(source, text, cites):
    assert first(f"{source}\n{LIST}") == (text, cites)


@pytest.mark.parametrize(
    ("source", "text", "cites"),
    [
        ("Topics help [1, 3–5].", "Topics help.", [1, 3, 4, 5]),
        ("Topics help [1], [3]-[5], we think.", "Topics help, we think.", [1, 3, 4, 5]),
        ("Topics help (2, 4).", "Topics help.", [2, 4]),
        ("It lies in [0, 1] or [1, 99] here [2, p. 7].", "It lies in [0, 1] or [1, 99] here.", [2]),
    ],
)
def test_numeric_markers_find_their_entries(source, text, cites):
    assert first(f"{source}\n{NUMBERED}") == (text, cites)


def test_a_marker_without_a_list_still_counts_as_a_citation():
    [sentence] = parse_draft("Topics help (Blei, 2003).").sentences
    assert (sentence.text, sentence.cites, len(sentence.citations)) == ("Topics help.", (), 1)


def test_title_headings_and_abstract():
    draft = parse_draft(
        "Topics and Links\n\nAbstract\nWe study topics.\n\n1. Introduction\nDr. Blei et al. wrote\n"
        "Fig. 3 first. It is good.\n\n- One bullet\n- Another bullet.\n"
    )
    assert (draft.title, draft.abstract) == ("Topics and Links", "We study topics.")
    assert [(s.text, s.line) for s in draft.sentences[1:]] == [
        ("Dr. Blei et al. wrote Fig. 3 first.", 7),
        ("It is good.", 8),
        ("One bullet", 10),
        ("Another bullet.", 11),
    ]


@pytest.mark.parametrize(
    ("source", "count"),
    [
        ("Gibbs sampling", 1),
        ("Gibbs sampling\n\nTopic models", 2),
        ("主题模型很有用。吉布斯采样很快。", 2),
        ("", 0),
        ("1 2 3", 0),
    ],
)
def test_jottings_and_other_scripts(source, count):
    assert len(parse_draft(source).sentences) == count


def test_a_very_long_paragraph_loses_no_sentence():
    draft = parse_draft(" ".join(f"This is sentence number {n} of many." for n in range(1000)))
    assert [sentence.text for sentence in draft.sentences] == [
        f"This is sentence number {n} of many." for n in range(1000)
    ]


def test_a_word_that_may_stand_before_a_label_can_end_a_sentence():
    draft = parse_draft("They opened the App. Most used it as in Alg. 2 and Suppl. Table 1.", "a.txt")
    assert [sentence.text[:9] for sentence in draft.sentences] == ["They open", "Most used"]
