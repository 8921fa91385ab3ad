"""OpenAlex's answers, kept so that a second run, or one that resumes, asks only for what is new."""

import json
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

from topicite.errors import StorageError
from topicite.files.finding import cache_folder

DAYS_KEPT = 30


class Answers:
    def __init__(self, service: str, refresh: bool = False) -> None:
        self._service = service
        self._path = cache_folder() / "openalex.sqlite"
        expired = time.time() - DAYS_KEPT * 86_400
        self._oldest = time.time() if refresh else expired
        with self._database() as database:
            database.execute(
                "CREATE TABLE IF NOT EXISTS answers (question TEXT PRIMARY KEY, time REAL, json TEXT)"
            )
            database.execute("DELETE FROM answers WHERE time < ?", [expired])

    def recall(self, questions: list[str]) -> dict[str, Any]:
        """The answers that are known. None is one too: the service has no such work."""
        query = "SELECT json FROM answers WHERE question = ? AND time >= ?"
        with self._database() as database:
            return {
                question: json.loads(answer)
                for question in questions
                for (answer,) in database.execute(query, [f"{self._service} {question}", self._oldest])
            }

    def keep(self, answers: Mapping[str, Any]) -> None:
        rows = [
            (f"{self._service} {question}", time.time(), json.dumps(answers[question]))
            for question in answers
        ]
        with self._database() as database:
            database.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?, ?)", rows)

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._path)) as database, database:
                yield database
        except sqlite3.Error as error:
            raise StorageError(
                f"{self._path}: the cache cannot be used ({error}). Delete that file."
            ) from error
