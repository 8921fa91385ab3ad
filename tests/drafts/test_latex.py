import pytest

from topicite.drafts import parse_draft, read_draft


def latex(text):
    return parse_draft(text, "paper.tex")


def texts(draft):
    return [sentence.text for sentence in draft.sentences]


@pytest.mark.parametrize(
    ("source", "text", "cites"),
    [
        (r"Topics are useful~\cite{a, b}.", "Topics are useful.", ("a", "b")),
        (r"Topics are useful \citep[see][p.~3]{a}, we think.", "Topics are useful, we think.", ("a",)),
        (r"Topics are useful (e.g., \citealp{a}; \citealp{b}).", "Topics are useful.", ("a", "b")),
        (r"\citet*{a} found them useful.", "… found them useful.", ("a",)),
        (r"They are defined in \cite{a}.", "They are defined in ….", ("a",)),
        (r"Topics are useful \autocites(all)()[1]{a}[2]{b}.", "Topics are useful.", ("a", "b")),
        ("Topics are useful \\cite{a,% b,\n c}.", "Topics are useful.", ("a", "c")),
        (r"\newcommand{\see}[1]{\citep{#1}}Topics are useful \see{a}.", "Topics are useful.", ("a",)),
        (r"Topics are useful.\footnote{\cite{a}}", "Topics are useful.", ("a",)),
        (r"\newcommand{\at}[2]{\cite[#1]{#2}}Topics help \at{p. 3}{a}.", "Topics help.", ("a",)),
        (r"\newcommand{\cf}[2][]{\citep[cf.][#1]{#2}}Topics help \cf[3]{a}.", "Topics help.", ("a",)),
        (r"\NewDocumentCommand{\cf}{O{m} m}{\citep[#1]{#2}}Topics help \cf{a}.", "Topics help.", ("a",)),
        (r"\let\p=\citep \newcommand{\q}{\cite}Topics help \p{a}\q{b}.", "Topics help.", ("a", "b")),
        (r"\newcommand{\lda}{LDA~\cite{a}}We use \lda{} here.", "We use LDA here.", ("a",)),
        (r"\newcommand{\needcite}[1]{(cite #1)}It helps \needcite{us}.", "It helps us.", ()),
        (r"Topics help \volcite{3}[12]{a} \cite{b,*[{See }]c}.", "Topics help.", ("a", "b", "c")),
        (r"They \textcquote{a}{help a lot}.", "They help a lot.", ("a",)),
        (r"Topics help$^{\cite{a}}$ us.", "Topics help… us.", ("a",)),
        (r"See Refs.~\cite{a} and Eqs.~(1) too.", "See Refs. … and Eqs. (1) too.", ("a",)),
    ],
)
def test_citations_leave_the_text_and_keep_their_keys(source, text, cites):
    [sentence] = latex(source).sentences
    assert (sentence.text, sentence.cites) == (text, cites)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"A gain of 5\% is \emph{very} good. % or \cite{not}", "A gain of 5% is very good."),
        (
            r"Schr\"{o}dinger and Erd\H{o}s met Gau\ss{} -- ``once''.",
            "Schrödinger and Erdős met Gauß – “once”.",
        ),
        (r"The $k$-means loss $\sum_i x_i. Y$ is in Fig.~\ref{f}.", "The k-means loss … is in Fig. …."),
        (r"See \href{http://a.b/%7Ec}{our page} or \url{http://a.b/%7E} now.", "See our page or … now."),
        (r"Type \verb|\cite{x} %| to cite.", "Type … to cite."),
        (r"\newcommand{\ours}{\textsc{Lda}\xspace}We call it \ours here.", "We call it Lda here."),
        (r"\def\hide#1{}We keep \hide{not this. }\todo[inline]{Nor this.}this.", "We keep this."),
        (r"We keep \iffalse not \ifx a \fi this \else all \fi this.", "We keep all this."),
        (r"\let\ifdraft\iffalse We keep \textcolor{red}{this}\label{s:one}.", "We keep this."),
        (r"\def\excited{hot}The \excited{} state decays.", "The hot state decays."),
        (r"We keep \if0 not \cite{this} \fi this.", "We keep this."),
        ("We keep this.\n\\endinput\nNot \\cite{this} one.", "We keep this."),
        (r"Use \mintinline{sh}{$a} or \code{x$y} for it.", "Use … or … for it."),
        (
            r"\newenvironment{eq}{\begin{align}}{\end{align}}\begin{eq}ab + cd\end{eq}We keep it.",
            "We keep it.",
        ),
        (r"\def\ee{\end{align}\noindent}\begin{align}ab + cd\ee We keep it.", "We keep it."),
        (r"\begin{frame}<2>[t]{A title}{And more}\item<2-> \alert<3>{We keep} it.", "We keep it."),
        (r"\tnotetext[1]{Funded by us.}We keep it.\printbibliography[title=All works]", "We keep it."),
    ],
)
def test_markup_becomes_plain_words(source, text):
    draft = latex(source)
    assert (texts(draft), draft.cites) == ([text], [])


