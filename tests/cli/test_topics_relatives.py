import csv
import io
import json
from xml.etree import ElementTree

import numpy as np
import pytest

from topicite.example import SOURCES
from topicite.recommend.library import Library
from topicite.topics.catalog import MODELS
from topicite.topics.topic_model import TopicModel

TAGGED = """id;Title;Keywords;Rating
a;cats chase mice;"Pets; hunting";4,5
b;cats purr and cats sleep;pets;5
c;stocks and bonds fell;money;1
d;bonds beat stocks;MONEY;N/A
e;stocks rose;money;2
f;cats sleep;;4
"""


def rows_of(result):
    return list(csv.DictReader(io.StringIO(result.stdout)))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tagged.csv").write_text(TAGGED)
    return tmp_path


@pytest.mark.parametrize("model", MODELS)
def test_every_command_works_for_every_model(run, folder, model):
    run("topics", "simulate", "--model", model, "-k", 3, "--documents", 40, "-o", "data", "--truth", "truth")
    assert len(json.loads((folder / "truth").read_text())["doc_topic"]) == 40
    fit = ["topics", "fit", "data", "--model", model, *([] if model in ("hdp", "labeled") else ["-k", 3])]
    assert "After only 5 sweeps" in run(*fit, "--sweeps", 5, "-o", "short").stdout
    run(*fit, "--sweeps", 30, "-o", "whole")
    run("topics", "fit", "--resume", "short", "--sweeps", 30, "-o", "resumed")
    for form in ("text", "json", "csv"):
        shown = {run("topics", "show", name, "--format", form).stdout for name in ("whole", "resumed")}
        assert len(shown) == 1
    assert "<html" in run("topics", "show", "whole", "--format", "html").stdout
    for form in ("text", "jsonl"):
        assert len(run("topics", "infer", "whole", "data", "--format", form).stdout.splitlines()) == 40
    assert len(rows_of(run("topics", "infer", "whole", "data", "--format", "csv", "--shares"))) == 40
    assert float(run("topics", "infer", "whole", "data", "--perplexity").stdout) > 1
    assert len(rows_of(run("topics", "export", "whole"))) == 40
    assert (
        ElementTree.fromstring(run("topics", "export", "whole", "--format", "bars").stdout).find("{*}polygon")
        is not None
    )


def test_tags_are_suggested_with_their_words(run, folder):
    run("topics", "fit", "tagged.csv", "--model", "labeled", "-o", "m")
    assert TopicModel.load("m").names() == ["money", "Pets", "hunting"]
    first, *_ = rows_of(run("topics", "export", "m", "--format", "tags"))
    assert (first["document"], first["tag"], first["words"]) == ("f", "Pets", "cats; sleep")
    lines = run("topics", "infer", "m", "--text", "bonds", "--text", "zebra", "--top", 1).stdout.splitlines()
    assert [line.split("% ")[-1] for line in lines] == ["money (bonds)", "text 2  no known words"]


def test_a_rating_is_predicted_from_a_sheet(run, folder):
    fitted = run("topics", "fit", "tagged.csv", "--model", "slda", "-k", 2, "--alpha", 0.1, "-o", "m")
    assert "1 of the documents have no response" in fitted.stderr
    texts = ["--text", "cats sleep", "--text", "stocks bonds", "--text", "zebra"]
    cats, stocks, zebra = rows_of(run("topics", "infer", "m", *texts, "--format", "csv"))
    assert (float(stocks["prediction"]) < 3 < float(cats["prediction"]), zebra["prediction"]) == (True, "")


def test_ratings_in_full_width_digits_are_numbers(run, folder):
    (folder / "wide.csv").write_text(TAGGED.replace("4,5", "４．５").replace(";1", ";１"), encoding="utf-8")
    shown = []
    for name in ("tagged.csv", "wide.csv"):
        run("topics", "fit", name, "--model", "slda", "-k", 2, "--sweeps", 20, "-o", f"{name}.model")
        shown.append(run("topics", "infer", f"{name}.model", "--text", "cats").stdout)
    assert shown[0] == shown[1]


def test_communities_have_words_and_take_in_new_papers(run, folder):
    works = [
        {"id": f"{field}{i}", "title": f"On {field}", "references": [f"{field}{j}" for j in range(i)]}
        for field in ("cats", "stocks")
        for i in range(6)
    ]
    new = [{"id": "new", "references": ["cats1", "cats2", "elsewhere"]}, {"id": "alone", "title": "On cats"}]
    for name, records in (("papers.jsonl", works), ("new.jsonl", new)):
        (folder / name).write_text("\n".join(map(json.dumps, records)))
    run("topics", "fit", "papers.jsonl", "--model", "mmsb", "-k", 2, "-o", "m")
    topics = TopicModel.load("m").topics(n_words=1)
    assert sorted(word for topic in topics for word in topic.words) == ["cats", "stocks"]
    placed, alone = run("topics", "infer", "m", "new.jsonl").stdout.splitlines()
    assert placed.split("(")[1].startswith("cats")
    assert alone.endswith("no known links")


def test_a_self_link_is_left_out_and_told_of(run, folder):
    (folder / "links.txt").write_text("a b\nb c\nc c")
    result = run("topics", "fit", "links.txt", "--model", "mmsb", "--sweeps", 10, "-o", "m")
    assert "1 link(s) from a node to itself" in result.stderr
    assert "from 2 links among 3 nodes" in result.stdout


