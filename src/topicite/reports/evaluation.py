"""An evaluation as tables, as JSON and as TREC files."""

from typing import Any

from topicite.evaluation import trec
from topicite.evaluation.metrics import MEASURES
from topicite.evaluation.runs import DEPTH, PLACED, SENTENCES, WORKS, Evaluation
from topicite.prose import counted

_HEADINGS = {
    WORKS: ("Works for a whole paper", "MAP"),
    PLACED: ("Works at the right sentence", "MAP"),
    SENTENCES: ("Works for one sentence", "MRR"),
}


def as_text(evaluation: Evaluation) -> str:
    lines = [
        f"Hid the citations of {counted(evaluation.papers, 'paper')}; {evaluation.works:,} works to rank."
    ]
    for task, by_model in evaluation.answers.items():
        (heading, headline), answers = _HEADINGS[task], next(iter(by_model.values()))
        lines += [
            "",
            f"{heading} ({len(answers):,} {'query' if len(answers) == 1 else 'queries'}, lists of {DEPTH})",
        ]
        lines.append(
            f"{'':12}"
            + "".join(f"{name:>{_width(name)}}" for name in MEASURES)
            + f"  {headline} at 95%" * (len(answers) > 1)
        )
        for model, row in evaluation.table(task).items():
            interval = f"  {row[headline].low:.3f}–{row[headline].high:.3f}" * (len(answers) > 1)
            lines.append(
                f"{model:12}" + "".join(f"{row[name].mean:{_width(name)}.3f}" for name in MEASURES) + interval
            )
    if sentences := evaluation.answers.get(SENTENCES, {}).get("best"):
        hidden = sum(len(answer.right) for answer in sentences)
        back = sum(len(answer.right.intersection(answer.ranking[:10])) for answer in sentences)
        lines += [
            "",
            f"{back:,} of {counted(hidden, 'hidden citation')} came back in their sentence's top 10.",
        ]
    if evaluation.calibration_error is not None:
        lines.append(
            f"Expected calibration error of the confidence shown: {evaluation.calibration_error:.3f}"
        )
    return "\n".join(lines) + "\n"


def as_dict(evaluation: Evaluation) -> dict[str, Any]:
    tables = {
        task: {
            model: {name: value._asdict() for name, value in row.items()}
            for model, row in evaluation.table(task).items()
        }
        for task in evaluation.answers
    }
    counts = {"works": evaluation.works, "hidden_papers": evaluation.papers}
    return counts | {"calibration_error": evaluation.calibration_error, "tasks": tables}


def as_trec_files(evaluation: Evaluation) -> dict[str, str]:
    """By file name. Scores fall with rank, so that trec_eval breaks no tie otherwise than we did."""
    files = {}
    for task, by_model in evaluation.answers.items():
        for model, answers in by_model.items():
            files[f"{task}.qrels"] = "".join(
                trec.qrels_lines(answer.query, answer.right) for answer in answers
            )
            files[f"{task}.{model}.run"] = "".join(
                trec.run_lines(answer.query, zip(answer.ranking, range(DEPTH, 0, -1), strict=False), model)
                for answer in answers
            )
    return files


def _width(measure: str) -> int:
    return max(len(measure), 5) + 1
