"""`topicite.spark.LDA` as users of Spark's LDA call it."""

import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from pyspark.ml import Pipeline, PipelineModel, clustering
from pyspark.ml.feature import CountVectorizer
from pyspark.ml.linalg import DenseVector, SparseVector, VectorUDT
from pyspark.sql.types import StructField, StructType

import topicite
from topicite.errors import InputError, StorageError
from topicite.spark import LDA, LDAModel
from topicite.spark.documents import Documents
from topicite.topics.convergence import topic_stability

VECTORS = StructType([StructField("features", VectorUDT())])


@pytest.fixture(scope="module")
def words(spark, truth):
    return spark.createDataFrame([(text.split(),) for text in truth.texts()], "words array<string>").cache()


@pytest.fixture(scope="module")
def pipeline(words):
    lda = LDA(k=4, maxIter=60, numShards=2).setFeaturesCol("counts")
    return Pipeline(stages=[CountVectorizer(inputCol="words", outputCol="counts"), lda]).fit(words)


@pytest.fixture(scope="module")
def columns(pipeline):
    return [int(word[1:]) for word in pipeline.stages[0].vocabulary]


def test_a_pipeline_finds_the_true_topics_and_learns_alpha(pipeline, truth, columns):
    model = pipeline.stages[1]
    weights = model.topicsMatrix().toArray()
    assert weights.shape == (model.vocabSize(), 4)
    assert weights.sum(axis=1) == pytest.approx(truth.counts.sum(axis=0)[columns] + 4 * 0.01)
    assert topic_stability(truth.topic_word[:, columns], [(weights / weights.sum(axis=0)).T]).min() > 0.85
    assert model.estimatedDocConcentration().toArray().max() < 1  # from 1.25
    assert 0 < model.toLocal().acceptance_rate_ < 1
    assert model.toLocal().trace_.sweeps.tolist() == list(range(5, 61, 5))


def test_topics_are_described_by_their_likeliest_words(pipeline):
    model = pipeline.stages[1]
    described = model.describeTopics(3).collect()
    assert [row.topic for row in described] == [0, 1, 2, 3]
    for row, weights in zip(described, model.toLocal().topic_word_, strict=True):
        assert row.termWeights == sorted(weights, reverse=True)[:3] == weights[row.termIndices].tolist()


def test_perplexity_is_that_of_a_local_fit(pipeline, words, truth, columns):
    counts, counted = truth.counts[:, columns], pipeline.stages[0].transform(words)
    fitted_here = topicite.LDA(4, max_iter=60, learn_priors="metropolis").fit(counts)
    model = pipeline.stages[1]
    assert model.toLocal().perplexity(counts) == pytest.approx(fitted_here.perplexity(counts), rel=0.02)
    log_perplexity = model.logPerplexity(counted)
    assert log_perplexity == pytest.approx(-model.toLocal().score(counts), abs=0.04)  # other halves
    assert model.logLikelihood(counted) == pytest.approx(-log_perplexity * counts.sum())


def test_a_saved_pipeline_transforms_as_its_local_model_does(pipeline, words, truth, columns, tmp_path):
    pipeline.save(str(tmp_path / "a b"))
    rows = PipelineModel.load(str(tmp_path / "a b")).transform(words).collect()
    [folder] = tmp_path.glob("*/stages/1_*")
    expected = topicite.LDA.load(folder / "local.topicite").transform(truth.counts[:, columns])
    assert np.array([row.topicDistribution for row in rows]) == pytest.approx(expected)
    [metadata] = folder.glob("metadata/part-*")
    assert json.loads(metadata.read_text())["class"] == "topicite.spark.model.LDAModel"  # users' files say so

    with pytest.raises(InputError, match="already exists"):
        pipeline.stages[1].save(str(folder))
    (folder / "local.topicite").write_bytes(b"damaged")
    with pytest.raises(StorageError, match=r"1_LDA.*local\.topicite"):
        LDAModel.load(str(folder))


def test_vectors_are_transformed_straight_from_parquet(spark, tmp_path):
    spark.createDataFrame([(DenseVector([3, 0]),), (None,)], VECTORS).write.parquet(str(tmp_path / "table"))
    model = LDAModel(topicite.LDA(2, max_iter=1).fit([[3, 0], [0, 2]]))
    rows = model.transform(spark.read.parquet(str(tmp_path / "table"))).collect()
    assert sorted(row.topicDistribution is None for row in rows) == [False, True]


