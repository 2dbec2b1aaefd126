"""A search on a dataset, by name: the one stepper that commands, sessions and folds drive."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np

from scenthound.analysis.algorithms import new_miner
from scenthound.analysis.coding import Coding
from scenthound.analysis.feedback import Feedback, Rating
from scenthound.analysis.rules import Rule
from scenthound.analysis.settings import Algorithm, Settings
from scenthound.analysis.space import Space
from scenthound.analysis.steering.explanations import learned, reasons, tastes
from scenthound.analysis.steering.proposals import Proposal, choose
from scenthound.analysis.steering.steering import Steering
from scenthound.analysis.steering.tree_view import tree_view
from scenthound.analysis.task import Task
from scenthound.datasets.dataset import Column, Dataset, Mask
from scenthound_miners.bias import SEED
from scenthound_miners.mcts import Mcts
from scenthound_miners.miner import PROPOSALS, Found

# Raise it with any change that makes the same log give other rules.
ENGINE_VERSION = 2


class Search:
    """Deterministic, and not thread-safe. Reading its rules has no effect on it."""

    def __init__(
        self,
        dataset: Dataset,
        settings: Settings,
        already_covered: Mask | None = None,
        coding: Coding | None = None,
    ) -> None:
        self.task = Task(dataset, settings, already_covered)
        self.space = Space(self.task, coding)
        self.miner = new_miner(self.space.problem, self.task.settings)
        self.steering = Steering(self.space)
        self.steps = 0
        self._name = lru_cache(1_000)(self.space.rule)  # most rules outlast many frames

    def start_from(self, rules: Sequence[Rule]) -> None:
        """Takes up an earlier search's rules, which bias nothing. Call it first of all."""
        if coded := [each.rule for rule in rules if (each := self.space.rated(rule, SEED))]:
            self.miner.start_from(np.array(coded))

    def step(self) -> None:
        """A fixed amount of work: some ten milliseconds, more on a huge table."""
        self.miner.step()
        self.steps += 1

    def steer(self, feedback: Sequence[Feedback], prior: Sequence[Feedback] = ()) -> None:
        """Takes all standing feedback, in place of what it had; `prior` is from other sessions.

        Raises InputError, and changes nothing, if the feedback cannot be taken.
        """
        steering = Steering(self.space, feedback, prior, self.steering)
        if steering.is_neutral and self.steering.is_neutral:
            return
        guide, rated = steering.guide, steering.rated
        self.steering, self.miner.guide = steering, guide
        self.miner.steer(guide.biases[0] if guide else self.space.problem.bias, rated)

    def rules(self) -> list[Rule]:
        """The result so far, with every liked rule, by falling quality."""
        found = self._named(self.miner.rules(self.task.settings.top))
        return sorted([*self.steering.statements.liked, *found], key=lambda rule: -rule.quality)

    def proposals(self, count: int = PROPOSALS) -> list[Rule]:
        """Unrated rules, those that the person should like most first."""
        return [each.rule for each in self._proposals(count)]

    def insight(self) -> dict[str, Any]:
        """What the search has learned, why it offers each proposal, and its tree, as JSON."""
        strongest = tastes(self.steering)
        trees = [each.tree for each in self.miner.growers] if isinstance(self.miner, Mcts) else []
        return {
            "learned": learned(self.steering, strongest),
            "tastes": [
                {"name": each.name, "kind": each.kind, "weight": round(each.weight, 3)}
                for each in strongest
            ],
            "reasons": reasons(self.steering, self._proposals(PROPOSALS)),
            "tree": tree_view(self.steering, trees),
        }

    def _proposals(self, count: int) -> list[Proposal]:
        found = self.miner.rules(count if self.steering.is_neutral else 3 * count)
        return choose(self.steering, self._named(found), count)

    def _named(self, found: list[Found]) -> list[Rule]:
        pinned = self.steering.statements.pinned
        return [self._name(each, pinned) for each in found]

    @property
    def iterations(self) -> int:
        return self.miner.iterations

    @property
    def rounds(self) -> int:
        return self.miner.rounds

    @property
    def at_round_end(self) -> bool:
        return self.miner.at_round_end

    @property
    def complete(self) -> bool:
        return self.miner.complete

    @property
    def budget_spent(self) -> bool:
        """Where an unguided run stops, unless its driver runs out of `seconds` first."""
        settings = self.task.settings
        if self.complete or (settings.iterations and self.iterations >= settings.iterations):
            return True
        return self.miner.budget_spent and (settings.seconds is None or bool(settings.iterations))


def compile_kernels(*wanted: Settings, steered: bool = False) -> None:
    """Compiles, or loads from the cache, what these searches run; by default MCTS and the beam.

    `steered` adds what feedback needs. A second call costs nothing.
    """
    for settings in wanted or (Settings(algorithm="mcts"), Settings(algorithm="beam")):
        _rehearse(settings.algorithm, bool(settings.policies), steered)
        if settings.algorithm in ("exhaustive", "relevant"):
            _rehearse("beam", False, steered)  # which they send out when the space is large


@cache
def _rehearse(algorithm: Algorithm, thesis: bool, steered: bool) -> None:
    values = np.arange(12.0)
    toy = Dataset(
        "toy",
        tuple(Column(name, "numeric", "descriptor", values) for name in "ab"),
        {"label": values > 5},
        np.arange(12),
    )
    small = Settings(target="label", min_support=2, iterations=4, node_cap=100, trees=1)
    kind = {"algorithm": algorithm, "preset": "thesis" if thesis else None}
    search = Search(toy, small.model_copy(update=kind))
    while not (search.miner.budget_spent or search.complete):
        search.step()
    if steered:
        search.steer([Rating(type="like", rule=rule) for rule in search.rules()[:1]])
    search.rules()
