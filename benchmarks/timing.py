"""Times Scenthound's searches in CPU seconds, indexing and the making of rules included."""

import math
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from scenthound.analysis.rules import Rule
from scenthound.analysis.search import Search, compile_kernels
from scenthound.analysis.settings import Settings
from scenthound.datasets.dataset import Dataset


class Timed(Protocol):
    @property
    def seconds(self) -> float: ...


Outcome = TypeVar("Outcome", bound=Timed)


@dataclass(frozen=True)
class Run:
    rules: list[Rule]
    seconds: float
    iterations: int
    complete: bool


@contextmanager
def one_core() -> Iterator[None]:
    """Keeps this thread, and every thread and process that it starts, on one core (Linux)."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def fastest(attempt: Callable[[], Outcome]) -> Outcome:
    """The fastest of seven attempts, or of as many as start within two seconds."""
    outcomes = [attempt()]
    while len(outcomes) < 7 and sum(outcome.seconds for outcome in outcomes) < 2:
        outcomes.append(attempt())
    return min(outcomes, key=lambda outcome: outcome.seconds)


def run_search(
    dataset: Dataset,
    options: dict[str, Any],
    within: float = math.inf,
    until: Callable[[list[Rule]], bool] | None = None,
) -> Run:
    """Runs one thread until its budget is spent, or `until` accepts its rules.

    `within` replaces the budget: no step starts that would end after that many seconds. Looking
    at the rules between steps is the benchmark's work, so only the last look is counted.
    """
    unbounded = {} if within == math.inf else {"seconds": 1e9}
    settings = Settings.parse({"threads": 1, "guided": False} | unbounded | options)
    compile_kernels(settings)
    started = time.process_time()
    search = Search(dataset, settings)
    spent, last_step = time.process_time() - started, 0.0
    while not search.budget_spent and spent + last_step < within:
        started = time.process_time()
        search.step()
        last_step = time.process_time() - started
        spent += last_step
        if until and until(search.rules()):
            break
    started = time.process_time()
    rules = search.rules()
    return Run(rules, spent + time.process_time() - started, search.iterations, search.complete)
