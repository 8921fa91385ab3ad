"""The files that a draft pulls in: found on disk or among uploads, each read once, within limits."""

import os
import posixpath
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from topicite.drafts.draft import Draft, Original
from topicite.drafts.limits import MAX_FILES, MAX_NESTING, MAX_TEXT_BYTES
from topicite.errors import InputError
from topicite.files.reading import decode, read_bytes


class Disk:
    def find(self, name: str) -> str | None:
        # Unlike Path.is_file, this answers False to a name that is too long.
        return name if os.path.isfile(name) else None  # noqa: PTH113

    def identity(self, name: str) -> str:
        return os.path.realpath(name)

    def read(self, name: str) -> bytes:
        return read_bytes(Path(name), MAX_TEXT_BYTES)


class Uploads:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files

    def find(self, name: str) -> str | None:
        # A browser sends files without their folders.
        return next((known for known in (name, posixpath.basename(name)) if known in self._files), None)

    def identity(self, name: str) -> str:
        return name

    def read(self, name: str) -> bytes:
        return self._files[name]


class Includes:
    """Adds files to a draft. What cannot be included becomes one of the draft's warnings."""

    def __init__(self, draft: Draft, folder: Disk | Uploads) -> None:
        self._draft, self._folder = draft, folder
        self._open = [draft.name]
        self._bases = [draft.name]
        """The open files in whose folders includes are looked for, the last one first."""
        self._seen = {folder.identity(draft.name)}
        self._size = self._lookups = 0

    def add(self, name: str, data: bytes, encoding: str | None = None) -> str:
        self._size += len(data)
        if self._size > MAX_TEXT_BYTES:
            raise InputError(
                f"{name}: the draft passes the limit of {MAX_TEXT_BYTES // 2**20} MiB of text. "
                "Give one chapter at a time."
            )
        text, encoding = (data.decode(encoding), encoding) if encoding else decode(data, name)
        if "\0" in text:
            raise InputError(f"{name}: not a text file. Give plain text, Markdown, LaTeX, .docx or PDF.")
        self._draft.files[name], self._draft.originals[name] = text, Original(data, encoding)
        return text

    @contextmanager
    def entering(self, target: str, suffix: str = "", is_base: bool = False) -> Iterator[str | None]:
        """Include `target` from the current file. Yields its name, or None if there is nothing to read."""
        name = self._find([target + suffix, target])
        if name is None:
            self._warn(f'includes "{target}", which was not found; its text is left out.')
        elif (identity := self._folder.identity(name)) in map(self._folder.identity, self._open):
            self._warn(f'includes "{target}" in a cycle; it is read only once. Remove that include.')
        elif identity not in self._seen:
            if len(self._open) >= MAX_NESTING:
                raise InputError(
                    f"{name}: includes nest deeper than the limit of {MAX_NESTING}. Flatten them."
                )
            self._seen.add(identity)
            self.add(name, self._folder.read(name))
            self._open.append(name)
            bases, self._bases = self._bases, self._bases + [name] * is_base
            yield name
            self._open.pop()
            self._bases = bases
            return
        yield None

    def beside(self, target: str) -> str:
        """The text of a settings file beside the draft, if there is one."""
        name = self._find([target])
        return decode(self._folder.read(name), name).text if name else ""

    def add_bibliography(self, target: str, suffix: str = "") -> None:
        if isinstance(self._folder, Uploads):
            return  # a path would invite the caller to open whatever file an upload names
        name = self._find([target + suffix, target])
        if name is None:
            self._warn(f'names the bibliography "{target}", which was not found.')
        elif Path(name) not in self._draft.bibliographies:
            self._draft.bibliographies.append(Path(name))

    def _find(self, targets: Iterable[str]) -> str | None:
        self._lookups += 1
        if self._lookups > MAX_FILES:
            raise InputError(
                f"{self._open[-1]}: names more than {MAX_FILES:,} files. Give one chapter at a time."
            )
        for target in targets:
            for origin in (*reversed(self._bases), self._open[-1]):
                name = posixpath.normpath(Path(origin).parent.joinpath(target).as_posix())
                if found := self._folder.find(name):
                    return found
                self._draft.missing.append(name)
        return None

    def _warn(self, message: str) -> None:
        self._draft.warnings.append(f"{self._open[-1]}: {message}")
