"""A build that runs in the background, tells how far it is, and can be cancelled."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from topicite import progress
from topicite.errors import TopiciteError


class _CancelledError(Exception):
    pass


@dataclass
class BuildStatus:
    state: Literal["running", "done", "failed", "cancelled"] = "running"
    step: str = "Starting"
    share: float | None = None
    """How much of this step is done, if that is known."""
    message: str = ""
    summary: dict[str, Any] | None = None
    """As `topicite import --json` prints it."""


class Build:
    """Runs `job`, which returns the import summary and a message, and tells how far it is."""

    def __init__(self, job: Callable[[], tuple[dict[str, Any], str]]) -> None:
        self.status = BuildStatus()
        self._is_cancelled = False
        self._thread = threading.Thread(target=self._run, args=[job], daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        self._is_cancelled = True

    def stop(self) -> None:
        """Cancel, and wait until the uploaded files are cleared away."""
        self.cancel()
        self._thread.join()

    def _run(self, job: Callable[[], tuple[dict[str, Any], str]]) -> None:
        try:
            with progress.reporting_to(self._listen):
                summary, message = job()
            self.status = BuildStatus("done", message=message, summary=summary)
        except _CancelledError:
            self.status = BuildStatus("cancelled")
        except TopiciteError as error:
            self.status = BuildStatus("failed", message=str(error))
        except BaseException:
            self.status = BuildStatus("failed", message="The build failed. The terminal has the details.")
            raise

    @contextmanager
    def _listen(self, label: str, total: float | None) -> Iterator[progress.Advance]:
        outer, done = self.status, 0.0

        def advance(amount: float) -> None:
            nonlocal done
            if self._is_cancelled:
                raise _CancelledError
            done += amount
            self.status = BuildStatus(step=label, share=min(done / total, 1) if total else None)

        advance(0)
        yield advance
        self.status = outer if outer.share is not None else BuildStatus(step=label)
