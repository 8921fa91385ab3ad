"""Suggestions for a draft or a sentence, and the files that come of accepting them."""

import io
import zipfile
from dataclasses import dataclass
from os.path import commonpath
from pathlib import Path, PurePosixPath
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Response
from pydantic import Base64Bytes, BaseModel, Field

from topicite.corpus.work import Work
from topicite.drafts import Draft, Sentence, parse_draft
from topicite.recommend.results import Reason, Suggestion
from topicite.reports.citing import Habits
from topicite.reports.patch import entries_file, missing_entries, patched_files
from topicite.reports.review import Review, SuggestionData
from topicite.web.workspace import Here, Workspace

router = APIRouter(tags=["Drafts"])

DraftId = Annotated[str, Field(description="The `draft` that /api/recommend answered with.")]


class DraftSource(BaseModel):
    """A text, or files, or the draft that the server was started with."""

    name: str = Field(
        "draft", max_length=1000, description="The main file's name; its suffix tells the format."
    )
    text: str = ""
    files: dict[str, Base64Bytes] = Field(
        {}, description="The main file and those that it includes, by name."
    )
    served: bool = False


class SentenceQuery(BaseModel):
    text: str = Field(max_length=20_000)
    top: int = Field(5, ge=1, le=100)
    draft: DraftId | None = None
    sentence: str = Field(
        "", description="The key of a sentence of that draft, which then stands for `text`."
    )


class Choice(BaseModel):
    sentence: str = Field(description="The sentence's key.")
    work: str = Field(description="The work's id.")
    reason: str = Field("", description="This and the probability go into a Word draft's comment.")
    probability: float | None = Field(None, ge=0, le=1)


class Accepted(BaseModel):
    draft: DraftId
    accepted: list[Choice]


@dataclass
class Reviewed:
    draft: str
    """An id for further calls about this draft."""
    review: Review


@router.post("/recommend")
def recommend(source: DraftSource, here: Here) -> Reviewed:
    """A whole draft: its sentences, those that need a citation, and its topics."""
    library = here.need_library()
    if not source.served:
        draft = parse_draft(source.files.get(source.name, source.text), source.name, files=source.files)
    elif here.served:
        draft = here.served.read()
    else:
        raise HTTPException(409, "This server was started without a draft. Open one on the page.")
    held = here.drafts.review(draft, library)
    return Reviewed(held.id, held.review)


@router.post("/suggest")
def suggest(query: SentenceQuery, here: Here) -> list[SuggestionData]:
    """The works that fit one sentence best, whether or not it seems to need a citation."""
    sentence, draft, habits = Sentence(query.text), None, Habits.of(Draft("", "text", []))
    if query.draft:
        held = here.drafts[query.draft]
        sentence, draft, habits = held.sentences.get(query.sentence, sentence), held.draft, held.habits
    found = here.need_library().suggest(sentence, draft, top=query.top)
    return [SuggestionData.of(each, query.sentence, habits) for each in found]


@router.post("/patch", response_class=Response)
def patch(request: Accepted, here: Here) -> Response:
    """A copy of the draft with these citations, as a ZIP if several files change; 204 if none does.

    A Word draft gets them as comments. Nothing is written to the server's disk.
    """
    draft, choices = _choices(request, here)
    if draft.format == "word":
        from topicite.reports.word import commented_copy

        accepted = [
            Suggestion(work, sentence, 0, choice.probability, Reason("passage", choice.reason))
            for choice, (sentence, (work,)) in zip(request.accepted, choices, strict=True)
        ]
        return _attachment(draft.name, commented_copy(draft, accepted))
    files = patched_files(draft, choices)
    if list(files) in ([], [draft.name]):
        has_suffix = PurePosixPath(draft.name).suffix
        suffix = "" if has_suffix else {"latex": ".tex", "markdown": ".md"}.get(draft.format, ".txt")
        return _attachment(draft.name + suffix, files.get(draft.name, b""))
    return _attachment(f"{PurePosixPath(draft.name).stem}.zip", _zipped(files, draft))


@router.post("/bibtex", response_class=Response)
def bibtex(request: Accepted, here: Here) -> Response:
    """BibTeX entries for the works that the draft's bibliography is not known to have; 204 if none."""
    draft, choices = _choices(request, here)
    new = missing_entries(draft, choices)
    if not draft.bibliographies:  # as for an upload: it can be taken to have what the draft already cites
        cited = set(draft.cites)
        new = [work for work in new if work.id not in cited]
    return _attachment("new-references.bib", entries_file(draft, new))


def _choices(request: Accepted, here: Workspace) -> tuple[Draft, list[tuple[Sentence, list[Work]]]]:
    held, library, choices = here.drafts[request.draft], here.need_library(), []
    for choice in request.accepted:
        sentence, work = held.sentences.get(choice.sentence), library.work(choice.work)
        if sentence is None or work is None:
            lacking = (
                f"The library has no work {choice.work!r}" if sentence else "The draft has no such sentence"
            )
            raise HTTPException(404, f"{lacking}. Take back that citation, and try again.")
        choices.append((sentence, [work]))
    return held.draft, choices


def _zipped(files: dict[str, bytes], draft: Draft) -> bytes:
    """Paths are from the folder that holds the whole draft, so none leads out of where it is unpacked."""
    folder, content = commonpath([Path(name).resolve().parent for name in draft.files]), io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(Path(name).resolve().relative_to(folder).as_posix(), data)
    return content.getvalue()


def _attachment(path: str, content: bytes) -> Response:
    if not content:
        return Response(status_code=204)
    disposition = f"attachment; filename*=utf-8''{quote(PurePosixPath(path).name, errors='replace')}"
    return Response(
        content, media_type="application/octet-stream", headers={"Content-Disposition": disposition}
    )
