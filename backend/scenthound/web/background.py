"""Long work that outlives its request: one job at a time, each with progress and a stop."""

import logging
import os
import threading
import time
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

from fastapi import FastAPI

from scenthound.errors import InputError
from scenthound.store.refusals import Unavailable

# One core is left to live sessions and requests.
THREADS = max(1, (os.cpu_count() or 1) - 1)
_MOST_JOBS = 32
_ERROR_KEPT_SECONDS = 60
_log = logging.getLogger(__name__)


@dataclass
class Job:
    patience: float  # it stops when nobody has asked after it for so many seconds
    asked_at: float = field(default_factory=time.monotonic)
    started: bool = False
    stopping: bool = False
    done: int = 0
    total: int = 0
    error: str | None = None
    failed_at: float = 0.0

    @property
    def unwanted(self) -> bool:
        return self.stopping or time.monotonic() > self.asked_at + self.patience

    def on_progress(self, done: int, total: int) -> bool:
        self.done, self.total = done, total
        return self.unwanted

    def to_json(self) -> dict[str, Any]:
        state = "failed" if self.error else "running" if self.started else "waiting"
        return {"state": state, "done": self.done, "total": self.total, "error": self.error}


class Background:
    """A job is known while it waits or runs, and for a minute after it fails."""

    def __init__(self, patience: float = float("inf")) -> None:
        self._patience = patience
        self._jobs: dict[Hashable, Job] = {}
        self._lock = threading.RLock()
        self._thread = ThreadPoolExecutor(1, "background")

    def find(self, key: Hashable) -> Job | None:
        with self._lock:
            long_ago = time.monotonic() - _ERROR_KEPT_SECONDS
            self._jobs = {
                name: job
                for name, job in self._jobs.items()
                if not job.error or job.failed_at > long_ago
            }
            if job := self._jobs.get(key):
                job.asked_at = time.monotonic()
            return job

    def start(self, key: Hashable, work: Callable[[Job], None]) -> Job:
        """Unless the same job is under way."""
        with self._lock:
            if (job := self.find(key)) and not (job.error or job.stopping):
                return job
            if len(self._jobs) >= _MOST_JOBS:
                raise Unavailable("Too much is waiting to be validated. Try again in a moment.")
            job = self._jobs[key] = Job(self._patience)
        self._thread.submit(self._run, key, job, work)
        return job

    def _run(self, key: Hashable, job: Job, work: Callable[[Job], None]) -> None:
        job.started, error = True, None
        try:
            if not job.unwanted:
                work(job)
        except InputError as refusal:
            error = str(refusal)
        except Exception:
            _log.exception("Background work failed")
            error = "The work failed. The server's log says why."
        with self._lock:
            job.failed_at, job.error = time.monotonic(), error
            if not error and self._jobs.get(key) is job:
                del self._jobs[key]

    def close(self) -> None:
        with self._lock:
            for job in self._jobs.values():
                job.stopping = True
        self._thread.shutdown(wait=False, cancel_futures=True)


def background_lifespan(name: str, patience: float = float("inf")) -> Callable[[FastAPI], Any]:
    """For a router: keeps a Background at `app.state.<name>` while the server runs."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        setattr(app.state, name, background := Background(patience))
        try:
            yield
        finally:
            background.close()

    return lifespan
