import shutil
import subprocess

import bibtexparser
import pytest
from hypothesis import given
from hypothesis import strategies as st

from topicite.corpus.work import Work
from topicite.sources.bibtex_writer import to_bibtex
from topicite.sources.readers.latex_text import latex_to_text


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"M{\"u}ller, \v{S}koda, Gar\c con, V{\'{\i}}ctor, \'Ecole", "Müller, Škoda, Garçon, Víctor, École"),
        (r"H{\aa}kan, Gro\ss e, {\O}re, Erd\H{o}s", "Håkan, Große, Øre, Erdős"),
        (r"50% of R&D, 5\% of R\&D", "50% of R&D, 5% of R&D"),
        (r"The $\alpha$-helix and \emph{{DNA}}", "The α-helix and DNA"),
        (r"From $5 to $10, \{braces\}", "From $5 to $10, {braces}"),
        (r"\href{http://a.b/~c}{A link}~--- ``quoted''", "A link — “quoted”"),
        (r"\unknown{kept} \textbf{bold}", "kept bold"),
        (r"{\noopsort{berg}}van Berg, \textcolor{red}{new}, $\sqrt{s}$", "van Berg, new, √s"),
    ],
)
def test_latex_becomes_text(latex, text):
    assert latex_to_text(latex) == text


def test_macros_joins_and_crossref(read):
    paper, _, keyless = read("""
        @string{ nc = "Neural " # {Computation} }
        @inproceedings{paper, title = {A} # " paper", journal = NC, crossref = {Book}}
        @proceedings{book, title = {The book}, date = {2001-05}}
        @misc{, title = {No key}}
    """).works
    assert (paper.title, paper.venue, paper.year) == ("A paper", "Neural Computation", 2001)
    assert (keyless.id, keyless.year) == ("no", None)


def test_hand_edited_entries(read):
    (work,) = read("""
        % @article{old,
        %   title = {Gone},
        % }
        @article(kept, % checked
          title = {Missing comma}
          year = {2001},
          % note = {out, for now},
          doi = {10.1007}, doi = {10.1007/second\\_one},
          author = {{Barnes and Noble} AND Author, A. and others},
        )
    """).works
    assert (work.title, work.year, work.doi) == ("Missing comma", 2001, "10.1007/second_one")
    assert work.authors == ["Barnes and Noble", "Author, A."]


def test_a_broken_entry_is_listed_and_the_rest_read(read):
    imported = read("@misc{a, title={One}}\n@misc{b, title={Never {closed}\n@misc{c, title={Three}}\n")
    assert [work.id for work in imported.works] == ["a", "c"]
    assert [problem.place for problem in imported.summary.problems] == ["line 2"]


def test_macros_cannot_multiply_the_file(read):
    doubling = "".join(f"@string{{m{level + 1} = m{level} # m{level}}}\n" for level in range(60))
    (work,) = read('@string{m0 = "ha"}\n' + doubling + "@misc{a, title = m60}").works
    assert len(work.title) <= 10_000


def test_an_entry_is_written_back_without_private_fields(read):
    works = read(r"""@Article{Key:1, title = {The {DNA} of $x_1$ & 5% more}, month = sep,
        file = {/home/a.pdf}, annote = {dull}, doi = {10.1000/a\_b}}""").works
    assert to_bibtex(works) == (
        "@article{Key:1,\n  title = {The {DNA} of $x_1$ \\& 5\\% more},\n"
        "  month = sep,\n  doi = {10.1000/a_b},\n}\n"
    )


def test_an_entry_cannot_smuggle_a_command(read):
    assert r"\input" not in to_bibtex(read(r"@misc{a, title = {See \input{secrets}}}").works)


