"""The miner for each algorithm of the settings."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import TypeVar

from scenthound.analysis.settings import Settings
from scenthound_miners.beam import Beam
from scenthound_miners.exact.miner import Exact
from scenthound_miners.mcts import Budget, Mcts
from scenthound_miners.miner import Miner
from scenthound_miners.problem import Problem
from scenthound_miners.thesis.miner import ThesisMcts
from scenthound_miners.thesis.policies import ITERATIONS, policies_for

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
        return Exact(problem, settings.seed, settings.iterations, settings.algorithm == "relevant")
    threads = min(settings.threads or os.cpu_count() or 1, settings.trees)
    named = settings.policies
    iterations = settings.iterations or (ITERATIONS if named else None)
    budget = Budget(iterations, settings.trees, settings.node_cap)
    mapper = partial(_map_on_threads, threads) if threads > 1 else map
    if named:
        policies = policies_for(named, has_numbers=not problem.index.is_category.all())
        return ThesisMcts(problem, settings.seed, budget, policies, mapper)
    return Mcts(problem, settings.seed, budget, mapper)
