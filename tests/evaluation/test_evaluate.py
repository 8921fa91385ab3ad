import json
from dataclasses import replace

import numpy as np
import pytest
import pytrec_eval

from tests.recommend.libraries import simulated_works
from topicite import Library, example
from topicite.drafts import read_draft
from topicite.evaluation import runs, tasks
from topicite.evaluation.metrics import MEASURES
from topicite.recommend import MODELS
from topicite.sources.papers import write_papers


def test_random_links_are_found_no_better_than_by_chance():
    library, papers = tasks.hide_latest(Library.from_works(simulated_works(400, random_links=True)), 0.2)
    evaluation = runs.evaluate(library, papers, ["best", "rbm-cs"])
    for task in (runs.WORKS, runs.SENTENCES):
        for model, row in evaluation.table(task).items():
            links = sum(len(answer.right) for answer in evaluation.answers[task][model])
            chance = 10 / len(library.works)
            assert row["R@10"].mean == pytest.approx(chance, abs=3 * (chance / links) ** 0.5)


def test_real_links_are_found_far_better_than_by_text_search():
    library, papers = tasks.hide_latest(Library.from_works(simulated_works(300)), 0.1)
    evaluation = runs.evaluate(library, papers, ["best", "bm25"])
    table = evaluation.table(runs.SENTENCES)
    assert table["best"]["MRR"].low > 3 * table["bm25"]["MRR"].high
    assert evaluation.calibration_error < 0.15
    assert not {paper.id for paper in papers} & {work.id for work in library.works}


def test_every_model_and_measure_is_reported_and_trec_eval_agrees(run, tmp_path):
    write_papers(
        [replace(work, id=work.id.replace("w119", "w 119")) for work in simulated_works(120)],
        tmp_path / "papers.jsonl",
    )
    printed = run(
        "evaluate", "--library", tmp_path / "papers.jsonl", "--format", "json", "--trec", tmp_path / "trec"
    )
    tables = json.loads(printed.stdout)["tasks"]
    assert list(tables["works"]) == list(MODELS)
    assert set(tables["placed"]) == {*MODELS, "best+kl"}
    for task, table in tables.items():
        qrels = pytrec_eval.parse_qrel((tmp_path / "trec" / f"{task}.qrels").read_text().splitlines())
        for model, row in table.items():
            ranked = pytrec_eval.parse_run(
                (tmp_path / "trec" / f"{task}.{model}.run").read_text().splitlines()
            )
            scores = pytrec_eval.RelevanceEvaluator(qrels, {"map"}).evaluate(ranked).values()
            assert list(row) == list(MEASURES)
            assert row["MAP"]["mean"] == pytest.approx(np.mean([score["map"] for score in scores]))


def test_a_drafts_own_citations_come_back(run):
    printed = run("evaluate", "--draft", example.DRAFT, "--model", "best").stdout
    assert "2 of 2 hidden citations came back" in printed


def test_a_draft_that_is_also_a_source_does_not_give_itself_away():
    note = read_draft(next((example.FOLDER / "notes").glob("*.md")))
    library, (paper,) = tasks.hide_own(Library.build(example.SOURCES), note)
    known = {context.text for work in library.works for context in work.contexts}
    assert known
    assert not known & {context.text for context in paper.sentences}


def test_a_library_without_links_says_what_to_do(run):
    assert "--draft" in run("evaluate", "--library", example.SOURCES[0], code=1).stderr
