from topicite import Library
from topicite.evaluation import runs, tasks


def test_best_beats_text_search_and_is_calibrated_on_python_proposals(shared):
    library, papers = tasks.hide_latest(Library.build(shared / "corpora" / "peps.jsonl.gz"), 0.2)
    evaluation = runs.evaluate(library, papers, ["best", "bm25"])
    for task, measure in [(runs.WORKS, "MAP"), (runs.SENTENCES, "MRR")]:
        table = evaluation.table(task)
        assert table["best"][measure].mean > 1.2 * table["bm25"][measure].mean
    assert evaluation.calibration_error < 0.06
