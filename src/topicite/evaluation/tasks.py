"""Questions with known answers: a library's latest papers, or the user's own draft."""

from dataclasses import dataclass, replace

from topicite.corpus.work import Context, Work
from topicite.drafts.draft import Draft
from topicite.errors import InputError
from topicite.recommend.encoder import gist, whole_text
from topicite.recommend.index import references_of, summary_of
from topicite.recommend.library import Library
from topicite.recommend.training import index_of

_MOST_HIDDEN_PAPERS = 500
_LEAST_CITING_PAPERS = 5


@dataclass(frozen=True)
class Paper:
    """A paper whose citations are hidden. Its answers are all in the library that is asked."""

    id: str
    text: str
    gist: str
    references: set[str]
    sentences: list[Context]


def hide_latest(library: Library, share: float) -> tuple[Library, list[Paper]]:
    """A library trained anew on what came before the latest papers, and those papers."""
    works, index = library.works, index_of(library.works, library.settings)
    citing = index.citing_papers
    if len(citing) < _LEAST_CITING_PAPERS:
        raise InputError(
            f"Only {len(citing)} of the library's works have references, too few to hide some. "
            "Get references with `topicite fetch`, or hide a draft's own citations with --draft."
        )
    start = len(citing) - min(max(round(share * len(citing)), 1), _MOST_HIDDEN_PAPERS, len(citing) - 1)
    visible = [work for work, shown in zip(works, index.visible_before(start), strict=True) if shown]
    known = {work.id for work in visible if work.citable}
    hidden = [_citing_only(works[row], known) for row in citing[start:]]
    papers = [
        Paper(work.id, text := f"{work.title}\n{summary_of(work)}", text, set(work.references), work.contexts)
        for work in hidden
        if work.references
    ]
    if not papers:
        raise InputError(
            "The latest papers cite nothing that the earlier ones know, so nothing can be found again."
        )
    return _retrained(library, [_citing_only(work, known) for work in visible]), papers


def hide_own(library: Library, draft: Draft) -> tuple[Library, list[Paper]]:
    """The library, without the draft itself if that is among its sources, and the draft as a paper."""
    id_of = {key: library.catalogue.ids[row] for key, row in library.catalogue.rows_cited_by(draft).items()}
    if not id_of:
        raise InputError(f"{draft.name}: cites no work of the library, so there is nothing to hide.")
    cited = [
        Context(sentence.text, sorted({id_of[key] for key in sentence.cites if key in id_of}))
        for sentence in draft.sentences
    ]
    paper = Paper(
        draft.name,
        whole_text(draft),
        gist(draft),
        set(id_of.values()),
        [context for context in cited if context.cites],
    )
    texts = {context.text for context in paper.sentences}
    copies = {work.id for work in library.works if any(context.text in texts for context in work.contexts)}
    if copies:
        kept = [
            replace(work, references=[], contexts=[], text="") if work.id in copies else work
            for work in library.works
        ]
        library = _retrained(library, kept)
    return library, [paper]


def _citing_only(work: Work, known: set[str]) -> Work:
    contexts = [Context(text, [cited for cited in cites if cited in known]) for text, cites in work.contexts]
    references = [cited for cited in references_of(work) if cited in known]
    return replace(work, references=references, contexts=[context for context in contexts if context.cites])


def _retrained(library: Library, works: list[Work]) -> Library:
    return Library.from_works(works, **vars(library.settings))
