"""The shards and their assignments as RDDs: one Spark job for each round of sweeps."""

import hashlib
import math
import operator
from typing import Any, TypeVar

from pyspark import RDD, Broadcast, StorageLevel
from pyspark.serializers import BatchedSerializer, CPickleSerializer

from topicite.spark.hadoop import Place
from topicite.spark.shard import Assignment, Round, Shard, Summary

Item = TypeVar("Item")

_FAN_IN = 8
# Between RDDs of any other batch size, `zip` would send both through Python once more.
_ONE_BY_ONE = BatchedSerializer(CPickleSerializer(), 1)  # type: ignore[no-untyped-call]


class Cluster:
    """Tokens are written once. Each round makes new assignments from the last, and Spark can replay it."""

    assignments: "RDD[Assignment]"

    def __init__(self, shards: "RDD[Shard]") -> None:
        self.shards = _kept(shards)
        self.shards.checkpoint()
        self._rounds: list[Broadcast[Round]] = []
        self._cached: list[RDD[Any]] = []

    def digest(self) -> str:
        """Of all the tokens. Once this has run, the dataset is no longer needed."""
        return hashlib.sha256(" ".join(self.shards.map(Shard.digest).collect()).encode()).hexdigest()

    def start(self, n_topics: int) -> Summary:
        return self._merge(self.shards.map(lambda shard: shard.start(n_topics)))

    def restore(self, address: str) -> Summary:
        return self._merge(self.shards.context._checkpointFile(address, _ONE_BY_ONE))  # type: ignore[arg-type]

    def resample(self, told: Round, checkpoint: bool) -> Summary:
        shared = self.shards.context.broadcast(told)
        self._rounds.append(shared)
        pairs = self.shards.zip(self.assignments)
        summary = self._merge(
            pairs.map(lambda pair: pair[0].resample(pair[1].topics, shared.value)), checkpoint
        )
        if checkpoint:  # earlier rounds will never be replayed
            self._forget_rounds(keep=1)
        return summary

    def close(self) -> None:
        if self.shards.context._jsc is None:  # the session was stopped, and its error should be the one seen
            return
        for rdd in (self.shards, *self._cached):
            rdd.unpersist()
        self._forget_rounds(keep=0)
        if address := self.shards.getCheckpointFile():  # a resumed fit lays its tokens out again
            Place(self.shards.context, address).delete()

    def _merge(self, assignments: "RDD[Assignment]", checkpoint: bool = False) -> Summary:
        self.assignments = _kept(assignments)
        self._cached.append(self.assignments)
        if checkpoint:
            self.assignments.checkpoint()
        depth = max(1, math.ceil(math.log(self.shards.getNumPartitions(), _FAN_IN)))
        summary = self.assignments.map(operator.attrgetter("summary")).treeReduce(operator.add, depth)
        while len(self._cached) > 1:
            self._cached.pop(0).unpersist()
        return summary

    def _forget_rounds(self, keep: int) -> None:
        while len(self._rounds) > keep:
            self._rounds.pop(0).destroy()


def _kept(rdd: "RDD[Item]") -> "RDD[Item]":
    return rdd._reserialize(_ONE_BY_ONE).persist(StorageLevel.MEMORY_AND_DISK)
