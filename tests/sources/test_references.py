import pytest
from hypothesis import given
from hypothesis import strategies as st

from topicite.sources.cleaning import find_doi, plain_abstract
from topicite.sources.exported_references import parse_wos_reference
from topicite.sources.names import family_name, split_names, tidy_name
from topicite.sources.references import parse_reference, split_references

TITLE = "Latent Dirichlet allocation"
STYLES = {
    "apa": f"Blei, D. M., Ng, A. Y., & Jordan, M. I. (2003). {TITLE}. JMLR, 3(1), 993–1022.",
    "ieee": f"[3] D. M. Blei, A. Y. Ng, and M. I. Jordan, “{TITLE},” JMLR, vol. 3, pp. 993–1022, Jan. 2003.",
    "natbib": f"David M Blei, Andrew Y Ng, and Michael I Jordan. {TITLE}. JMLR, 3(Jan):993–1022, 2003.",
    "acl": f"David M. Blei, Andrew Y. Ng, and Michael I. Jor- dan. 2003. {TITLE}. JMLR, 3:993–1022.",
    "vancouver": f"Blei DM, Ng AY, Jordan MI. {TITLE}. J Mach Learn Res. 2003 Jan;3(1):993-1022.",
    "springer": f"Blei, D.M., Ng, A.Y., Jordan, M.I.: {TITLE}. J. Mach. Learn. Res. 3, 993–1022 (2003)",
    "nature": f"Blei, D. M., Ng, A. Y. & Jordan, M. I. {TITLE}. J. Mach. Learn. Res. 3, 993–1022 (2003).",
    "chicago": f"Blei, David M., Andrew Y. Ng, and Michael I. Jordan. 2003. “{TITLE}.” JMLR 3: 993–1022.",
    "elsevier": f"D.M. Blei, A.Y. Ng, M.I. Jordan, {TITLE}, J. Mach. Learn. Res. 3 (2003) 993–1022.",
    "harvard": f"Blei, D.M., Ng, A.Y. and Jordan, M.I. (2003) '{TITLE}', JMLR, 3(1), pp. 993–1022.",
    "acs": f"Blei, D. M.; Ng, A. Y.; Jordan, M. I. {TITLE}. J. Mach. Learn. Res. 2003, 3, 993–1022.",
    "old-scopus": f"Blei, D.M., Ng, A.Y., Jordan, M.I., {TITLE} (2003) JMLR, 3 (4-5), pp. 993-1022",
    "scopus": f"Blei D.M., Ng A.Y., Jordan M.I., {TITLE}, J. Mach. Learn. Res., 3, 4-5, pp. 993-1022, (2003)",
}


@pytest.mark.parametrize("style", STYLES)
def test_citation_styles(style):
    work = parse_reference(STYLES[style])
    assert (work.title, work.year, len(work.authors), family_name(work.authors[0])) == (
        TITLE,
        2003,
        3,
        "Blei",
    )
    assert (work.extra["volume"], work.extra["pages"]) == ("3", "993-1022")


@pytest.mark.parametrize(
    "text",
    [
        "B. P. Abbott et al., Phys. Rev. Lett. 116, 061102 (2016).",
        "Abbott, B.P., (2016) Phys Rev Lett, 116, p. 061102",
    ],
)
def test_a_journal_is_not_taken_for_a_title(text):
    work = parse_reference(text)
    assert (work.title, work.year, work.extra["volume"], work.extra["pages"]) == ("", 2016, "116", "061102")


def test_numbers_in_ids_and_pages_are_not_years():
    work = parse_reference("Kingma DP, Ba J. Adam. arXiv:1412.6980. Proc. 2015;15(1):1619.")
    assert (work.year, work.extra["arxiv"]) == (2015, "1412.6980")


def test_semicolons_inside_a_reference():
    field = (
        "Blei D.M.; Ng A.Y., Topics; a study, JMLR, 3, (2003); Annual report, (2001); Ng A., Other, (2002)"
    )
    titles = [parse_reference(text).title for text in split_references(field)]
    assert titles == ["Topics; a study", "Annual report", "Other"]


def test_web_of_science_references():
    work = parse_wos_reference(
        "LOSURDO C, 1973, NUOVO CIMENTO B, VB 13, P217, DOI [10.1000/a, DOI 10.1000/A]"
    )
    assert (work.authors, work.year, work.venue, work.doi) == (
        ["LOSURDO, C"],
        1973,
        "NUOVO CIMENTO B",
        "10.1000/a",
    )
    book = parse_wos_reference("[Anonymous], 1988, Attitudes, Personality, and Behavior")
    assert (book.authors, book.title) == ([], "Attitudes, Personality, and Behavior")


@given(st.lists(st.sampled_from([*" ".join(STYLES.values()).split(), "(", ";", ",", "DOI", "V1", ""])))
def test_any_words_can_be_parsed(words):
    text = " ".join(words)
    for work in (
        parse_reference(text),
        parse_wos_reference(text),
        *map(parse_reference, split_references(text)),
    ):
        assert work.year is None or str(work.year) in text
        assert all(word in text + "," or word.rstrip(",") in text for word in work.title.split())


@pytest.mark.parametrize(
    "cell",
    [
        "Blei, D.; van der Maaten, L.",
        "Blei D., van der Maaten L.",
        "Blei, D., van der Maaten, L.",
        "David Blei, Laurens van der Maaten",
        "Blei, David and van der Maaten, Laurens",
        "David Blei &amp; Laurens van der Maaten",
    ],
)
def test_lists_of_names(cell):
    assert [family_name(tidy_name(name)) for name in split_names(cell)] == ["Blei", "van der Maaten"]


@pytest.mark.parametrize(
    "abstract",
    [
        "{} © 2016 IEEE.",
        "{} Copyright © 2015 Elsevier B.V. All rights reserved.",
        "{} (c) 2007 Elsevier B.V.",
        "{} Copyright 2023 The Authors.",
        "{} (PsycInfo Database Record (c) 2020 APA, all rights reserved)",
        "© 2019 Elsevier Ltd. All rights reserved. {}",
        "© 2018, Springer Science+Business Media B.V. {}",
        "© 2019 Elsevier Ltd {}",
        "<jats:p>{}</jats:p>",
    ],
)
def test_copyright_lines_go(abstract):
    text = "We study copyright law: (a) its past, (b) its use and (c) its future."
    assert plain_abstract(abstract.format(text)) == text


def test_a_copyright_sign_inside_a_sentence_stays():
    text = "Patients filled in the Questionnaire© twice. Scores rose."
    assert plain_abstract(f"{text} © 2020 The Authors") == text


def test_dois():
    assert find_doi("(see https://doi.org/10.1016/0030-4018(73)90041-2).") == "10.1016/0030-4018(73)90041-2"
    assert find_doi("doi=10.1080%2F17509653.2019") == "10.1080/17509653.2019"
