"""Spark's checkpoints cut the lineage. A record beside them lets a later driver find them again."""

from collections.abc import Iterable
from threading import Lock
from typing import Any

from pyspark import RDD, SparkContext, SparkFiles

from topicite.errors import InputError
from topicite.spark.hadoop import Place
from topicite.storage import State

_KIND = "Spark checkpoint"
_LOCK_OF: dict[str, Lock] = {}


def require_checkpoint_folder(context: SparkContext) -> None:
    """On one machine Spark's temporary folder will do, though it ends with the session."""
    if context.getCheckpointDir():
        return
    if not str(context.master).startswith("local"):
        raise InputError(
            "LDA on a cluster needs a folder for checkpoints that every executor can reach. "
            "Call sparkContext.setCheckpointDir, or give the command --checkpoints."
        )
    context.setCheckpointDir(SparkFiles.get("checkpoints"))


class Checkpoints:
    """Those of one fit, which is known by a fingerprint of its tokens and settings."""

    def __init__(self, context: SparkContext, fingerprint: str) -> None:
        self._context = context
        self.lock = _LOCK_OF.setdefault(fingerprint, Lock())
        """To hold during the fit: a parallel search may run the same one twice, and they share a folder."""
        # Spark gives each session a folder of its own inside the one that the user named.
        self._folder = Place(context, str(context.getCheckpointDir())).parent / f"topicite-{fingerprint}"

    def latest(self) -> dict[str, Any] | None:
        """The last `record`: its `progress`, and the addresses of its `shards` and `assignments`."""
        records = self._records()
        return records[-1].load(_KIND) if records else None

    def record(self, sweeps: int, progress: State, shards: "RDD[Any]", assignments: "RDD[Any]") -> None:
        """Note two RDDs that Spark has checkpointed. Only then delete what that makes needless."""
        older = self._records()
        files = {"shards": shards.getCheckpointFile(), "assignments": assignments.getCheckpointFile()}
        (self._folder / str(sweeps)).save(_KIND, {"progress": progress, **files})
        self._delete(older, but=files.values())

    def clear(self) -> None:
        self._delete(self._records())
        self._folder.delete()

    def _records(self) -> list[Place]:
        whole = [place for place in self._folder.children() if place.name.isdecimal()]
        return sorted(whole, key=lambda place: int(place.name))

    def _delete(self, records: list[Place], but: Iterable[str | None] = ()) -> None:
        for record in records:
            state = record.load(_KIND)
            record.delete()
            for address in {state["shards"], state["assignments"]}.difference(but):
                Place(self._context, address).delete()
