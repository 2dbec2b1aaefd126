"""The stepper of both exact searches.

Filters make the k-th best score so far useless as a floor: one better rule can push several out.
So a sweep finds the plain best rules among those that no settled rule excludes, and settles as
many as it can. Without a limit on overlap, one sweep is enough.
"""

import weakref
from collections.abc import Iterator, Sequence

import numpy as np

from scenthound_miners.beam import Beam
from scenthound_miners.bias import Bias, Rated, taste
from scenthound_miners.exact.conclusions import conclusion_batches
from scenthound_miners.exact.offers import mark_open
from scenthound_miners.exact.stack import CONCLUSION, CUT, LEVEL, NO_LEVEL, Plan, new_stack
from scenthound_miners.exact.walk import walk
from scenthound_miners.finds import Finds, join, new_finds, rescore, take
from scenthound_miners.miner import PROPOSALS, STEP_EFFORT, Miner
from scenthound_miners.pool import Pool
from scenthound_miners.problem import Problem
from scenthound_miners.scoring import counts_plainly
from scenthound_miners.sifting import Shape

_STEPS_A_ROUND = 25
_STEPS_BEFORE_SCOUTING = 5
_SCOUT_WIDTH, _SCOUT_STEPS = 50, 100
_FINDS_A_CALL = 256
_EFFORT_A_CALL = 200_000
_CANDIDATES = 2_000  # of a sweep, when overlap is limited
_JUDGED = 200  # rules that are settled under a guide
_UNLIMITED = 2**62


