"""Batch work: pure functions mapped over threads, or over a Dask cluster that a person names."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from scenthound.analysis.coding import Coding
from scenthound.analysis.task import Task
from scenthound.datasets.dataset import Dataset

Outcome = TypeVar("Outcome")
OnProgress = Callable[[int, int], bool | None]  # jobs done, and of how many; True stops the work
_REPORT_SECONDS = 0.1


class Stopped(Exception):
    """The person asked the work to stop."""

    def __str__(self) -> str:
        return "Validation was stopped."


class Shared:
    """What all jobs of a batch read. It goes to a cluster once, without its caches."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.stop = threading.Event()
        self._codings: dict[tuple[str, ...], Coding] = {}
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return Shared, (self.dataset,)

    def coding(self, task: Task) -> Coding:
        """For a task on all rows of the dataset, whatever its labels."""
        key = tuple(column.name for column in task.columns)
        with self._lock:
            if key not in self._codings:
                self._codings[key] = Coding(task.columns)
            return self._codings[key]

    def check(self) -> None:
        """Jobs call it between steps."""
        if self.stop.is_set():
            raise Stopped


Job = Callable[[Shared], Outcome]


@dataclass(frozen=True)
class Batch:
    """Where batch work runs, and who watches it. Neither changes a result."""

    scheduler: str | None = None
    on_progress: OnProgress | None = None

    def as_completed(
        self, jobs: Sequence[Job[Outcome]], dataset: Dataset, threads: int | None = None
    ) -> Iterator[tuple[int, Outcome]]:
        """Each job's place and outcome. Raises Stopped when `on_progress` says so."""
        with self._executor(Shared(dataset), threads) as (executor, shared):
            places = {executor.submit(job, shared): place for place, job in enumerate(jobs)}
            while places:
                if self.on_progress and self.on_progress(len(jobs) - len(places), len(jobs)):
                    raise Stopped
                for future in wait(places, _REPORT_SECONDS, FIRST_COMPLETED).done:
                    yield places.pop(future), future.result()

    def run(
        self, jobs: Sequence[Job[Outcome]], dataset: Dataset, threads: int | None = None
    ) -> list[Outcome]:
        outcomes = dict(self.as_completed(jobs, dataset, threads))
        return [outcomes[place] for place in range(len(jobs))]

    @contextmanager
    def _executor(self, shared: Shared, threads: int | None) -> Iterator[tuple[Executor, Any]]:
        if self.scheduler:
            from scenthound.analysis.cluster import cluster_executor

            with cluster_executor(self.scheduler, shared) as remote:
                yield remote
            return
        pool = ThreadPoolExecutor(threads or os.cpu_count(), thread_name_prefix="batch")
        try:
            yield pool, shared
        finally:
            shared.stop.set()
            pool.shutdown(cancel_futures=True)
