"""Parquet, JSON Lines and plain text as one column of texts, read by the executors."""

import json
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from pyspark.errors import AnalysisException
from pyspark.sql import Column, DataFrame, DataFrameReader, Row, SparkSession
from pyspark.sql import functions as sql
from pyspark.sql.types import ArrayType, StringType, StructType

from topicite.corpus.reading import Reading
from topicite.errors import InputError
from topicite.sources.collections.exports import opens_as_export
from topicite.sources.collections.files import MARKED_UP
from topicite.sources.collections.formats import FORMAT_OF_SUFFIX, format_of_text
from topicite.sources.collections.tables import text_columns
from topicite.sources.table import Table

_COMPRESSED = (".gz", ".bz2", ".zst", ".snappy", ".lz4", ".deflate")
_ROWS_SNIFFED, _MOST_FIELDS, _EXCERPT = 10, 500, 60
_NOT_AN_OBJECT = "not a JSON object", "Give one whole object on each line."


class Texts(NamedTuple):
    dataset: DataFrame
    """Its one column is `text`."""
    note: str
    """How the sources were understood."""


def read_texts(spark: SparkSession, sources: Sequence[str], reading: Reading) -> Texts:
    """As in a local fit, one plain file has a document on each line, and each of several is one."""
    name, files = ", ".join(sources), _files(spark, sources)
    match reading.input_format or _format_of(spark, sources, files, reading):
        case "parquet":
            table = _reader(spark).option("mergeSchema", True).parquet(*sources)
            columns = _chosen(name, table.columns, reading)
            table = table.select([f"`{column}`" for column in columns])
            _check_cells(name, [cell for row in table.head(_ROWS_SNIFFED) for cell in row])
            texts, how = _joined(table), " + ".join(columns)
        case "jsonl":
            records = _records(_text(spark, sources))
            columns = _chosen(name, _fields(records), reading)
            first = [_parsed(*row) for row in records.select("file", "text").head(_ROWS_SNIFFED)]
            _check_cells(name, [record.get(column) for record in first for column in columns])
            cells = [_text_of_field(records, column) for column in columns]
            texts, how = records.select(sql.concat_ws(" ", *cells).alias("text")), " + ".join(columns)
        case "lines":
            texts, how = _text(spark, sources).select("text"), "a document a line"
        case "files":
            texts, how = _whole_texts(spark, sources, files), "a document a file"
        case other:
            raise InputError(
                f"{name}: Spark reads Parquet, JSON Lines or plain text, not {other}. Convert it."
            )
    cores = spark.sparkContext.defaultParallelism  # a gzipped file is read as one partition
    texts = texts.repartition(cores) if texts.rdd.getNumPartitions() < cores else texts
    return Texts(texts, f"Reading {name}: {how}.")


def _files(spark: SparkSession, sources: Sequence[str]) -> list[PurePosixPath]:
    try:
        return [PurePosixPath(file.lower()) for file in _reader(spark).text(list(sources)).inputFiles()]
    except AnalysisException as error:
        raise InputError(f"{', '.join(sources)}: no such file or folder. Check the path.") from error


def _format_of(
    spark: SparkSession, sources: Sequence[str], files: list[PurePosixPath], reading: Reading
) -> str:
    formats = set(map(_declared_format, files))
    if len(formats) != 1:
        problem = f"has files of several kinds ({', '.join(sorted(formats))})" if files else "has no files"
        raise InputError(
            f"{', '.join(sources)}: {problem}. Name the documents by a pattern, such as 'folder/*.parquet'."
        )
    if (found := formats.pop()) not in ("plain", "jsonl"):
        return found
    are_parts = all(file.name.startswith("part-") for file in files)  # of one table
    if found == "plain" and len(files) > 1 and not are_parts:
        return "files"
    opening = "\n".join(line for (line,) in _reader(spark).text(list(sources)).head(_ROWS_SNIFFED))
    if found == "jsonl":
        return "bibliography" if opens_as_export(opening) else found
    return format_of_text(opening, reading)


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


def _whole_texts(spark: SparkSession, sources: Sequence[str], files: list[PurePosixPath]) -> DataFrame:
    """A local fit takes only the prose of markup and of exports."""
    if marked_up := MARKED_UP.intersection(map(_declared_format, files)):
        raise InputError(f"{', '.join(sources)}: Spark reads plain text, not {min(marked_up)}. Convert it.")
    texts = _text(spark, sources, whole=True)
    is_export = sql.udf(opens_as_export, "boolean", useArrow=False)("text")
    _refuse(texts, is_export, "a bibliography", "Convert it to JSON Lines with `topicite import`.")
    return texts.select("text")


def _records(lines: DataFrame) -> DataFrame:
    """With a map of `fields`, in which a value that is no string stands as its JSON."""
    fields = sql.from_json("text", "map<string, string>")
    records = lines.where(lines.text.rlike(r"\S")).withColumn("fields", fields)
    _refuse(records, records.fields.isNull(), *_NOT_AN_OBJECT)
    return records


def _fields(records: DataFrame) -> list[str]:
    uses = records.select(sql.explode(sql.map_keys("fields")).alias("key")).groupBy("key").count()
    return [key for key, _ in uses.orderBy(sql.desc("count"), "key").head(_MOST_FIELDS)] or ["text"]


def _parsed(file: str, line: str) -> dict[str, Any]:
    """Spark is less strict: it would drop whatever follows a line's first object."""
    try:
        return json.loads(line)
    except ValueError:
        raise _bad_line(file, line[:_EXCERPT], *_NOT_AN_OBJECT) from None


def _text_of_field(records: DataFrame, name: str) -> Column:
    """Python writes pandas' missing values as NaN, which Spark puts in quotation marks."""
    field = records.fields[name]
    as_list = sql.from_json("text", StructType().add(name, ArrayType(StringType())))[name]
    words = sql.when(field.startswith("["), sql.array_join(as_list, " "))
    return sql.coalesce(words, sql.nullif(field, sql.lit('"NaN"')))


def _check_cells(name: str, cells: list[Any]) -> None:
    """A local fit refuses nested data too, but takes lists of words as they are."""
    filled = [cell for cell in cells if cell]
    parts = [part for cell in filled for part in (cell if isinstance(cell, list) else [cell])]
    if any(isinstance(part, dict | list | Row) for part in parts):
        raise InputError(f"{name}: nested data. Give a row for each document, with its text in a column.")
    if filled and all(isinstance(cell, list) for cell in filled):
        raise InputError(
            f"{name}: the documents are lists, and --spark counts texts. "
            "Join each into a text, or count them with CountVectorizer for topicite.spark.LDA."
        )


def _refuse(lines: DataFrame, is_bad: Column, problem: str, cure: str) -> None:
    """Spark itself would drop or garble such a line in silence."""
    for file, start in lines.where(is_bad).select("file", sql.substring("text", 1, _EXCERPT)).head(1):
        raise _bad_line(file, start, problem, cure)


def _bad_line(file: str, start: str, problem: str, cure: str) -> InputError:
    return InputError(f"{file}, the line that starts {start!r}: {problem}. {cure}")


def _chosen(name: str, columns: list[str], reading: Reading) -> list[str]:
    return [columns[place] for place in text_columns(Table(name, columns, []), reading.text_columns)]


def _joined(table: DataFrame) -> DataFrame:
    cells = [
        table[f"`{column}`"].cast("array<string>" if kind.startswith("array") else "string")
        for column, kind in table.dtypes
    ]
    return table.select(sql.concat_ws(" ", *cells).alias("text"))
