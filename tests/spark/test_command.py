"""`topicite topics fit --spark`, and how it reads and counts texts."""

import gzip
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import numpy as np
import pyarrow as pa
import pytest
from pyarrow import parquet

from topicite.corpus.collection import Collection
from topicite.corpus.counting import Counting
from topicite.corpus.reading import Reading
from topicite.errors import InputError
from topicite.spark import count_words
from topicite.spark.sources import read_texts
from topicite.topics.topic_model import TopicModel

TEXTS = [
    "Sampling topics; the sampled topic.",
    "Müller samples 主题模型",
    "",
    "[12] Topics, graphs and graphs",
]


@pytest.fixture
def on_shared_cluster(spark, monkeypatch):
    @contextmanager
    def session(_, settings):
        spark.sparkContext.setCheckpointDir(settings["spark.checkpoint.dir"])
        yield spark

    monkeypatch.setattr("topicite.spark.session.session", session)


def texts_in(spark, *sources, **reading):
    rows = read_texts(spark, list(map(str, sources)), Reading(**reading)).dataset.collect()
    return sorted(text.strip() for (text,) in rows)


def test_words_are_counted_as_in_a_local_fit(spark):
    texts = [*TEXTS, "sampled graphs of Müller", "sampled 主题 zebras"]
    counting = Counting(min_documents=2, stop_words=["graph"])
    frame = spark.createDataFrame(list(enumerate([*texts, None])), "id int, text string")
    vocabulary, vectors = count_words(frame, "text", counting)
    expected, counts = counting.learn(Collection.of([*texts, ""]))
    assert vocabulary == expected
    assert vocabulary.words == ["müller", "sampled", "topics", "主题"]
    assert (np.array([row.features.toArray() for row in sorted(vectors.collect())]) == counts.toarray()).all()


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("'of the' as text", "No word is left"),
        ("1 as text", "No column of texts"),
        ("'graphs' as text, 1 as features", "already exists"),
    ],
)
def test_what_cannot_be_counted_is_refused(spark, query, message):
    with pytest.raises(InputError, match=message):
        count_words(spark.sql(f"select {query}"))


def test_every_format_gives_the_same_texts(spark, tmp_path):
    (tmp_path / "lines.txt").write_text("\r\n".join(TEXTS), "utf-8-sig")
    cells = [TEXTS[0], TEXTS[1].split(), float("nan"), TEXTS[3]]
    records = "\n\n".join(json.dumps({"ID": 1, "Title": None, "Body": cell}) for cell in cells)
    (tmp_path / "records.txt.gz").write_bytes(gzip.compress(records.encode()))
    (tmp_path / "table").mkdir()
    parquet.write_table(pa.table({"id": range(4), "my.words": TEXTS}), tmp_path / "table" / "part-0.parquet")
    (tmp_path / "files").mkdir()
    for number, text in enumerate(filter(None, TEXTS)):
        (tmp_path / "files" / f"{number}.txt").write_text(f"{text}\n", "utf-8")
    assert texts_in(spark, tmp_path / "lines.txt") == sorted(TEXTS)
    assert texts_in(spark, tmp_path / "records.txt.gz") == sorted(TEXTS)
    assert texts_in(spark, tmp_path / "table", text_columns=["My Words"]) == sorted(TEXTS)
    assert texts_in(spark, tmp_path / "files") == sorted(filter(None, TEXTS))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "Müller".encode("cp1252"), "a.txt.*not UTF-8"),
        ("a.jsonl", b'{"text": "whole"}\n{"text": "cut', "a.jsonl.*cut.*not a JSON object"),
        ("a.jsonl", b'{"first": "x", "second": "y"}', "--column with one of: first, second"),
        ("a.jsonl", b'{"text": {"rendered": "x"}}', "nested data"),
        ("a.jsonl", b'{"text": ["New_York", "the"]}', "are lists"),
        ("a.jsonl", b'{"title": "x", "abstract_inverted_index": {"y": [0]}}', "not bibliography"),
        ("a.jsonl", b'{"text": "one"}{"text": "two"}', "not a JSON object"),
        ("a.csv", b"text\nwords", "not csv"),
        ("a.pdf", b"%PDF", r"not \.pdf"),
        ("missing.txt", None, "no such file"),
    ],
)
def test_what_spark_would_misread_is_refused(spark, tmp_path, name, content, message):
    if content:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        texts_in(spark, tmp_path / name)


@pytest.mark.parametrize(("name", "message"), [("a.txt", "a.txt.*a bibliography"), ("a.html", r"not \.html")])
def test_files_that_are_not_all_prose_are_refused(spark, tmp_path, name, message):
    (tmp_path / name).write_text("TY  - JOUR\nTI  - Graphs\nER  - \n")
    with pytest.raises(InputError, match=message):
        texts_in(spark, tmp_path, input_format="files")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--spark", "local", "--chains", 2], "--chains does not apply to --spark"),
        (["--spark", "local", "--sampler", "standard"], "partially-collapsed"),
        (["--shards", 2], "Add --spark MASTER"),
    ],
)
def test_a_wrong_call_is_refused_before_spark_starts(run, tmp_path, arguments, message):
    assert message in run("topics", "fit", "a.txt", "-o", tmp_path / "m", *arguments, code=2).stderr


def test_the_missing_extra_is_named(run, tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "topicite.spark")
    monkeypatch.setitem(sys.modules, "pyspark", None)
    assert (
        '"spark" extra' in run("topics", "fit", "a", "-o", tmp_path / "m", "--spark", "local", code=1).stderr
    )


@pytest.mark.skipif(os.name != "posix", reason="kills a process group")
def test_a_killed_driver_resumes_on_another_cluster(on_shared_cluster, run, truth, tmp_path, monkeypatch):
    """The first driver has one executor, and the second has two."""
    source, resumed, unbroken = tmp_path / "texts.txt", tmp_path / "resumed", tmp_path / "unbroken"
    source.write_text("\n".join(truth.texts()))
    fit = ["topics", "fit", source, "-k", 4, "--sweeps", 45, "--merge-every", 3, "--shards", 2]
    fit += ["--spark", "local-cluster[1,1,1024]", "-o"]
    command = [sys.executable, "-c", "from topicite.cli import main; main()", *map(str, [*fit, resumed])]
    with subprocess.Popen(command, start_new_session=True, stderr=subprocess.DEVNULL) as driver:
        try:
            while driver.poll() is None and not any(tmp_path.glob("resumed.checkpoints/topicite-*/30")):
                time.sleep(0.02)
        finally:
            os.killpg(driver.pid, signal.SIGKILL)
    assert not resumed.exists()

    monkeypatch.setattr("topicite.cli.console._SECONDS_BEFORE_LOGGING", 0)
    assert "Resuming on Spark after 30 sweeps" in run(*fit, resumed).stderr
    assert "After 45 sweeps" in run(*fit, unbroken).stdout
    assert resumed.read_bytes() == unbroken.read_bytes()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["resumed", "texts.txt", "unbroken"]
    assert TopicModel.load(resumed).infer(truth.texts()[:2]).known_words.all()
    assert "exclusivity" in run("topics", "show", resumed).stdout.lower()
    assert json.loads(run("topics", "show", resumed, "--format", "json").stdout)["tokens"] > 0
    assert "<svg" in run("topics", "export", resumed, "--format", "trace").stdout
