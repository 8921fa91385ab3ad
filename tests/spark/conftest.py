"""One real cluster for all these tests: two executor processes, on loopback."""

from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import pytest

from topicite import progress
from topicite.topics.simulate import simulate_lda

HAS_EXTRA = all(map(find_spec, ("pyspark", "pyarrow", "pandas")))
QUICK_JAVA = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"  # short runs gain nothing from the slow compiler


def pytest_pycollect_makemodule(module_path, parent):
    if not HAS_EXTRA:
        return _Skipped.from_parent(parent, path=module_path)
    return None


class _Skipped(pytest.Module):
    def collect(self):
        pytest.skip('needs the "spark" extra')


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """With `--dist loadgroup`, one pytest worker runs them all, and only one cluster is started."""
    for item in items:
        if item.path.parent == Path(__file__).parent and "spark" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("spark"))


@pytest.fixture(scope="session")
def spark():
    from topicite.spark.session import has_java, session

    if not has_java():
        pytest.skip("needs Java")
    settings = {"spark.sql.shuffle.partitions": "2", "spark.locality.wait": "0"}
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JAVA_TOOL_OPTIONS", QUICK_JAVA)
        with session("local-cluster[2,1,1024]", settings) as started:
            yield started


@pytest.fixture(scope="session")
def truth():
    return simulate_lda(n_documents=300, n_words=120, n_components=4, mean_length=60, topic_word_prior=0.2)


@pytest.fixture(scope="session")
def frame_of(spark):
    """A DataFrame with a sparse vector for each row of a matrix."""
    from pyspark.ml.linalg import SparseVector

    def make(counts, partitions=2):
        rows = [counts[[row]] for row in range(counts.shape[0])]
        vectors = [(SparseVector(counts.shape[1], row.indices, row.data),) for row in rows]
        frame = spark.createDataFrame(spark.sparkContext.parallelize(vectors, partitions), ["features"])
        return frame.cache()

    return make


@pytest.fixture
def on_merge():
    """Within the block, call a function with the step's label and the sweeps that this driver has done."""

    def listening(call):
        @contextmanager
        def listener(label, total):
            done = []
            yield lambda sweeps: (done.append(sweeps), call(label, sum(done)))

        return progress.reporting_to(listener)

    return listening
