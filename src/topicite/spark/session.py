"""A Spark session for one command."""

import os
import re
import shutil
import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

from topicite.errors import TopiciteError

_LOOPBACK = "127.0.0.1"
_EVERYWHERE = {"spark.app.name": "topicite", "spark.ui.showConsoleProgress": "false"}
_ON_ONE_MACHINE = {
    "spark.driver.host": _LOOPBACK,
    "spark.driver.bindAddress": _LOOPBACK,
    "spark.ui.enabled": "false",
    "spark.log.level": "OFF",
}
_PYTHON_ERROR = re.compile(r"^(?!java)[\w.]+Error: (.+)", re.MULTILINE)


def has_java() -> bool:
    return bool(os.environ.get("JAVA_HOME") or shutil.which("java"))


@contextmanager
def session(master: str, settings: Mapping[str, str] | None = None) -> Iterator[SparkSession]:
    """A local master listens on loopback only, and its workers run this very Python."""
    if not has_java():
        raise TopiciteError("Spark needs Java 17 or later. Install it, and put it on PATH or set JAVA_HOME.")
    is_local = master.startswith("local")
    if is_local:
        os.environ.update(SPARK_LOCAL_IP=_LOOPBACK, PYSPARK_PYTHON=sys.executable)
    builder = SparkSession.builder.config(
        map={**_EVERYWHERE, **(_ON_ONE_MACHINE if is_local else {}), **(settings or {})}
    )
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*pandas", FutureWarning)  # no data passes through pandas
            with builder.master(master).getOrCreate() as spark:
                yield spark
    except Py4JJavaError as error:
        raise _failure(master, error.java_exception.getMessage()) from error
    except PySparkException as error:
        raise _failure(master, error) from error


def _failure(master: str, cause: object) -> TopiciteError:
    """Of a long report, what a Python worker raised or else the first line."""
    report = str(cause).strip()
    if "JAVA_GATEWAY_EXITED" in report:
        return TopiciteError(
            f"Spark did not start on {master}; its own message is above. "
            "Give a master such as 'local[*]', yarn or spark://HOST:7077, and Java 17 or later."
        )
    reason = found[1] if (found := _PYTHON_ERROR.search(report)) else report.partition("\n")[0]
    return TopiciteError(f"Spark failed on {master}: {reason}")
