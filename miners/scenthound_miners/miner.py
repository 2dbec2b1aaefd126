"""What every miner is: a stepper, driven from outside."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scenthound_miners.bias import DISLIKED, SEED, Bias, Rated
from scenthound_miners.finds import assess, new_finds, rescore, take
from scenthound_miners.guidance import MOST_FAVOUR, Guide, JudgedPool, cut_to_fit
from scenthound_miners.next_rules import Standing
from scenthound_miners.pool import Pool
from scenthound_miners.problem import Problem
from scenthound_miners.rule import Item, RuleArray, items_of
from scenthound_miners.sifting import Shape
from scenthound_miners.tidy import tidy
from scenthound_miners.workspace import new_workspace

STEP_EFFORT = 6_000_000  # roughly ten milliseconds
PROPOSALS = 10
_LAYERS = 4
_STOCK = 100  # rules kept from before the last round of feedback
_SETTLE = 4  # one turn in this many leaves the liked rules as they are


class Found(NamedTuple):
    items: tuple[Item, ...]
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
        self.guide: Guide | None = None  # takes effect at the next call of `steer`
        self._turn = 0
        self._round_start = 0  # the iterations before the present round
        self._round_steps = 0
        self._has_searched = False  # since it was last steered
        self._work = new_workspace(problem, seed)
        self._rated = new_finds(problem, 0)
        self._seeds: RuleArray = self._rated.rules  # liked rules and a person's own
        self._stock: RuleArray = self._rated.rules
        self._pool = self._new_pool()

    @abstractmethod
    def step(self) -> None: ...

    def start_from(self, rules: RuleArray) -> None:
        """Takes up what an earlier search found, as if it were its own. Call it first of all."""
        self._stock = rules
        self._pool.add(rescore(self.problem, self._work, rules))

    def steer(self, bias: Bias, rated: Sequence[Rated]) -> None:
        """Replaces all feedback. What was found so far is scored again."""
        self.problem = self.problem._replace(bias=bias)
        table = new_finds(self.problem, len(rated))
        for place, each in enumerate(rated):
            table.rules[place], table.covers[place] = each.rule, each.cover
        strict = self.problem._replace(bias=self.guide.strict) if self.guide else self.problem
        assess(strict, self._work, table)
        table.facts["opinion"] = [each.opinion for each in rated]
        disliked = table.facts["opinion"] == DISLIKED
        table.facts["max_overlap"][disliked] = [e.max_overlap for e in rated if e.opinion < 0]
        if self.guide:  # so that only a better rule, not a favoured one, can copy a liked one
            table.facts["score"] *= MOST_FAVOUR
        self._rated = take(table, table.facts["opinion"] != SEED)
        self._seeds = cut_to_fit(self.problem, table.rules[~disliked])
        if self._has_searched:
            # Feedback can be withdrawn, so what it pushes out of the pool is kept in stock.
            found = self._pool.finds.rules[self._pool.finds.facts["opinion"] == 0]
            reserves = self._pool.reserves() if isinstance(self._pool, JudgedPool) else found[:0]
            self._stock = np.concatenate([found, reserves, self._stock[:_STOCK]])
            self._has_searched = False
        self._pool = self._new_pool()
        earlier = np.concatenate([cut_to_fit(self.problem, self._stock), self._seeds])
        self._pool.add(rescore(strict, self._work, earlier))

    def rules(self, count: int) -> list[Found]:
        """The best rules that nobody has rated, by falling score."""
        pool = self._pool
        unrated = ((pool.layers | pool.finds.facts["opinion"]) == 0).nonzero()[0][:count]
        rules, _, facts = take(pool.finds, unrated)
        tidy(self.problem, self._work, rules)
        counts = facts["support"].tolist(), facts["hits"].tolist()
        return list(map(Found, map(items_of, rules.tolist()), *counts))

    def _new_pool(self) -> Pool:
        limits = self.problem.limits
        shape = Shape(_LAYERS, max(limits.top, PROPOSALS), 0, limits.drop_dominated)
        if self.guide:
            shape = shape._replace(layer_size=max(limits.top, 3 * PROPOSALS))  # to choose from
            return JudgedPool(shape, self._rated, self.guide, self.problem, self._work)
        return Pool(shape, self._rated)

    def _next_bias(self) -> None:
        if self.guide:
            self._turn += 1
            bias = self.guide.biases[self._turn % len(self.guide.biases)]
            self.problem = self.problem._replace(bias=bias)

    def _standing(self) -> Standing:
        kept, starts = self._pool.first_layer(), [self._pool.finds.rules, self._seeds]
        settled = kept.facts["opinion"] == DISLIKED
        if self.guide and self._turn % _SETTLE == 0:
            # On other turns the search may better a liked rule; on this one it seeks new ones.
            settled = kept.facts["opinion"] != 0
            kept = take(kept, np.argsort(~settled, kind="stable"))
        return Standing(kept, int(settled.sum()), np.concatenate(starts), self._pool.floor())

    @property
    def _round_iterations(self) -> int:
        return self.iterations - self._round_start

    def _end_step(self, round_over: bool) -> None:
        self.at_round_end, self._has_searched = round_over, True
        self._round_steps += 1
        if round_over:
            self.rounds, self._round_start, self._round_steps = self.rounds + 1, self.iterations, 0
