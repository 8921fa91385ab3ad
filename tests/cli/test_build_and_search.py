import json
import subprocess
import sys

import pytest

from topicite import Library, example


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    path = tmp_path_factory.mktemp("built") / "example.library"
    Library.build(example.SOURCES).save(path)
    return path


def test_build_saves_a_library_and_speaks_on_standard_error(run, tmp_path):
    result = run("build", example.SOURCES[0], "-o", tmp_path / "new" / "library")
    assert (result.stdout, "Read 80 records" in result.stderr) == ("", True)
    assert len(Library.load(tmp_path / "new" / "library").works) == 80


def test_build_does_not_overwrite_its_source(run, tmp_path):
    (tmp_path / "refs.bib").write_text("@book{a, title={Zebras}}")
    run("build", tmp_path / "refs.bib", "-o", tmp_path / "refs.bib", code=1)
    assert (tmp_path / "refs.bib").read_text() == "@book{a, title={Zebras}}"


def test_search_in_each_format(run, library):
    search = "search", "--library", library, "--top", 2, "contrastive", "divergence"
    assert "1. Training Products of Experts" in run(*search).stdout
    assert run(*search, "--format", "trec").stdout.split()[:4] == ["1", "Q0", "hinton2002training", "1"]
    results = json.loads(run(*search, "--format", "jsonl").stdout)["results"]
    assert results[0]["id"] == "hinton2002training"
    assert results[0]["score"] > results[1]["score"]


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("utf-8-sig", "\r")])
def test_batch_search_answers_every_line_in_order(run, library, tmp_path, encoding, line_end):
    lines = [
        json.dumps(
            {"id": "a", "kind": "sentence", "text": "dropout against overfitting", "title": "Networks"}
        ),
        "",
        json.dumps({"ID": 7, "Kind": "Paper", "Text": "zzz"}),
        "reciprocal rank fusion",
    ]
    (tmp_path / "queries").write_bytes(line_end.join(lines).encode(encoding))
    printed = run(
        "search", "--library", library, "--queries", tmp_path / "queries", "--format", "jsonl", "--top", 1
    )
    answers = [
        (answer["id"], [hit["id"] for hit in answer["results"]])
        for answer in map(json.loads, printed.stdout.splitlines())
    ]
    assert answers == [("a", ["srivastava2014dropout"]), (7, []), ("4", ["cormack2009reciprocal"])]


@pytest.mark.parametrize(
    "text",
    [
        '[{"id": "a", "text": "dropout against overfitting"}, "reciprocal rank fusion"]',
        '```json\n[\n  {\n    "id": "a", "text": "dropout against overfitting"\n  },\n'
        '  {"text": "reciprocal rank fusion"}\n]\n```\n',
        '{"id": "a", "text": "dropout against overfitting"},\n{"text": "reciprocal rank fusion"},\n```\n',
    ],
)
def test_queries_may_be_a_list_or_be_pasted_from_one(run, library, tmp_path, text):
    (tmp_path / "queries").write_text(text)
    printed = run("search", "--library", library, "--queries", tmp_path / "queries", "--format", "jsonl")
    answers = [
        (answer["id"], answer["results"][0]["id"]) for answer in map(json.loads, printed.stdout.splitlines())
    ]
    assert answers == [("a", "srivastava2014dropout"), ("2", "cormack2009reciprocal")]


@pytest.mark.parametrize("line", ['{"id": 1', '{"text": 3}', '{"text": "a", "kind": "book"}', '{"id": 1}'])
def test_a_bad_query_is_named_by_its_line(run, library, tmp_path, line):
    (tmp_path / "queries").write_text(f"fine\n{line}\n")
    assert (
        "queries:2:" in run("search", "--library", library, "--queries", tmp_path / "queries", code=1).stderr
    )


def test_wrong_calls_exit_2_and_damage_exits_1(run, library, tmp_path):
    run("search", "--library", library, code=2)
    run("search", "words", code=2)
    (tmp_path / "cut").write_bytes(library.read_bytes()[:9000])
    assert "damaged" in run("search", "--library", tmp_path / "cut", "words", code=1).stderr


def test_a_model_trained_on_first_use_is_kept(run, library, monkeypatch):
    first = run("search", "--library", library, "--model", "lm", "gibbs").stdout
    monkeypatch.delattr("topicite.recommend.models.LanguageModel.learn")
    assert run("search", "--library", library, "--model", "lm", "gibbs").stdout == first


def test_help_imports_nothing_heavy():
    script = "import sys; from topicite.cli import topicite;"
    script += "topicite(['--help'], standalone_mode=False); print(*sys.modules)"
    imported = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"numpy", "scipy", "numba", "fastapi", "rich"} & set(imported)
