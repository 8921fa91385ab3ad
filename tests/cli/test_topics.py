import csv
import gzip
import io
import json
from collections import Counter
from contextlib import nullcontext
from xml.etree import ElementTree

import numpy as np
import pytest

from topicite import progress
from topicite.reports.topics.atlas import model_atlas
from topicite.topics.simulate import simulate_lda
from topicite.topics.topic_model import TopicModel

HOSTILE = '=HYPERLINK("x") \x1b[2J'


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    path = tmp_path_factory.mktemp("topics") / "texts.jsonl"
    drawn = simulate_lda(120, 60, 3, mean_length=50, topic_word_prior=0.1).texts()
    records = [{"id": f"{HOSTILE}{row}", "text": text} for row, text in enumerate(["", *drawn])]
    path.write_text("\n".join(map(json.dumps, records)))
    return path


@pytest.fixture(scope="module")
def saved(texts):
    TopicModel.fit(texts, 3, max_iter=40).save(texts.with_name("model.topics"))
    return texts.with_name("model.topics")


def rows_of(result):
    return list(csv.DictReader(io.StringIO(result.stdout)))


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.jsonl.gz"])
def test_a_fit_finds_the_top_words_that_were_simulated(run, tmp_path, name):
    corpus, truth, model = tmp_path / name, tmp_path / "truth.json", tmp_path / "a.topics"
    run("topics", "simulate", "-k", 3, "--documents", 100, "--words", 300, "-o", corpus, "--truth", truth)
    assert "in 100 documents" in run("topics", "fit", corpus, "-k", 3, "-o", model).stdout
    shown = json.loads(run("topics", "show", model, "--format", "json", "--relevance", 1).stdout)
    true = json.loads(truth.read_text())
    assert {topic["words"][0]["word"] for topic in shown["topics"]} == {
        true["words"][np.argmax(weights)] for weights in true["topic_word"]
    }


def test_priors_given_by_hand_stay_fixed_unless_told(run, texts, tmp_path):
    def alpha(*options):
        run("topics", "fit", texts, "-k", 2, "--sweeps", 80, "--alpha", 3, "-o", tmp_path / "m", *options)
        return TopicModel.load(tmp_path / "m").estimator.doc_topic_prior_.tolist()

    assert alpha() == [3, 3]
    assert max(alpha("--learn-priors", "minka")) < 3


def test_several_chains_are_compared(run, texts, tmp_path):
    assert "R-hat" in run("topics", "fit", texts, "--chains", 2, "--sweeps", 200, "-o", tmp_path / "m").stdout
    assert "stability" in rows_of(run("topics", "show", tmp_path / "m", "--format", "csv"))[0]


@pytest.mark.parametrize("start", ["TEXTS -k 3", "--resume SHORT"])
def test_an_interrupted_fit_resumes_to_the_same_model(run, texts, saved, tmp_path, monkeypatch, start):
    sweeps = iter(range(1000))

    def interrupt(amount):
        if next(sweeps) == 0:
            raise KeyboardInterrupt

    output, short = tmp_path / "m", tmp_path / "short"
    TopicModel.fit(texts, 3, max_iter=5).save(short)
    words = [{"TEXTS": texts, "SHORT": short}.get(word, word) for word in start.split()]
    output.write_bytes(saved.read_bytes())
    with monkeypatch.context() as patch:
        patch.setattr(progress, "step", lambda label, total=None: nullcontext(interrupt))
        stopped = run("topics", "fit", *words, "--sweeps", 40, "-o", output, code=1)
    assert f"--resume {output}.checkpoint" in stopped.stderr
    assert output.read_bytes() == saved.read_bytes()
    run("topics", "fit", "--resume", f"{output}.checkpoint", "-o", tmp_path / "resumed")
    assert TopicModel.load(tmp_path / "resumed").topics() == TopicModel.load(saved).topics()


def test_users_text_cannot_steer_a_terminal_or_a_spreadsheet(run, saved, texts):
    for arguments in (["show", saved], ["infer", saved, texts]):
        shown = run("topics", *arguments).stdout
        assert "HYPERLINK" in shown
        assert "\x1b" not in shown
    assert all(row["document"].startswith("'=") for row in rows_of(run("topics", "export", saved)))
    assert rows_of(run("topics", "show", saved, "--format", "csv"))[0]["documents"].startswith("'=")


def test_a_document_of_unseen_words_is_reported_as_such(run, saved):
    infer = ["topics", "infer", saved, "--text", "zebra", "--text", TopicModel.load(saved).words[0]]
    result = run(*infer)
    assert result.stdout.splitlines()[0] == "text 1  no known words"
    assert "nothing of 1 of these 2" in result.stderr
    unseen, known = map(json.loads, run(*infer, "--format", "jsonl").stdout.splitlines())
    assert (unseen["shares"], sum(known["shares"])) == (None, pytest.approx(1))
    assert [bool(row["topic_2"]) for row in rows_of(run(*infer, "--format", "csv"))] == [False, True]


def test_the_name_of_the_output_chooses_the_format(run, saved, texts, tmp_path):
    for arguments, suffix in (["show", saved], "html"), (["infer", saved, texts], "csv"):
        output = tmp_path / f"out.{suffix}"
        run("topics", *arguments, "-o", output)
        assert output.read_text("utf-8") == run("topics", *arguments, "--format", suffix).stdout