class Exact(Miner):
    """An iteration is a description whose cover was computed."""

    def __init__(
        self, problem: Problem, seed: int, iterations: int | None, relevant: bool = False
    ) -> None:
        """`iterations` make a round, and the budget; without them the budget is never spent."""
        super().__init__(problem, seed)
        self._seed, self._round_size, self._relevant = seed, iterations, relevant
        self._finds = new_finds(problem, _FINDS_A_CALL)
        self._start(())

    def steer(self, bias: Bias, rated: Sequence[Rated]) -> None:
        """The proof begins again. A guide's judge has no bounds: it ranks the best by quality."""
        super().steer(self.guide.strict if self.guide else bias, rated)
        self._start(rated)

    def step(self) -> None:
        if self.complete:
            return
        candidates = self._candidates
        self._deadline = int(self._work.effort[0]) + STEP_EFFORT
        if not next(self._scouting, False):
            while self._work.effort[0] < self._deadline and self._visits_left():
                if not next(self._proving, False):
                    self.complete = True
                    break
        if not self.complete and self._candidates is not candidates:
            self._pool.add(self._candidates)
        overdue = not self._round_size and self._round_steps + 1 == _STEPS_A_ROUND
        self._end_step(round_over=overdue or not self._visits_left() or self.complete)
        self.budget_spent |= self.complete or bool(self._round_size and self.rounds)

    def _start(self, rated: Sequence[Rated]) -> None:
        self.complete, self._deadline = False, 0
        limits = self.problem.limits
        self._size = max(limits.top, _JUDGED if self.guide else PROPOSALS)
        self._room = max(_CANDIDATES, 2 * self._size) if limits.max_overlap < 1 else self._size
        self.budget_spent = bool(self._round_size and self.rounds)
        self._round_start = self.iterations
        self._candidates: Finds = take(self._finds, slice(0))
        shape = Shape(1, self._size, 0, limits.drop_dominated)
        self._settled = Pool(shape, self._rated)
        # By weak references, as in the beam.
        self._proving: Iterator[bool] = Exact._prove(weakref.proxy(self))
        self._scouting: Iterator[bool] = Exact._scout(weakref.proxy(self), rated)

    def _visits_left(self) -> int:
        return (self._round_size or _UNLIMITED) - self._round_iterations

    def _scout(self, rated: Sequence[Rated]) -> Iterator[bool]:
        """Yields whether it used the step. In a large space, a beam sets a high floor early.

        Its rules are not known to be relevant, so they only stand in for want of any that are.
        """
        yield from [False] * (0 if self.guide and not self._relevant else _STEPS_BEFORE_SCOUTING)
        if self._relevant and len(self._candidates.facts):
            return
        beam = Beam(self.problem, self._seed, _SCOUT_WIDTH)
        beam.guide = self.guide
        beam.steer(self.guide.biases[0] if self.guide else self.problem.bias, rated)
        for _ in range(_SCOUT_STEPS):
            if beam.budget_spent:
                return
            beam.step()
            self._pool.add(self._adopt(beam._pool.finds))
            yield True

    def _prove(self) -> Iterator[bool]:
        settled = self._settled
        while True:
            self._adopt(self._pool.finds)
            yield from Exact._sweep(self)
            before, candidates = len(settled.layers), self._candidates
            settled.add(candidates)
            unrated = settled.finds.facts["opinion"] == 0
            drained = len(candidates.facts) < self._room or len(settled.layers) <= before
            if drained or np.count_nonzero(unrated) >= self._size:
                break
            self._pool.add(candidates)
            self._candidates = take(candidates, slice(0))
        if not self.guide:
            self._pool = settled
            return
        if self._relevant:
            self._pool = self._new_pool()
        self._pool.add(take(settled.finds, unrated))

    def _sweep(self) -> Iterator[bool]:
        """Iterative deepening: general rules come first, and raise the floor for the others."""
        problem, boost = self.problem, self._boost()
        columns = int(np.count_nonzero(problem.bias.column_weights > -np.inf))
        room = max(problem.limits.max_conditions - problem.bias.pins, 0)
        closes = self._relevant or room >= columns
        deepest = columns if closes else room
        plan = Plan(self._relevant, closes, -1, min(1, deepest), 0.0, boost)
        while True:
            stack = new_stack(problem, plan.depth)
            for conclusions in conclusion_batches(problem):
                stack.place[CONCLUSION], stack.place[LEVEL] = 0, NO_LEVEL
                while stack.place[CONCLUSION] < len(conclusions):
                    yield True
                    limits = (self._visits_left(), self._deadline - int(self._work.effort[0]))
                    plan, rivals = plan._replace(floor=self._floor()), self._settled.finds
                    visits, found = walk(
                        problem, self._work, stack, plan, conclusions, rivals, limits, self._finds
                    )
                    self.iterations += visits
                    self._work.effort[0] += _EFFORT_A_CALL
                    self._admit(take(self._finds, slice(found)))
            if plan.depth == deepest or not stack.place[CUT]:
                return
            plan = plan._replace(known_depth=plan.depth, depth=min(2 * plan.depth, deepest))

    def _boost(self) -> float:
        bias, limits = self.problem.bias, self.problem.limits
        columns = np.sort(bias.column_weights.clip(0))[-limits.max_conditions :]
        labels = np.sort(bias.label_weights.clip(0))[-limits.max_labels :]
        most = taste(float(columns.sum() + labels.sum() + bias.length_weights.max(initial=0)))
        return most if counts_plainly(self.problem) else most * (1 + 1e-6)

    def _floor(self) -> float:
        scores = self._candidates.facts["score"]
        return float(scores[-1]) if len(scores) == self._room else 0.0

    def _adopt(self, finds: Finds) -> Finds:
        """Scores rules from elsewhere, and admits those that no settled rule excludes."""
        finds = rescore(self.problem, self._work, finds.rules[finds.facts["opinion"] == 0])
        if self._relevant:
            return finds
        is_open = np.empty(len(finds.facts), dtype=np.bool_)
        mark_open(finds, self._settled.finds, self.problem.limits.drop_dominated, is_open)
        self._admit(take(finds, is_open))
        return finds

    def _admit(self, finds: Finds) -> None:
        """Keeps the best candidates, each cover once."""
        if not len(finds.facts):
            return
        finds = join([self._candidates, finds])
        facts = finds.facts
        order = np.lexsort((facts["size"], -facts["support"], -facts["score"]))
        firsts = np.sort(np.unique(facts["key"][order], return_index=True)[1])
        self._candidates = take(finds, order[firsts[: self._room]])
        self._work.effort[0] += len(facts) * (100 + len(self._work.positives))
