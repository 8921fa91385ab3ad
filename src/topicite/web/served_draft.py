"""The draft that was named on the command line, and the files that it includes."""

import secrets
from pathlib import Path

from topicite.drafts import Draft, read_draft
from topicite.files.finding import stamps


class ServedDraft:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.run = secrets.token_hex(4)
        """Tells this run of the server from the last, for a page that has stayed open."""
        self._stamps = stamps([path])
        self._version = 0

    def read(self) -> Draft:
        draft = read_draft(self.path)
        self._stamps = stamps([*map(Path, draft.files), *draft.bibliographies]) | self._stamps
        return draft

    def version(self) -> int:
        """Grows whenever one of the files has been saved."""
        now = stamps(map(Path, self._stamps))
        if now != self._stamps:
            self._stamps = now
            self._version += 1
        return self._version
