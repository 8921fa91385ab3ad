"""Parquet, JSON Lines and plain text as one column of texts, read by the executors."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from pyspark.errors import AnalysisException
from pyspark.sql import Column, DataFrame, DataFrameReader, SparkSession
from pyspark.sql import functions as sql
from pyspark.sql.types import ArrayType, StringType

from topicite.corpus.reading import Reading
from topicite.errors import InputError
from topicite.sources.collections.formats import FORMAT_OF_SUFFIX, format_of_text
from topicite.sources.collections.tables import text_columns
from topicite.sources.table import Table

_COMPRESSED = (".gz", ".bz2", ".zst", ".snappy", ".lz4", ".deflate")
_LINES_SNIFFED, _MOST_FIELDS, _EXCERPT = 10, 500, 60


class Texts(NamedTuple):
    dataset: DataFrame
    """Its one column is `text`."""
    note: str
    """How the sources were understood."""


def read_texts(spark: SparkSession, sources: Sequence[str], reading: Reading) -> Texts:
    """As in a local fit, one plain file has a document on each line, and each of several is one."""
    name = ", ".join(sources)
    match reading.input_format or _format_of(spark, sources, reading):
        case "parquet":
            table = _reader(spark).option("mergeSchema", True).parquet(*sources)
            columns = _chosen(name, table.columns, reading)
            texts, how = _joined(table, columns), " + ".join(columns)
        case "jsonl":
            records = _text(spark, sources).where(sql.col("text").rlike(r"\S"))
            columns = _chosen(name, _fields(records), reading)
            fields = records.select(sql.json_tuple("text", *columns))
            texts, how = _joined(fields, fields.columns), " + ".join(columns)
        case "lines":
            texts, how = _text(spark, sources).select("text"), "a document a line"
        case "files":
            texts, how = _text(spark, sources, whole=True).select("text"), "a document a file"
        case other:
            raise InputError(
                f"{name}: Spark reads Parquet, JSON Lines or plain text, not {other}. Convert it."
            )
    cores = spark.sparkContext.defaultParallelism  # a gzipped file is read as one partition
    texts = texts.repartition(cores) if texts.rdd.getNumPartitions() < cores else texts
    return Texts(texts, f"Reading {name}: {how}.")


def _format_of(spark: SparkSession, sources: Sequence[str], reading: Reading) -> str:
    name = ", ".join(sources)
    try:
        files = [PurePosixPath(file.lower()) for file in _reader(spark).text(list(sources)).inputFiles()]
    except AnalysisException as error:
        raise InputError(f"{name}: no such file or folder. Check the path.") from error
    formats = set(map(_declared_format, files))
    if len(formats) != 1:
        problem = f"has files of several kinds ({', '.join(sorted(formats))})" if files else "has no files"
        raise InputError(f"{name}: {problem}. Name the documents by a pattern, such as 'folder/*.parquet'.")
    if (found := formats.pop()) != "plain":
        return found
    if len(files) > 1 and not all(file.name.startswith("part-") for file in files):  # parts of one table
        return "files"
    opening = _reader(spark).text(list(sources)).head(_LINES_SNIFFED)
    return format_of_text("\n".join(line for (line,) in opening), reading)


def _declared_format(file: PurePosixPath) -> str:
    suffix = file.with_suffix("").suffix if file.suffix in _COMPRESSED else file.suffix
    found = {**FORMAT_OF_SUFFIX, ".parquet": "parquet", ".pq": "parquet"}.get(suffix, "plain")
    return suffix if found == "files" else found  # a PDF or a manuscript is not plain text


def _reader(spark: SparkSession) -> DataFrameReader:
    return spark.read.option("recursiveFileLookup", True)


def _text(spark: SparkSession, sources: Sequence[str], whole: bool = False) -> DataFrame:
    lines = _reader(spark).text(list(sources), wholetext=whole)
    lines = lines.select(sql.col("value").alias("text"), sql.col("_metadata.file_path").alias("file"))
    is_utf8 = sql.is_valid_utf8("text") & ~lines.text.contains("\0")
    _refuse(lines, ~is_utf8, "not UTF-8 text", "Save the file as UTF-8, which is all that Spark reads.")
    return lines


def _fields(records: DataFrame) -> list[str]:
    keys = sql.json_object_keys("text")
    _refuse(records, keys.isNull(), "not a JSON object", "Give one whole object on each line.")
    uses = records.select(sql.explode(keys).alias("key")).groupBy("key").count()
    return [key for key, _ in uses.orderBy(sql.desc("count"), "key").head(_MOST_FIELDS)] or ["text"]


def _refuse(lines: DataFrame, is_bad: Column, problem: str, cure: str) -> None:
    """Spark itself would drop or garble such a line in silence."""
    for file, start in lines.where(is_bad).select("file", sql.substring("text", 1, _EXCERPT)).head(1):
        raise InputError(f"{file}, the line that starts {start!r}: {problem}. {cure}")


def _chosen(name: str, columns: list[str], reading: Reading) -> list[str]:
    return [columns[place] for place in text_columns(Table(name, columns, []), reading.text_columns)]


def _joined(table: DataFrame, columns: list[str]) -> DataFrame:
    cells = [
        table[f"`{column}`"].cast(
            ArrayType(StringType()) if isinstance(table.schema[column].dataType, ArrayType) else StringType()
        )
        for column in columns
    ]
    return table.select(sql.concat_ws(" ", *cells).alias("text"))
