"""The same seed gives the same model, whatever the cluster is and whatever befalls it."""

import pytest

from topicite.spark import LDA

SETTINGS = {"k": 4, "maxIter": 40, "sweepsPerMerge": 10, "numShards": 2, "checkpointInterval": 2}


@pytest.fixture(scope="module")
def frame(frame_of, truth):
    return frame_of(truth.counts)


@pytest.fixture(scope="module")
def unbroken(frame):
    return outcome(LDA(**SETTINGS).fit(frame))


def outcome(model):
    fitted = model.toLocal()
    return [part.tolist() for part in (fitted.components_, fitted.doc_topic_prior_, fitted.trace_.log_joint)]


def test_the_model_depends_on_the_seed_and_not_on_the_order_of_rows(frame_of, frame, truth, unbroken):
    assert outcome(LDA(**SETTINGS).fit(frame_of(truth.counts[::-1], partitions=3))) == unbroken
    other_seed = LDA(**SETTINGS).setSeed(1).setMaxIter(10).fit(frame)
    assert other_seed.toLocal().trace_.log_joint[0] != unbroken[2][0]


def test_an_interrupted_fit_resumes_and_leaves_nothing_behind(spark, frame, unbroken, on_merge, tmp_path):
    def interrupt(_, sweeps):
        if sweeps == 30:
            raise KeyboardInterrupt

    spark.sparkContext.setCheckpointDir(str(tmp_path))
    cached, merges = spark.sparkContext._jsc.getPersistentRDDs().size(), []
    with on_merge(interrupt), pytest.raises(KeyboardInterrupt):
        LDA(**SETTINGS).fit(frame)
    assert LDA(**SETTINGS).setSeed(1).setMaxIter(0).fit(frame).toLocal().n_iter_ == 0  # another fit
    with on_merge(lambda *merge: merges.append(merge)):
        assert outcome(LDA(**SETTINGS).fit(frame)) == unbroken
    assert merges[-1] == ("Resuming on Spark after 20 sweeps", 20)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
    assert spark.sparkContext._jsc.getPersistentRDDs().size() <= cached


def test_a_killed_executor_changes_nothing(spark, frame, unbroken, on_merge):
    # The driver's children are its executors and, at times, the remains of the script that launched it.
    children = spark._jvm.java.lang.ProcessHandle.current().children().toArray()
    executor = next(child for child in children if child.info().command().orElse("").endswith("java"))

    def kill(_, sweeps):
        if sweeps == 30:  # one round after a checkpoint, so that the lost shard is read back and replayed
            assert executor.destroyForcibly()
            executor.onExit().get(60, spark._jvm.java.util.concurrent.TimeUnit.SECONDS)

    with on_merge(kill):
        assert outcome(LDA(**SETTINGS).fit(frame)) == unbroken
    assert not executor.isAlive()
