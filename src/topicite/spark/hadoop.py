"""Small files wherever Spark can write: a local path, HDFS or an object store."""

import tempfile
from pathlib import Path
from typing import Any

from py4j.protocol import Py4JJavaError
from pyspark import SparkContext

from topicite import storage
from topicite.errors import StorageError
from topicite.storage import State


class Place:
    """A file or folder. PySpark has no file API, so this calls Hadoop's in the driver's JVM."""

    def __init__(self, context: SparkContext, address: str) -> None:
        self.context, self.address = context, address
        jvm: Any = context._jvm
        self._path_of = jvm.org.apache.hadoop.fs.Path
        self._path = self._path_of(address)
        self._files = self._path.getFileSystem(context._jsc.hadoopConfiguration())

    def __truediv__(self, name: str) -> "Place":
        return self._at(self._path_of(self._path, name))

    @property
    def parent(self) -> "Place":
        return self._at(self._path.getParent())

    @property
    def name(self) -> str:
        return self._path.getName()

    def children(self) -> list["Place"]:
        found = self._files.listStatus(self._path) if self._files.exists(self._path) else []
        return [self._at(status.getPath()) for status in found]

    def delete(self) -> None:
        self._files.delete(self._path, True)

    def save(self, kind: str, state: State) -> None:
        """As `topicite.storage` does, to a new name. The file appears whole or not at all."""
        partial = self.parent / f"{self.name}.partial"
        with tempfile.TemporaryDirectory() as folder:
            storage.save(local := Path(folder, self.name), kind, state)
            self._files.copyFromLocalFile(self._path_of(local.as_uri()), partial._path)
        if not self._files.rename(partial._path, self._path):
            raise StorageError(f"{self.address}: could not be written. Check the folder's permissions.")

    def load(self, kind: str) -> dict[str, Any]:
        with tempfile.TemporaryDirectory() as folder:
            local = Path(folder, self.name)
            try:
                self._files.copyToLocalFile(self._path, self._path_of(local.as_uri()))
                return storage.load(local, kind)
            except Py4JJavaError as error:
                cause = error.java_exception.getMessage()
                raise StorageError(f"{self.address}: unreadable ({cause}). Restore it.") from None
            except StorageError as error:
                raise StorageError(str(error).replace(str(local), self.address)) from None

    def _at(self, path: Any) -> "Place":
        return Place(self.context, path.toString())
