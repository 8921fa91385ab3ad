import pytest

from topicite.drafts import parse_draft, read_draft


def markdown(text):
    return parse_draft(text, "paper.md")


@pytest.mark.parametrize(
    ("source", "text", "cites"),
    [
        ("Topics are useful [@a; @b:2003].", "Topics are useful.", ("a", "b:2003")),
        ("Topics are useful [see -@a, pp. 3-4; also @{b.}].", "Topics are useful.", ("a", "b.")),
        ("@a [p. 3] finds them useful.", "… finds them useful.", ("a",)),
        ("> Topics are useful [@a;\n> @b].", "Topics are useful.", ("a", "b")),
        ("Topics are useful [[@a]].", "Topics are useful.", ("a",)),
        (r"Topics are useful \citep{a,b}.", "Topics are useful.", ("a", "b")),
        (r"Topics are useful \autocites(see)()[3]{a}[][4]{b,c}.", "Topics are useful.", ("a", "b", "c")),
        ("Topics are useful.[^1]\n\n[^1]: [@a]", "Topics are useful.", ("a",)),
        ("Write to a@example.org or `@b` about @fig-one.", "Write to a@example.org or @b about ….", ()),
        ("A **bold** [link](http://a.b/@c_(d)) to_keep, 2 * 3.", "A bold link to_keep, 2 * 3.", ()),
        ("It costs $5 or $6, and $x_i^2$ is `r mean(x)`.", "It costs $5 or $6, and … is ….", ()),
        ("Salt &amp; <b>pepper</b> <!-- not [@a] -->are \\*good\\*.", "Salt & pepper are *good*.", ()),
        ("Topics help {cite:p}`a, {see}b{p. 3}` in {ref}`map`.", "Topics help in ….", ("a", "b")),
        (r"\Textcite*{a} finds them useful.", "… finds them useful.", ("a",)),
        ("It costs $5 [@a] or `r x$y`.", "It costs $5 or ….", ("a",)),
        ("Type ``a`b`` here [@a], not `c`.", "Type a`b here, not c.", ("a",)),
    ],
)
def test_inline_markup(source, text, cites):
    [sentence] = markdown(source).sentences
    assert (sentence.text, sentence.cites) == (text, cites)


@pytest.mark.parametrize(
    "block",
    [
        "Method     Score\n-------    -----\nOne [@a]   high one",
        "-------------\nMethod  Score\n------  -----\nOne     high\n\nTwo @a  low\n-------------",
        "\\begin{table}\nOne method \\cite{a}\n\\end{table}",
        "<table><td>One method [@a]</td></table>",
        '```{python}\n#| fig-cap: "From [@a]"\n@decorator\n```',
        "```{note}\nSome words {cite}`a`.\n```",
        "## Notes\n\n    More words [@a].",
        "---\nabstract: We study [@a].\n---",
        "% The Title [@a]\n% The Author\n\n(my-label)=\n\n:::{tip}\n:class: two words\n:::",
        "- ```r\n  some code\n  ```\n- [@a]",
    ],
)
def test_what_is_not_prose_ends_in_time_and_keeps_its_citations(block):
    draft = markdown(f"{block}\n\nTopics help.\n")
    assert ([sentence.text for sentence in draft.sentences], draft.cites) == (["Topics help."], ["a"])


@pytest.mark.parametrize("before", ["$$", "$$\nx \\text{ if $y$}\n$$"])
def test_a_formula_does_not_reach_across_paragraphs(before):
    draft = markdown(f"{before}\n\nTopics help [@a].\n\n$$\nsome words\n$$\n")
    assert [(sentence.text, sentence.cites) for sentence in draft.sentences] == [("Topics help.", ("a",))]


QUARTO = """---
title: "Topics *and* links"
date: !r Sys.Date()
abstract: |
  We study
  topics.
nocite: "@unseen"
---

# Methods {#sec-methods}

```{python}
@decorator
def code(): "Not a sentence. At all."
```

::: {.callout-note}
Inside a callout [@a].
:::

$$
x = \\text{not words}
$$

| Method | Score |
|---|---|
| Some method [@t] | 0.93 |

- First item here
  goes on.
- [x] Second item

<!-- A comment.

Still a comment. -->

# References

Blei, D. (2003). Latent Dirichlet allocation. JMLR.

# Appendix

The last words.
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_only_prose_becomes_sentences(line_end):
    draft = parse_draft(QUARTO.replace("\n", line_end), "paper.qmd")
    assert (draft.title, draft.abstract) == ("Topics and links", "We study topics.")
    assert [(s.text, s.line, s.section) for s in draft.sentences] == [
        ("Inside a callout.", 18, "Methods"),
        ("First item here goes on.", 29, "Methods"),
        ("Second item", 31, "Methods"),
        ("The last words.", 43, "Appendix"),
    ]
    assert set(draft.cites) == {"a", "t", "unseen", "reference-1"}


@pytest.mark.parametrize(
    ("source", "title"),
    [
        ("# Topics\n\n## One\n\nText here.", "Topics"),
        ("# One\n\nText here.\n\n# Two", ""),
        ("## One\n\nText.", ""),
    ],
)
def test_a_lone_top_heading_is_the_title(source, title):
    assert markdown(source).title == title


def test_broken_settings_cost_only_themselves():
    draft = markdown("---\ntitle: a: b: [\n---\n\nStill read here.")
    assert [sentence.text for sentence in draft.sentences] == ["Still read here."]
    assert "not valid YAML" in draft.warnings[0]


def test_a_real_quarto_document(shared):
    draft = read_draft(shared / "files/markdown/dce/DCE_guidance.qmd")
    entries = draft.bibliographies[0].read_text(encoding="utf-8")
    assert sum(f"{{{key}," in entries for key in draft.cites) == 26
    assert not [key for key in draft.cites if key.startswith("fig-")]


@pytest.mark.parametrize(
    "middle", ["$$\nloss = a + b\n\nrisk = c + d\n$$\n\nWords stay.", "$$\n\nWords stay.\n\n$$\nx\n$$"]
)
def test_a_formula_may_hold_a_blank_line_but_no_sentence(middle):
    draft = parse_draft(f"Topics mix.\n\n{middle}\n\nThey agree.", "a.md")
    assert [sentence.text for sentence in draft.sentences] == ["Topics mix.", "Words stay.", "They agree."]