@pytest.mark.parametrize(("ours", "theirs"), [(LDA, clustering.LDA), (LDAModel, clustering.LocalLDAModel)])
def test_every_public_name_of_sparks_class_is_there(ours, theirs):
    assert not {name for name in dir(theirs) if not name.startswith("_")} - set(dir(ours))


def test_a_parallel_search_over_an_ignored_setting_warns_and_gives_equal_models(spark):
    arrays = spark.sql("select array(3, 5) as features")
    lda = LDA(k=2, maxIter=2, sweepsPerMerge=1, checkpointInterval=1, optimizer="online")
    with pytest.warns(UserWarning, match="ignores learningDecay, optimizer"), ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda decay: lda.fit(arrays, {lda.learningDecay: decay}), [0.6, 0.9])
    assert first.topicsMatrix() == second.topicsMatrix()


def test_an_unfitted_estimator_is_saved_with_its_settings(spark, tmp_path):
    LDA(k=7, docConcentration=0.5).setSampler("partially-collapsed").save(str(tmp_path / "lda"))
    loaded = LDA.load(str(tmp_path / "lda"))
    assert (loaded.getK(), loaded.getDocConcentration(), loaded.getMaxIter()) == (7, [0.5], None)
    assert loaded.getSampler() == "partially-collapsed"


def test_empty_partitions_null_rows_and_very_uneven_lengths(spark):
    vectors = [None, SparseVector(3, {}), DenseVector([500_000, 9, 0]), SparseVector(3, {2: 1}), None]
    frame = spark.createDataFrame(spark.sparkContext.parallelize([(v,) for v in vectors], 7), VECTORS).cache()
    model = LDA(k=2, maxIter=3, numShards=5, sampler="partially-collapsed", docConcentration=[1, 3]).fit(
        frame
    )
    assert model.toLocal().word_counts_.tolist() == [500_000, 9, 1]
    assert model.toLocal().n_iter_ == 3
    null, empty, long, short, _ = (row.topicDistribution for row in model.transform(frame).collect())
    assert null is None
    assert empty.toArray() == pytest.approx([0.25, 0.75])
    assert np.array([long, short]) == pytest.approx(model.toLocal().transform([[500_000, 9, 0], [0, 0, 1]]))


def test_without_max_iter_the_fit_stops_when_it_levels_off(spark):
    arrays = spark.sql("select array(id % 2 * 5, 3, 5 - id % 2 * 5) as features from range(40)")
    fitted = LDA(k=2, sweepsPerMerge=25, optimizeDocConcentration=False).fit(arrays).toLocal()
    assert fitted.converged_
    assert 100 <= fitted.n_iter_ < 1000
    assert fitted.doc_topic_prior_.tolist() == [2.5, 2.5]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("(array(1.0, 0.5))", "holds 0.5.*TF-IDF"),
        ("(array(1, -2))", "holds -2"),
        ("(array(1, double('nan')))", "holds nan"),
        ("(array(1, double('inf')))", "holds inf"),
        ("(array(1, null))", "holds nan"),
        ("(array(1, 2)), (array(1, 2, 3))", "2 entries where 3"),
        ("(array(0, 0)), (null)", "empty or null"),
        ("(array(1e12))", "Split it"),
        ("('some text')", "holds string.*CountVectorizer"),
    ],
)
def test_bad_vectors_get_a_clear_error(spark, rows, message):
    with pytest.raises(InputError, match=message):
        LDA().fit(spark.sql(f"select * from values {rows} as t(features)"))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"k": 0}, "k must be"),
        ({"sampler": "standard"}, "sampler must be"),
        ({"docConcentration": [1, 2, 3]}, "docConcentration must be"),
        ({"topicConcentration": float("nan")}, "topicConcentration must be"),
        ({"checkpointInterval": -1}, "checkpointInterval must be"),
        ({"featuresCol": "missing"}, "No column is named 'missing'"),
        ({"topics": 3}, "no setting 'topics'"),
    ],
)
def test_bad_settings_get_a_clear_error(spark, settings, message):
    with pytest.raises(InputError, match=message):
        LDA(**settings).fit(spark.sql("select array(1) as features"))


@pytest.mark.parametrize(
    ("n_tokens", "shards"), [(10, 1), (6 * 10**6, 2), (2 * 10**8, 64), (10**10, 512), (10**11, 4096)]
)
def test_shards_grow_in_number_and_then_in_size(n_tokens, shards):
    assert Documents(None, 1 + n_tokens // 1000, 10, n_tokens).shards_for(100) == shards
