"""The user's own notes and manuscripts. They teach what is cited for what, and are never recommended."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from topicite.corpus.work import Context, Work
from topicite.drafts import Draft, read_draft
from topicite.sources.csl import work_from_csl
from topicite.sources.record import Problem, Record, Source
from topicite.sources.references import parse_reference


def read(source: Source) -> Iterator[Record | Problem]:
    draft = read_draft(source.path)
    source.also_read += [Path(name) for name in draft.files if name != draft.name]
    source.missing += map(Path, draft.missing)
    for warning in draft.warnings:
        file, _, reason = warning.partition(": ")
        yield Problem("", reason, file)
    work = Work("", draft.title or source.path.stem, draft.abstract, citable=False)
    yield record_of(draft, work)
    yield from (Record(work_from_csl(cited.extra["csl"])) for cited in draft.embedded if "csl" in cited.extra)


def record_of(draft: Draft, work: Work) -> Record:
    """`work` with the draft's text, citing sentences and references."""
    cited = {described.id: replace(described, id="") for described in embedded_works(draft)}
    work.text = " ".join(sentence.text for sentence in draft.sentences if sentence.section != "Abstract")
    work.contexts = [
        Context(sentence.text, list(sentence.cites)) for sentence in draft.sentences if sentence.cites
    ]
    work.references = list(dict.fromkeys([*cited, *draft.cites]))
    return Record(work, cited=cited)


def embedded_works(draft: Draft) -> list[Work]:
    """The draft's embedded records and reference list, parsed, under the ids that its sentences cite."""
    return [replace(_parsed(work), id=work.id) for work in draft.embedded]


def _parsed(work: Work) -> Work:
    return (
        work_from_csl(work.extra["csl"]) if "csl" in work.extra else parse_reference(work.extra["reference"])
    )
