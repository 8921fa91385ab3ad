"""The topics of the library or the model."""

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel, Field

from topicite.reports.topics.atlas import Atlas
from topicite.web.named_topics import NamedTopics
from topicite.web.workspace import Here, Workspace

router = APIRouter(tags=["Topics"])


class Name(BaseModel):
    name: str = Field(max_length=200, description="Empty brings back the topic's first words.")


@router.get("/topics")
def topics(here: Here) -> Atlas:
    """Every topic, with its place on the map, its words, its works and its share over the years."""
    return _topics(here).atlas


@router.put("/topics/{number}/name")
def rename_topic(number: int, wanted: Name, here: Here) -> dict[str, str]:
    """Name a topic. The name is saved in the library's or the model's file."""
    return {"name": _topics(here).rename(number, wanted.name)}


def _topics(here: Workspace) -> NamedTopics:
    if here.topics is None:
        raise HTTPException(409, "No library or topic model is open. Build a library on the page.")
    return here.topics
