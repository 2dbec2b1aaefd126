"""The miner for each algorithm of the settings."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import TypeVar

from scenthound.analysis.settings import Settings
from scenthound.errors import InputError
from scenthound_miners.beam import Beam
from scenthound_miners.mcts import Budget, Mcts
from scenthound_miners.miner import Miner
from scenthound_miners.problem import Problem

Outcome = TypeVar("Outcome")


@cache
def _helpers(count: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(count, thread_name_prefix="tree")


def _map_on_threads(
    threads: int, function: Callable[[int], Outcome], numbers: Iterable[int]
) -> list[Outcome]:
    """The caller works too, and takes back what no helper has begun, so it never waits idle."""
    first, *others = numbers
    futures = [_helpers(threads - 1).submit(function, number) for number in others]
    own = {first: function(first)}
    for number, future in reversed(list(zip(others, futures, strict=True))):
        if future.cancel():
            own[number] = function(number)
    outcomes = zip(others, futures, strict=True)
    return [own[first], *(own[each] if each in own else done.result() for each, done in outcomes)]


def new_miner(problem: Problem, settings: Settings) -> Miner:
    if settings.algorithm == "beam":
        return Beam(problem, settings.seed, settings.beam_width)
    if settings.algorithm != "mcts":
        raise InputError(f"The {settings.algorithm} search is not available.")
    threads = min(settings.threads or os.cpu_count() or 1, settings.trees)
    budget = Budget(settings.iterations or Budget().iterations, settings.trees, settings.node_cap)
    mapper = partial(_map_on_threads, threads) if threads > 1 else map
    return Mcts(problem, settings.seed, budget, mapper)
