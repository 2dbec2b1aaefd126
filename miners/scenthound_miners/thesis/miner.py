"""The stepper of the thesis's search."""

from collections.abc import Sequence

import numpy as np

from scenthound_miners.bias import Bias, Rated
from scenthound_miners.finds import take
from scenthound_miners.mcts import Budget, Grower, Mapper, Mcts, Yield
from scenthound_miners.miner import STEP_EFFORT
from scenthound_miners.next_rules import Standing
from scenthound_miners.problem import ANY_LABEL, Problem, bare_conclusions
from scenthound_miners.randomness import new_state
from scenthound_miners.thesis.actions import list_actions
from scenthound_miners.thesis.iteration import play
from scenthound_miners.thesis.policies import BY_LABEL, GEN, Policies
from scenthound_miners.thesis.state import END_OF_KEPT, NEXT, longest_way, new_notes, new_path
from scenthound_miners.tree import ROOT, new_tree, plant


def _same_space(first: Bias, second: Bias) -> bool:
    """Whether both pin the same rows and ban the same columns and labels."""
    ours, theirs = (
        (bias.rows.tobytes(), bias.pins, np.isinf(weights).tobytes())
        for bias in (first, second)
        for weights in [np.append(bias.column_weights, bias.label_weights)]
    )
    return ours == theirs


class ThesisGrower(Grower):
    def __init__(
        self, problem: Problem, node_cap: int, seed: int, number: int, policies: Policies
    ) -> None:
        super().__init__(problem, 0, seed, number)
        self._node_cap, self._salt = node_cap, new_state(seed, number)[0]
        self.start(problem, policies)

    def start(self, problem: Problem, policies: Policies) -> None:
        """With a new tree."""
        conclusions = bare_conclusions(problem)
        self.tree = new_tree(self._node_cap + 2 * len(conclusions), longest_way(problem))
        self.policies, self._actions, self._bias = policies, list_actions(problem), problem.bias
        self._notes = new_notes(self.tree, self._actions, policies, self._salt)
        self._path = new_path(problem, policies)
        for conclusion in conclusions:
            node = self.tree.path[plant(self.tree, conclusion) - 1]
            if problem.limits.max_labels > 1 and problem.limits.target == ANY_LABEL:
                self._notes.nodes["action"][node] = conclusion[0, 1]

    def grow(self, problem: Problem, standing: Standing, iterations: int) -> Yield:
        if problem.bias is not self._bias:
            self._actions, self._bias = list_actions(problem), problem.bias
        state = (self._work, self.tree, self._notes, self._actions, self.policies, self._path)
        done, found = play(problem, *state, standing.floor, (iterations, STEP_EFFORT), self._finds)
        return done, take(self._finds, slice(found))

    @property
    def exhausted(self) -> bool:
        kept = self._path.kept
        return bool(self._notes.nodes["exhausted"][ROOT] and kept[NEXT] == kept[END_OF_KEPT])


class ThesisMcts(Mcts):
    """Every node of a tree is offered to the result, so an exhausted tree has met the optimum."""

    def __init__(
        self, problem: Problem, seed: int, budget: Budget, policies: Policies, mapper: Mapper = map
    ) -> None:
        super().__init__(problem, seed, budget._replace(trees=0), mapper)
        self._trees = [
            ThesisGrower(problem, budget.node_cap, seed, number, policies)
            for number in range(budget.trees)
        ]
        self.growers = list(self._trees)
        self._policies = policies
        self._ratings: Sequence[Rated] = ()
        self._scores_changed = False  # since the trees were started

    @property
    def nodes(self) -> int:
        return sum(int(each.tree.used[0]) for each in self._trees)

    def step(self) -> None:
        if self.complete:
            return
        super().step()
        if not any(each.exhausted for each in self._trees):
            return
        # Closing on the positives can lose the optimum, as when it breaks the minimum support.
        skipped_covers = self._trees[0].policies.expand == BY_LABEL and not np.all(
            self.problem.index.is_category
        )
        if skipped_covers:
            self._start(self._policies._replace(expand=GEN))
        elif self._scores_changed:
            self._start(self._trees[0].policies)
        else:
            self.complete = self.budget_spent = True
            if not self.at_round_end:
                self._end_step(round_over=True)

    def steer(self, bias: Bias, rated: Sequence[Rated]) -> None:
        before = self.problem.bias
        super().steer(bias, rated)
        self._ratings, self._scores_changed = rated, True
        if self.complete or not _same_space(bias, before):
            self._start(self._policies)

    def _start(self, policies: Policies) -> None:
        self.complete = self._scores_changed = False
        for each in self._trees:
            each.start(self.problem, policies)
            each.take_hints(self._ratings, 0.0)