def test_other_works_get_a_proper_entry():
    authors = ["Blei, David M.", "World Health Organization"]
    work = Work("a b", "LDA & more", year=2003, authors=authors, venue="Proc. NIPS", extra={"pages": "1-9"})
    assert to_bibtex([work]).splitlines() == [
        "@inproceedings{a_b,",
        "  author = {Blei, David M. and {World Health Organization}},",
        r"  title = {{LDA} \& more},",
        "  booktitle = {Proc. NIPS},",
        "  year = {2003},",
        "  pages = {1--9},",
        "}",
    ]


def test_symbols_become_commands_that_pdflatex_knows():
    entry = to_bibtex([Work("a", "β-VAE ≤ Gödel")])
    assert r"{\ensuremath{\beta}}-{VAE} {\ensuremath{\leq}} Gödel" in entry


@given(st.text('ab XY{}\\%$&#_~^@,="\n', min_size=1, max_size=30))
def test_any_text_stays_text(text):
    work = Work(f"k{text}", f"x{text}x", authors=[text], doi=text, extra={"volume": text, "type": text})
    library = bibtexparser.parse_string(to_bibtex([work]))
    (entry,) = library.entries
    assert not library.failed_blocks
    assert latex_to_text(entry["title"]) == " ".join(work.title.split())


def test_names_dates_and_journals_as_exporters_write_them(read):
    (work,) = read(
        r"@article{a, title={A}, author={family=Berg, given=Jan, prefix=van, useprefix=true and Ng, A},"
        r"journal={\apj}, EarlyAccessDate={JAN 2023}}"
    ).works
    assert (work.authors, work.venue, work.year) == (["van Berg, Jan", "Ng, A"], "apj", 2023)


@pytest.mark.parametrize(
    "between", [",,", ", ,\n", ', % old, "odd} one\n', " % a, b\n,", ", % c\n,", ", % note = see me\n"]
)
def test_slips_between_fields_lose_nothing(read, between):
    imported = read(f'@misc{{a, title={{5 %,, x}}{between} journal="6 %,, y", year=2001 % so, so\n}}')
    (work,) = imported.works
    assert (work.title, work.venue, work.year) == ("5 %,, x", "6 %,, y", 2001)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdfLaTeX")
@pytest.mark.parametrize("style", ["plainnat", "abbrvnat"])
def test_common_characters_compile(tmp_path, style):
    title = "CO₂, Ca²⁺ and 10⁻⁵ in type Ⅱ ϵ-nets: ℓ₁ ⩽ ⅓ ≲ ℝⁿ\u200b „Hawaiʻi“（ﬁ）☆"
    work = Work("a", title, year=2001, authors=["Nguyễn, Émile"], venue="Ḥadīth", doi="10.1000/5%x#y")
    (tmp_path / "a.bib").write_text(to_bibtex([work]), encoding="utf-8")
    (tmp_path / "a.tex").write_text(
        r"\documentclass{article}\usepackage{natbib}\begin{document}\cite{a}"
        rf"\bibliographystyle{{{style}}}\bibliography{{a}}\end{{document}}"
    )
    for command in ("pdflatex -halt-on-error a", "bibtex a", "pdflatex -halt-on-error a"):
        subprocess.run(command.split(), cwd=tmp_path, check=True, stdin=subprocess.DEVNULL)
    assert r"10.1000/5\%x\#y" in (tmp_path / "a.bbl").read_text(encoding="utf-8")


def test_an_underscore_spelled_out_in_a_doi(read):
    (work,) = read(r"@misc{a, title={A}, doi={10.1000/b{\textunderscore }5}}").works
    assert work.doi == "10.1000/b_5"
    assert "doi = {10.1000/b_5}" in to_bibtex([work])


def test_an_entry_without_its_at_sign_is_listed(read):
    imported = read(
        "@misc{a, title={A}}\n\nMy notes {see, too}\narticle{b,\n title={B}}\n@misc{c, title={C}}"
    )
    assert [work.id for work in imported.works] == ["a", "c"]
    assert [problem.place for problem in imported.summary.problems] == ["line 4"]
