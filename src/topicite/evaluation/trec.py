"""TREC's run and qrels files, as trec_eval reads them."""

import re
from collections.abc import Iterable
from urllib.parse import quote

_UNSAFE = re.compile(r"[\s%\x00-\x1f]")


def run_lines(query: str, scored: Iterable[tuple[str, float]], model: str) -> str:
    return "".join(
        f"{_field(query)} Q0 {_field(work)} {rank} {score:.7g} {model}\n"
        for rank, (work, score) in enumerate(scored, 1)
    )


def qrels_lines(query: str, right: Iterable[str]) -> str:
    return "".join(f"{_field(query)} 0 {_field(work)} 1\n" for work in sorted(right))


def _field(name: str) -> str:
    """Spaces separate the fields, so those in an id are percent-encoded."""
    return _UNSAFE.sub(lambda found: quote(found[0]), name)
