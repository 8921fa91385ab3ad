"""What the server holds."""

from dataclasses import dataclass

from fastapi import APIRouter

from topicite.web.guard import MAX_UPLOAD_BYTES
from topicite.web.workspace import Here

router = APIRouter(tags=["Status"])


@dataclass
class OpenLibrary:
    name: str
    works: int


@dataclass
class Served:
    path: str
    version: int
    run: str


@dataclass
class Status:
    library: OpenLibrary | None
    model: str | None
    served: Served | None
    building: bool
    upload_limit: int = MAX_UPLOAD_BYTES


@router.get("/status")
def status(here: Here) -> Status:
    """The open library or topic model, and the draft being served, whose `version` grows when it is saved."""
    library, draft = here.library, here.served
    return Status(
        OpenLibrary(here.name, len(library.works)) if library else None,
        here.name if here.topics and not library else None,
        Served(draft.path.resolve().as_posix(), draft.version(), draft.run) if draft else None,
        here.build is not None and here.build.status.state == "running",
    )
