"""One file format for libraries and models: a ZIP of JSON and NumPy arrays, with no pickle.

`manifest.json` holds the format version and the kind of thing saved, and `state.json` the thing itself.
Each array is a `.npy` member that the state names. ZIP keeps a CRC-32 of every member.
"""

import json
import tokenize
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from topicite.errors import InputError, StorageError
from topicite.files.writing import replacing

FORMAT_VERSION = 1
State: TypeAlias = Mapping[str, Any]
"""JSON values, NumPy arrays and sparse matrices, nested freely. Tuples come back as lists."""

_MANIFEST = "manifest.json"
_ARRAY, _SPARSE = "topicite:array", "topicite:sparse"
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, tokenize.TokenError, EOFError, KeyError, OSError, RuntimeError,
    SyntaxError, TypeError, ValueError,
)  # fmt: skip


class _DamageError(StorageError):
    pass


def save(path: str | Path, kind: str, state: State) -> None:
    """Write atomically: after a crash or a full disk, `path` is still what it was."""
    path = Path(path)
    check_replaceable(path, kind)
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_MANIFEST), json.dumps({"format": FORMAT_VERSION, "kind": kind}))
        text = json.dumps(state, default=lambda value: _pack(archive, value))
        archive.writestr(zipfile.ZipInfo("state.json"), text)


def load(path: str | Path, kind: str) -> dict[str, Any]:
    found = kind_of(path)
    if found != kind:
        raise StorageError(f"{path}: holds a {found}, but a {kind} is needed here.")
    try:
        with zipfile.ZipFile(path) as archive:
            return json.loads(archive.read("state.json"), object_hook=lambda value: _unpack(archive, value))
    except _DAMAGE as error:
        raise damaged(path, error) from error


def check_replaceable(path: Path, kind: str) -> None:
    """Refuse a path that holds anything but an older or a damaged `kind`. Ask before a long job, too."""
    if is_saved(path):
        with suppress(_DamageError):
            if (found := kind_of(path)) != kind:
                raise InputError(f"{path}: holds a {found}, not a {kind}. Choose another path.")
    elif path.exists() and (path.is_dir() or path.stat().st_size):
        raise InputError(f"{path}: exists and was not saved by topicite. Choose another path.")


def is_saved(path: Path) -> bool:
    """Whether the file starts as ours do; true also of one that is cut short."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return _MANIFEST.encode() + b'{"format"' in file.read(64)


def kind_of(path: str | Path) -> str:
    if not Path(path).is_file():
        raise StorageError(f"{path}: no such file. Check the path.")
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = json.loads(archive.read(_MANIFEST))
        version, kind = int(manifest["format"]), manifest["kind"]
    except _DAMAGE as error:
        raise damaged(path, error) from error
    if version > FORMAT_VERSION:
        raise StorageError(
            f"{path}: saved by a newer topicite (format {version}). Upgrade topicite to open it."
        )
    return kind


def damaged(path: str | Path, cause: Exception) -> StorageError:
    return _DamageError(f"{path}: damaged, or not saved by topicite ({cause}). Restore it or make it again.")


def _pack(archive: zipfile.ZipFile, value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    if sparse.issparse(value):
        rows = value.tocsr()
        return {_SPARSE: [rows.data, rows.indices, rows.indptr], "shape": rows.shape}
    if not isinstance(value, np.ndarray):
        raise TypeError(f"cannot store a {type(value).__name__}")
    name = f"{len(archive.filelist)}.npy"
    with archive.open(zipfile.ZipInfo(name), "w", force_zip64=True) as member:
        np.lib.format.write_array(member, value, allow_pickle=False)
    return {_ARRAY: name}


def _unpack(archive: zipfile.ZipFile, value: dict[str, Any]) -> Any:
    if _ARRAY in value:
        with archive.open(value[_ARRAY]) as member:
            array = np.lib.format.read_array(member, allow_pickle=False)
            member.read()  # the checksum is compared at the end, which a damaged header could fall short of
        return array
    if _SPARSE in value:
        matrix = sparse.csr_array(tuple(value[_SPARSE]), shape=tuple(value["shape"]))
        matrix.check_format()
        return matrix
    return value
