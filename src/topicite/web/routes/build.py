"""Building a library on the page."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fastapi import APIRouter, HTTPException, UploadFile

from topicite import example
from topicite.recommend.library import Library
from topicite.web.building import Build, BuildStatus
from topicite.web.served_draft import ServedDraft
from topicite.web.uploads import build_uploads, save_uploads
from topicite.web.workspace import Here, Workspace

router = APIRouter(tags=["Building"])


@router.post("/build", status_code=202)
def start_build(files: list[UploadFile], here: Here) -> BuildStatus:
    """Build a library from these files, if none is open, and save it in the server's folder."""
    with here.starting_build:
        _check_idle(here)
        uploads = TemporaryDirectory(prefix="topicite-")
        try:
            save_uploads([(file.filename or "", file.file) for file in files], Path(uploads.name).resolve())
        except BaseException:
            uploads.cleanup()
            raise
        here.build = Build(lambda: build_uploads(uploads, here))
        return here.build.status


@router.post("/build/example", status_code=202)
def start_example_build(here: Here) -> BuildStatus:
    """Build the packaged example library, and serve its draft. Nothing is saved."""

    def job() -> tuple[dict[str, Any], str]:
        library = Library.build(example.SOURCES)
        here.served = here.served or ServedDraft(example.DRAFT)
        here.open(library, "Example library")
        return (
            library.summary.to_dict(),
            "The papers are real; their summaries and the draft are model-written.",
        )

    with here.starting_build:
        _check_idle(here)
        here.build = Build(job)
        return here.build.status


@router.get("/build")
def build_status(here: Here) -> BuildStatus:
    """How far the latest build is; when done, its import summary."""
    if here.build is None:
        raise HTTPException(404, "No build has been started.")
    return here.build.status


@router.delete("/build")
def cancel_build(here: Here) -> BuildStatus:
    """Stop the build at its next step."""
    if here.build:
        here.build.cancel()
    return build_status(here)


def _check_idle(here: Workspace) -> None:
    if here.topics is not None:
        raise HTTPException(409, "A library or a model is already open. Reload the page.")
    if here.build and here.build.status.state == "running":
        raise HTTPException(409, "A library is being built. Reload the page to follow it.")
