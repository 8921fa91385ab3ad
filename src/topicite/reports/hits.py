"""Search results, for people and for programs."""

import json
from collections.abc import Sequence
from typing import Any

from topicite.evaluation.trec import run_lines
from topicite.prose import shortened
from topicite.recommend.results import Hit
from topicite.reports.escaping import printable
from topicite.reports.wording import byline, cautions


def as_text(hits: Sequence[Hit], heading: str = "") -> str:
    lines = [printable(shortened(heading, 78))] if heading else []
    for rank, hit in enumerate(hits, 1):
        work = hit.work
        lines.append(f"{rank:3}. {printable(work.title or shortened(work.abstract or work.text, 70))}")
        lines.append("     " + printable(" · ".join(filter(None, [work.id, byline(work), *cautions(work)]))))
    return "".join(f"{line}\n" for line in lines + [""] * bool(heading))


def as_json_line(query: Any, hits: Sequence[Hit]) -> str:
    return (
        json.dumps(
            {"id": query, "results": [{"id": hit.work.id, "score": round(hit.score, 6)} for hit in hits]}
        )
        + "\n"
    )


def as_trec_run(query: Any, hits: Sequence[Hit], model: str) -> str:
    return run_lines(str(query), [(hit.work.id, hit.score) for hit in hits], model)
