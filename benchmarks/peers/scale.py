"""Threads, large tables and memory. These have floors of their own and no peer."""

import multiprocessing
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Any, NamedTuple, TypeVar

import numpy as np

from benchmarks.peers.contest import Contest
from benchmarks.report import Row, duration, judged, megabytes, times
from scenthound.analysis.mine import mine
from scenthound.analysis.search import Search, compile_kernels
from scenthound.analysis.settings import Settings
from scenthound.datasets.dataset import Column, Dataset
from scenthound_miners.thesis.miner import ThesisMcts

Answer = TypeVar("Answer")
_SHAPES = ((10_000, 100), (100_000, 100), (5_000, 5_000))
_BUDGETS = {"mcts": {"iterations": 200}, "beam": {}}
_NODES = 200_000


def generated(rows: int, columns: int) -> Dataset:
    """Normal noise, with a label that is likelier inside a box on the first three columns."""
    random = np.random.default_rng(0)
    values = [random.normal(size=rows) for _ in range(columns)]
    inside = (values[0] > 0.3) & (np.abs(values[1]) < 0.8) & (values[2] < 0.5)
    return Dataset(
        name="generated",
        columns=tuple(Column(f"x{n}", "numeric", "descriptor", v) for n, v in enumerate(values)),
        labels={"target": random.random(rows) < np.where(inside, 0.8, 0.05)},
        row_numbers=np.arange(rows, dtype=np.int64) + 2,
    )


def _in_fresh_process(work: Callable[..., Answer], *arguments: Any) -> Answer:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), compile_kernels) as pool:
        return pool.submit(work, *arguments).result()


class _Scale(NamedTuple):
    indexing: float
    first_rules: float
    longest_step: float
    whole: float
    peak_megabytes: float


def _search_generated(rows: int, columns: int, algorithm: str) -> _Scale:
    dataset = generated(rows, columns)
    options = {"target": "target", "algorithm": algorithm, "threads": 1}
    settings = Settings.parse(options | _BUDGETS[algorithm])
    started = time.process_time()
    search = Search(dataset, settings)
    indexing = time.process_time() - started
    steps: list[float] = []
    first_rules = np.inf
    while not search.budget_spent:
        started = time.process_time()
        search.step()
        has_rules = first_rules == np.inf and search.rules()
        steps.append(time.process_time() - started)
        first_rules = sum(steps) if has_rules else first_rules
    whole, peak = indexing + sum(steps), megabytes(os.getpid(), "VmHWM")
    return _Scale(indexing, first_rules, max(steps), whole, peak)


def large_tables(_: list[Contest]) -> Iterator[Row]:
    """Generated tables: 200 iterations of MCTS, and a whole beam

    Floor: first rules within 2 s of indexing, under 2 GB, and ten times the rows in at most 15
    times the time. A pause waits for at most one step.
    """
    for algorithm in _BUDGETS:
        runs = [_in_fresh_process(_search_generated, *shape, algorithm) for shape in _SHAPES]
        growth = runs[1].whole / runs[0].whole
        for (rows, columns), run in zip(_SHAPES, runs, strict=True):
            yield {
                "Table": f"{rows:,} × {columns:,}",
                "Search": algorithm,
                "Indexing": duration(run.indexing),
                "First rules": judged(duration(run.first_rules), run.first_rules <= 2),
                "Longest step": duration(run.longest_step),
                "Whole search": duration(run.whole),
                "Against 10,000 rows": judged(f"{growth:.1f}×", growth <= 15)
                if run is runs[1]
                else None,
                "Peak memory": judged(f"{run.peak_megabytes:,.0f} MB", run.peak_megabytes < 2_000),
            }


def _grow_tree() -> tuple[int, float]:
    dataset = generated(1_000, 20)
    options = {"preset": "thesis", "iterations": _NODES, "node_cap": _NODES, "threads": 1}
    settings = Settings.parse({"target": "target", **options})
    compile_kernels(settings)
    before = megabytes(os.getpid(), "VmRSS")
    search = Search(dataset, settings)
    while not search.budget_spent:
        search.step()
    assert isinstance(search.miner, ThesisMcts)
    return search.miner.nodes, megabytes(os.getpid(), "VmRSS") - before


def tree_memory(_: list[Contest]) -> Iterator[Row]:
    """Memory of a tree grown with the thesis's policies, on 1,000 × 20

    Floor: at most 200 B a node, counting all that the process grew by.
    """
    nodes, growth = _in_fresh_process(_grow_tree)
    each = growth * 1e6 / nodes
    yield {
        "Nodes": f"{nodes:,}",
        "Growth": f"{growth:.1f} MB",
        "For each node": judged(f"{each:.0f} B", each <= 200),
    }


def threads(contests: list[Contest]) -> Iterator[Row]:
    """Two threads against one, in wall time, on the work of about a second

    Floor: 1.6×, with the same rules.
    """
    for contest in (each for each in contests if each.table.wide):
        dataset, task = contest.dataset, contest.table.options(no_validate=True)
        budget = mine(dataset, Settings.parse(task | {"seconds": 1, "threads": 1})).iterations
        one, two = (
            mine(dataset, Settings.parse(task | {"iterations": budget, "threads": count}))
            for count in (1, 2)
        )
        same = one.rules == two.rules
        yield {
            "Table": contest.table.name,
            "One thread": duration(one.search_seconds),
            "Two threads": duration(two.search_seconds),
            "Speed": times(one.search_seconds / two.search_seconds, 1.6),
            "Same rules": judged("yes" if same else "no", same),
        }