def test_choose_finds_the_number_of_populations(run, folder):
    run("topics", "simulate", "--model", "structure", "-k", 3, "--documents", 90, "-o", "a.str")
    choose = ["topics", "choose", "a.str", "--model", "structure", "-k", "1,2,3,4", "--sweeps", 100]
    assert json.loads(run(*choose, "--held-out", 0.3, "--format", "json").stdout)["suggested"] == 3


def test_a_given_allele_prior_does_not_stop_alpha_from_being_sampled(run, folder):
    run("topics", "simulate", "--model", "structure", "--documents", 30, "-o", "a.str")
    run("topics", "fit", "a.str", "--model", "structure", "--eta", 0.5, "--sweeps", 40, "-o", "m")
    assert TopicModel.load("m").estimator.doc_topic_prior_[0] != 1


def test_ancestry_is_tabled_and_drawn_by_sample(run, folder):
    run("topics", "simulate", "--model", "structure", "--documents", 30, "--no-admixture", "-o", "a.str")
    lines = [line.split() for line in (folder / "a.str").read_text().splitlines()[1:]]
    (folder / "a.str").write_text("\n".join(" ".join([a, f"<b>{b}", *rest]) for a, b, *rest in lines))
    table = run("topics", "fit", "a.str", "--model", "structure", "--no-admixture", "-o", "m").stdout
    assert all("100.0%" in line for line in table.splitlines()[-2:])
    plot = ElementTree.fromstring(run("topics", "export", "m", "--format", "bars").stdout)
    assert {"<b>1", "<b>2"} <= {text.text for text in plot.iterfind(".//{*}text")}
    # Alone, an individual whose first locus is homozygous would not show where its loci begin.
    (folder / "one.str").write_text("\n".join([" ".join(lines[0])] * 2))
    (one,) = rows_of(run("topics", "infer", "m", "one.str", "--format", "csv"))
    assert int(one["top_topic"]) == np.argmax(TopicModel.load("m").mixtures.shares[0])
    assert int(one["known_words"]) == 2 * sum(allele != "-9" for allele in lines[0][2:])


def test_a_library_shows_its_topics_and_is_a_source(run, folder):
    library = Library.build(SOURCES)
    library.save("library")
    for model, count in (("lda", len(library.topics)), ("rbm-cs", len(library.rbm_cs.top_words(1)))):
        show = ["topics", "show", "library", "--model", model]
        topics = json.loads(run(*show, "--format", "json").stdout)["topics"]
        assert len(topics) == len(rows_of(run(*show, "--format", "csv"))) == count
        assert all(library.work(work["id"]).citable for topic in topics for work in topic["works"])
        text = run(*show, "--topic", 1).stdout
        assert topics[1]["works"][0]["id"] in text
        assert topics[1]["words"][0] in text
    assert "<html" in run("topics", "show", "library", "--format", "html").stdout
    assert "3 blocks" in run("topics", "fit", "library", "--model", "mmsb", "-k", 3, "-o", "m").stdout


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("fit tagged.csv --model hdp -k 3 -o m", 2, "--topics does not apply"),
        ("fit tagged.csv --target keywords -o m", 2, "--target does not apply"),
        ("fit tagged.csv --no-admixture -o m", 2, "--no-admixture does not apply"),
        ("fit tagged.csv --model labeled --target topic -o m", 1, "id, keywords, rating"),
        ("fit tagged.csv --model slda --target id -o m", 1, "'a' is not a number"),
        ("fit tagged.csv --model structure -o m", 1, "tagged.csv"),
    ],
)
def test_wrong_calls_name_their_cause(run, folder, arguments, code, message):
    assert message in run("topics", *arguments.split(), code=code).stderr
    assert not (folder / "m").exists()


@pytest.mark.parametrize(("base", "unit"), [(2000, 1), (1_700_000_000, 1), (0, 1e-5)])
def test_responses_are_printed_with_the_digits_that_differ(run, folder, base, unit):
    rows = [f"{text},{base + unit * n}" for n, text in enumerate(["cats purr"] * 4 + ["bonds fell"] * 4)]
    (folder / "a.csv").write_text("\n".join(["text,response", *rows]))
    fitted = run("topics", "fit", "a.csv", "--model", "slda", "-k", 2, "--sweeps", 20, "-o", "m").stdout
    model, infer = TopicModel.load("m"), ["topics", "infer", "m", "--text", "cats"]
    printed = [
        fitted.splitlines()[-1].split()[2],
        run("topics", "show", "m").stdout.split("coefficient ")[-1].split(",")[0],
        run(*infer).stdout.split()[-1],
        rows_of(run(*infer, "--format", "csv"))[0]["prediction"],
    ]
    exact = [model.estimator.coef_[1]] * 2 + [model.predict(["cats"])[0].prediction] * 2
    assert list(map(float, printed)) == pytest.approx(exact, abs=unit / 100, rel=0)


def test_allele_frequencies_are_exported_and_other_loci_refused(run, folder):
    run("topics", "simulate", "--model", "structure", "--documents", 10, "--loci", 4, "-o", "a.str")
    run("topics", "fit", "a.str", "--model", "structure", "--sweeps", 5, "-o", "m")
    rows = rows_of(run("topics", "export", "m", "--format", "topic-words"))
    first = [float(row["topic_0"]) for row in rows if row["word"].startswith("locus1:")]
    assert sum(first) == pytest.approx(1, abs=1e-5)
    (folder / "b.str").write_text((folder / "a.str").read_text().replace("locus", "marker"))
    assert "are named marker1" in run("topics", "infer", "m", "b.str", code=1).stderr