def test_perplexity_beats_guessing(run, saved, texts):
    assert 1 < float(run("topics", "infer", saved, texts, "--perplexity").stdout) < 20


def test_choose_finds_the_simulated_count(run, texts, tmp_path):
    choose = ["topics", "choose", texts, "-k", "6, 1,3,2", "--sweeps", 100, "--held-out", 0.3]
    assert "Suggested: 3 topics" in run(*choose, "--plot", tmp_path / "plot.svg").stdout
    assert len(ElementTree.parse(tmp_path / "plot.svg").findall(".//{*}circle")) == 3 * 4
    assert json.loads(run(*choose, "--format", "json").stdout)["suggested"] == 3


def test_the_mallet_state_adds_up_to_the_model(run, saved, tmp_path):
    run("topics", "export", saved, "--format", "mallet-state", "-o", tmp_path / "state.gz")
    header, alpha, _, *lines = gzip.decompress((tmp_path / "state.gz").read_bytes()).decode().splitlines()
    assert (header, len(alpha.split())) == ("#doc source pos typeindex type topic", 2 + 3)
    model, tokens = TopicModel.load(saved), [line.split(" ") for line in lines]
    counts = model.estimator.components_ - model.estimator.topic_word_prior_
    for (word, topic), count in Counter((word, topic) for *_, word, topic in tokens).items():
        assert counts[int(topic), model.words.index(word)] == pytest.approx(count)
    assert np.bincount([int(token[0]) for token in tokens]).tolist() == model.mixtures.known_words.tolist()


def test_the_other_exports_hold_the_model(run, saved):
    def export(name):
        return run("topics", "export", saved, "--format", name)

    model = TopicModel.load(saved)
    lines = [line.split("\t") for line in export("mallet-doc-topics").stdout.splitlines()]
    assert np.array([line[2:] for line in lines], float) == pytest.approx(model.mixtures.shares)
    weights = [float(row["topic_1"]) for row in rows_of(export("topic-words"))]
    assert weights == pytest.approx(model.topic_word[1], rel=1e-5)
    arguments = json.loads(export("pyldavis").stdout)
    assert np.shape(arguments["topic_term_dists"]) == (3, len(arguments["vocab"]))
    assert sum(arguments["doc_lengths"]) == sum(arguments["term_frequency"])
    points = ElementTree.fromstring(export("trace").stdout).find(".//{*}polyline").get("points")
    assert len(points.split()) == len(model.estimator.trace_.sweeps)


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("fit -o new", 2, "SOURCE"),
        ("fit TEXTS -o TEXTS", 1, "not saved by topicite"),
        ("fit TEXTS -o new --alpha nan", 1, "nan"),
        ("fit missing.txt -o new", 1, "missing.txt"),
        ("fit --resume MODEL -k 4 -o new", 2, "Leave out --topics"),
        ("fit --resume MODEL --sweeps 10 -o new", 2, "--sweeps 50"),
        ("export MODEL -o bars.svg", 2, "would hold CSV"),
        ("show TEXTS", 1, "not saved by topicite"),
        ("show MODEL --topic 3", 2, "0 to 2"),
        ("export MODEL -o MODEL", 1, "also an input"),
        ("infer MODEL TEXTS -o TEXTS", 1, "also an input"),
        ("infer MODEL", 2, "--text"),
        ("choose TEXTS -k 2,many", 2, "many"),
        ("choose TEXTS --plot a.png", 2, "a.svg"),
    ],
)
def test_wrong_calls_change_nothing(run, texts, saved, tmp_path, monkeypatch, arguments, code, message):
    monkeypatch.chdir(tmp_path)
    before = texts.read_bytes(), saved.read_bytes()
    words = [{"TEXTS": texts, "MODEL": saved}.get(word, word) for word in arguments.split()]
    assert message in run("topics", *words, code=code).stderr
    assert (texts.read_bytes(), saved.read_bytes()) == before
    assert not list(tmp_path.iterdir())


def test_errors_name_options_not_parameters(run, texts, tmp_path):
    for command in (["fit", texts, "-o", tmp_path / "m"], ["choose", texts]):
        error = run("topics", *command, "--burn-in", 90, "--sweeps", 50, code=1).stderr
        assert "--burn-in 90 and --sweeps 50 with --thin 10. Raise --sweeps," in error
    assert "--length is inf" in run("topics", "simulate", "--length", "inf", code=1).stderr


def test_an_option_that_would_do_nothing_is_refused(run, saved):
    for option in ("--topic", "--words", "--documents", "--relevance"):
        assert (
            f"Leave out {option}."
            in run("topics", "show", saved, "--format", "html", option, 1, code=2).stderr
        )
    assert "Leave out --top." in run("topics", "infer", saved, "--text", "a", "--top", 1, code=2).stderr


def test_the_page_and_the_command_agree_on_top_documents(run, saved):
    shown = json.loads(run("topics", "show", saved, "--format", "json", "--documents", 8).stdout)["topics"]
    page = model_atlas(TopicModel.load(saved), "").topics
    assert [[work["id"] for work in topic.works] for topic in page] == [
        [document["id"] for document in topic["documents"]] for topic in shown
    ]
