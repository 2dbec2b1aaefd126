"""What every miner is: a stepper, driven from outside."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scenthound_miners.bias import DISLIKED, SEED, Bias, Rated
from scenthound_miners.finds import assess, new_finds, rescore, take
from scenthound_miners.next_rules import Standing
from scenthound_miners.pool import Pool, Shape
from scenthound_miners.problem import Problem
from scenthound_miners.rule import Item, RuleArray, items_of
from scenthound_miners.tidy import tidy
from scenthound_miners.workspace import new_workspace

STEP_EFFORT = 6_000_000  # roughly ten milliseconds
PROPOSALS = 10
_LAYERS = 4


class Found(NamedTuple):
    items: tuple[Item, ...]
    score: float  # the quality under the bias
    support: int
    hits: int


class Miner(ABC):
    """The contract, which one conformance suite checks for every miner.

    A step is a fixed amount of work, so the state is a function of the problem, the seed and the
    order of the calls to `step` and `steer`. Reading rules changes nothing.
    """

    def __init__(self, problem: Problem, seed: int) -> None:
        self.problem = problem
        self.iterations = 0
        self.rounds = 0
        self.at_round_end = False  # a guided session pauses here
        self.budget_spent = False  # an unguided run stops here
        self.complete = False  # the space is exhausted
        self._work = new_workspace(problem, seed)
        self._rated = new_finds(problem, 0)
        self._seeds: RuleArray = self._rated.rules  # liked rules and a person's own
        self._pool = self._new_pool()

    @abstractmethod
    def step(self) -> None: ...

    def steer(self, bias: Bias, rated: Sequence[Rated]) -> None:
        """Replaces all feedback. What was found so far is scored again."""
        self.problem = self.problem._replace(bias=bias)
        table = new_finds(self.problem, len(rated))
        for place, each in enumerate(rated):
            table.rules[place], table.covers[place] = each.rule, each.cover
        assess(self.problem, self._work, table)
        for facts, each in zip(table.facts, rated, strict=True):
            facts["opinion"] = each.opinion
            if each.opinion == DISLIKED:
                facts["max_overlap"] = each.max_overlap
        self._rated = take(table, table.facts["opinion"] != SEED)
        self._seeds = table.rules[table.facts["opinion"] != DISLIKED]
        earlier = np.concatenate([self._pool.finds.rules, self._seeds])
        self._pool = self._new_pool()
        self._pool.add(rescore(self.problem, self._work, earlier))

    def rules(self, count: int) -> list[Found]:
        """The best rules that nobody has rated, by falling score."""
        pool = self._pool
        unrated = np.flatnonzero((pool.layers == 0) & (pool.finds.facts["opinion"] == 0))[:count]
        rules, facts = pool.finds.rules[unrated], pool.finds.facts[unrated]
        tidy(self.problem, self._work, rules)
        counts = (facts[name].tolist() for name in ("score", "support", "hits"))
        return list(map(Found, map(items_of, rules.tolist()), *counts))

    def _new_pool(self) -> Pool:
        limits = self.problem.limits
        return Pool(
            Shape(_LAYERS, max(limits.top, PROPOSALS), 0, limits.drop_dominated), self._rated
        )

    def _standing(self) -> Standing:
        kept, starts = self._pool.first_layer(), [self._pool.finds.rules, self._seeds]
        disliked = int((kept.facts["opinion"] == DISLIKED).sum())
        return Standing(kept, disliked, np.concatenate(starts), self._pool.floor())

    def _end_step(self, round_over: bool) -> None:
        self.at_round_end = round_over
        self.rounds += round_over
