"""The default Monte Carlo tree search: several trees that share what they find after each step."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from scenthound_miners.bias import Bias, Rated
from scenthound_miners.finds import Finds, new_finds, take
from scenthound_miners.guidance import MOST_FAVOUR
from scenthound_miners.miner import STEP_EFFORT, Miner
from scenthound_miners.next_rules import Standing, seek_next_rules
from scenthound_miners.playout import BEST_SCORE, TACTICS, Memory, Tactics, play
from scenthound_miners.problem import Problem, bare_conclusions, slots_for
from scenthound_miners.tree import new_tree, plant
from scenthound_miners.workspace import new_workspace

# By default a round has this many iterations or, where those are slow, this many steps.
ITERATIONS, _MOST_STEPS = 2_000, 200
_FINDS_A_STEP = 600
_BONUS = 0.3  # on Q, which is at most 1, for a rated rule's node; its ancestors get a part

Yield = tuple[int, Finds]  # iterations done, and what they found
Mapper = Callable[[Callable[[int], Yield], Iterable[int]], Iterable[Yield]]


class Budget(NamedTuple):
    iterations: int | None = None  # a round, over all trees
    trees: int = 2
    node_cap: int = 500_000  # for each tree
    tactics: Tactics = TACTICS


class Grower:
    """One tree, and all that its thread writes."""

    def __init__(
        self, problem: Problem, node_cap: int, seed: int, number: int, tactics: Tactics = TACTICS
    ) -> None:
        conclusions, columns = bare_conclusions(problem), len(problem.index.distinct)
        self.tree = new_tree(node_cap + 2 * len(conclusions), slots_for(problem.limits))
        for conclusion in conclusions[number:] + conclusions[:number]:
            plant(self.tree, conclusion)
        self._work = new_workspace(problem, seed, number + 1)
        self._memory = Memory(np.zeros(16), np.ones(columns), tactics)
        self._memory.levels[BEST_SCORE] = np.finfo(np.float32).tiny
        self._finds = new_finds(problem, _FINDS_A_STEP)
        self._owed = 0  # effort that the search for the next rules has yet to get

    def grow(self, problem: Problem, standing: Standing, iterations: int) -> Yield:
        work, before = self._work, int(self._work.effort[0])
        annealing = self._memory.tactics.annealing
        # The first steps are short, so that rules show at once and the trees learn of them.
        effort = min(STEP_EFFORT, STEP_EFFORT // 8 + before)
        limits = (iterations, int((effort - self._owed) * (1 - annealing)))
        done, found = play(problem, work, self.tree, self._memory, standing, limits, self._finds)
        played = int(work.effort[0]) - before
        self._owed += int(played * annealing / (1 - annealing))
        # After a long polish the rest waits for the next step, so that the trees keep pace.
        paid = min(self._owed, max(effort - played, 0))
        self._owed -= paid
        found = seek_next_rules(problem, work, standing, paid, self._finds, found)
        return done, take(self._finds, slice(found))

    def take_hints(self, rated: Sequence[Rated], best_score: float) -> None:
        """Raises or lowers Q on the way to each rated rule, in place of earlier hints."""
        bonuses = self.tree.nodes["bonus"]
        bonuses[: self.tree.used[0]] = 0
        for each in rated:
            path = self.tree.path[: plant(self.tree, each.rule)]
            sign = -1 if each.opinion < 0 else 1
            bonuses[path] += sign * _BONUS * np.linspace(0, 1, len(path)) ** 2
            bonuses[path] = bonuses[path].clip(-_BONUS, _BONUS)
        if rated and best_score > 0:
            self._memory.levels[BEST_SCORE] = best_score


class Mcts(Miner):
    def __init__(self, problem: Problem, seed: int, budget: Budget, mapper: Mapper = map) -> None:
        """`mapper` may run the trees on threads: the result is the same."""
        super().__init__(problem, seed)
        self._budget, self._mapper = budget, mapper
        self.growers = [
            Grower(problem, budget.node_cap, seed, number, budget.tactics)
            for number in range(budget.trees)
        ]

    def step(self) -> None:
        left = (self._budget.iterations or ITERATIONS) - self._round_iterations
        self._next_bias()
        standing = self._standing()

        def grow(number: int) -> Yield:
            share = (left + len(self.growers) - 1 - number) // len(self.growers)
            return self.growers[number].grow(self.problem, standing, share)

        counts, tables = zip(*self._mapper(grow, range(len(self.growers))), strict=True)
        self._pool.add(*tables)
        self.iterations += sum(counts)
        self._end_step(round_over=sum(counts) == left or self._is_overdue())
        self.budget_spent = self.rounds > 0

    def _is_overdue(self) -> bool:
        """Not before each tree has had an iteration for each label."""
        return (
            self._budget.iterations is None
            and self._round_steps + 1 >= _MOST_STEPS
            and self._round_iterations >= len(self.growers) * len(self.problem.labels)
        )

    def steer(self, bias: Bias, rated: Sequence[Rated]) -> None:
        super().steer(bias, rated)
        best_score = float(self._pool.finds.facts["score"].max(initial=0))
        best_score /= MOST_FAVOUR if self.guide else 1  # the judge's scale is not the kernels'
        for grower in self.growers:
            grower.take_hints(rated, best_score)