DOCUMENT = r"""\documentclass{article}
\usepackage[numbers]{natbib}
\acmConference{Some Long Name}{Some Place}
\def\be{\begin{equation}} \def\ee{\end{equation}}
\title{Topics \\ and Links\thanks{With thanks to all.}}
\begin{document}
\postal{Some Street, Some Town}
\begin{abstract}We study topics. They help.\end{abstract}
\maketitle
\section[Short]{A \emph{long} heading}
First comes this,
over two lines.\cite{a} Then\footnote{A note here \cite{n}.} that.
\be x = y \text{ for all words} \ee
\[ x = \text{more words} \]
\begin{verbatim}
print this. \cite{code} \end{document}
\end{verbatim}
\begin{table}[h]
\begin{tabular}{ll} Some method \cite{t} & 0.93 \\ \end{tabular}
\caption{Scores of methods.}
\end{table}
\begin{itemize}\item One item \item[b)] Another item\end{itemize}
\nocite{unseen,*}
\begin{thebibliography}{9}
\bibitem[\protect\citeauthoryear{Blei {et~al.}}{[2003]}]{a}
D. Blei. \newblock Latent Dirichlet allocation. 2003.
\end{thebibliography}
\end{document}
Nothing counts here.
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_only_prose_becomes_sentences(line_end):
    draft = latex(DOCUMENT.replace("\n", line_end))
    assert (draft.title, draft.abstract) == ("Topics and Links", "We study topics. They help.")
    assert [(s.text, s.line, s.cites) for s in draft.sentences[2:]] == [
        ("First comes this, over two lines.", 11, ("a",)),
        ("Then that.", 12, ("n",)),
        ("A note here.", 12, ("n",)),
        ("Scores of methods.", 20, ()),
        ("One item", 22, ()),
        ("Another item", 22, ()),
    ]
    assert draft.sentences[2].section == "A long heading"
    assert set(draft.cites) == {"a", "n", "t", "unseen"}
    assert [work.id for work in draft.embedded] == ["a"]


def test_citations_count_in_options_and_formulas():
    draft = latex(r"\begin{lemma}[{\cite[p. 3]{a}}] \item[\cite{b}] \subfloat[\cite{c}]{} \[ x \cite{d} \]")
    assert draft.cites == ["a", "b", "c", "d"]


def test_the_drafts_own_commands_can_include():
    source = r"\newcommand{\chap}[2]{\chapter{#1}\input{parts/#2}} \chap{First words}{one}"
    draft = parse_draft(source, "thesis.tex", files={"parts/one.tex": b"Topics help."})
    assert texts(draft) == ["Topics help."]


def test_an_imported_paper_includes_its_own_files_first():
    files = {
        "intro.tex": b"The thesis opens.",
        "paper/main.tex": rb"\input{intro}",
        "paper/intro.tex": b"The paper opens.",
    }
    draft = parse_draft(r"\import{paper/}{main} \input{intro}", "thesis.tex", files=files)
    assert texts(draft) == ["The paper opens.", "The thesis opens."]


def test_what_cites_is_no_entry_of_the_reference_list():
    assert texts(latex(r"\section{Literatur} Andere zeigen das \cite{a}.")) == ["Andere zeigen das."]


def test_a_listing_does_not_make_it_markdown():
    source = "% Mine\n\\documentclass{article}\n\\begin{verbatim}\n# A comment\n\\end{verbatim}"
    assert parse_draft(source).format == "latex"


def test_offsets_hold_the_sentence_with_its_markup():
    source = r"Before it. We like \textbf{topics.}~\cite{a} After it."
    sentence = latex(source).sentences[1]
    assert source[sentence.start : sentence.end] == r"We like \textbf{topics.}~\cite{a}"


def test_an_environment_that_never_ends_is_named():
    assert "\\begin{tabular} is never ended" in latex(r"Some text. \begin{tabular}{l} More text.").warnings[0]


@pytest.mark.parametrize(
    ("path", "keys"),
    [("best-practices/Manual.tex", 112), ("sympy/paper.tex", 66), ("tidy-data/tidy-data.tex", 15)],
)
def test_real_manuscripts(shared, path, keys):
    draft = read_draft(shared / "files/latex" / path)
    assert (len(draft.cites), len(draft.bibliographies)) == (keys, 1)
    assert len(draft.sentences) > 300
    assert not [text for text in texts(draft) if "\\" in text or "â€" in text]
