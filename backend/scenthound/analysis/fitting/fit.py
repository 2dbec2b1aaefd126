"""One whole fit of a combination: drafts, the choice of its size, and searches that better it.

A change that alters its results needs a new ENGINE_VERSION, which checkpoints and workers compare.
"""

import time
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from scenthound.analysis.coding import Coding
from scenthound.analysis.fitting.candidates import Candidates, Size
from scenthound.analysis.fitting.sizing import best_size, held_out_scores, loosest_size
from scenthound.analysis.rules import Rule
from scenthound.analysis.search import Search
from scenthound.analysis.settings import Settings
from scenthound.analysis.space import Space
from scenthound.analysis.task import Task
from scenthound.analysis.validation.groups import FOLDS, Groups
from scenthound.analysis.validation.resampling import held_out_rows, strata_of
from scenthound.datasets.dataset import Column, Dataset, Mask
from scenthound_miners.arrays import Bits, Ints
from scenthound_miners.bits import pack, unpack
from scenthound_miners.drafts import draft
from scenthound_miners.finds import Finds, join, new_finds, rescore, take
from scenthound_miners.margins import widen
from scenthound_miners.problem import slots_for
from scenthound_miners.rule import RuleArray, items_of, new_rule
from scenthound_miners.tidy import tidy
from scenthound_miners.workspace import new_workspace

DRAFTS = 36  # for each inner fold
DRAFT_ROWS, DRAFT_POSITIVES = 10_000, 500  # a sample with both is enough to draft on
ITERATIONS = 100  # of each search, unless a budget is set: a longer one finds mostly chance


class Recipe(NamedTuple):
    settings: Settings  # with a label as the target, and F1 as the measure
    max_rules: int
    steps: int | None = None  # of each search, in place of `settings.seconds`
    size: Size | None = None  # in place of the one that inner folds would choose


class Fit(NamedTuple):
    rules: tuple[Rule, ...]
    size: Size
    steps: int  # of its longest search


def fit(
    dataset: Dataset,
    groups: Groups,
    recipe: Recipe,
    should_stop: Callable[[], bool | None],
    coding: Coding | None = None,
) -> Fit:
    """Sees nothing but `dataset`. When told to stop, it returns the best so far."""
    fitter = _Fitter(Space(Task(dataset, recipe.settings), coding), recipe, should_stop)
    size = fitter.choose_size(groups)
    members = fitter.better(size)
    rules = sorted(fitter.named(members), key=lambda rule: -rule.quality)
    return Fit(tuple(rules), size, fitter.steps)


@cache
def rehearse_fit() -> None:
    """Calls the kernels that a fit adds to a search. Stopped from the start, it runs no search."""
    rows, settings = np.arange(30), Settings(target="b")
    toy = Dataset("toy", (Column("a", "numeric", "descriptor", rows * 1.0),), {"b": rows > 9}, rows)
    fitter = _Fitter(Space(Task(toy, settings)), Recipe(settings, 1), lambda: True)
    fitter.named(fitter.better(fitter.choose_size(rows)))
    rescore(fitter.problem, fitter.work, fitter.finds.rules)


class _Fitter:
    def __init__(
        self, space: Space, recipe: Recipe, should_stop: Callable[[], bool | None]
    ) -> None:
        self.space, self.problem, self.task = space, space.problem, space.task
        self.recipe, self.should_stop = recipe, should_stop
        self.work = new_workspace(self.problem, recipe.settings.seed)
        self.drafted = self.finds = new_finds(self.problem, 0)
        self.steps = 0

    def choose_size(self, groups: Groups) -> Size:
        loosest, folds = loosest_size(self.space, self.recipe.max_rules), []
        drafting = self._drafting_rows()
        for held_out in held_out_rows(groups, strata_of(self.task), self.task.settings.seed):
            folds.append((pack(~held_out), self._draft(pack(~held_out & drafting))))
            if self.should_stop():
                break
        self.drafted = self.finds = join([drafted for _, drafted in folds])
        if self.recipe.size or len(folds) < FOLDS:
            return self.recipe.size or loosest
        scores = held_out_scores(self.space, loosest, folds)
        return best_size(scores, loosest, self.task.goal(self.space.labels).positives)

    def _drafting_rows(self) -> Mask:
        """All rows, or a sample of a large table: the later searches see them all."""
        rows, positives = self.task.dataset.rows, self.task.goal(self.space.labels).positives
        share = max(DRAFT_ROWS / rows, DRAFT_POSITIVES / positives)
        return np.random.default_rng(self.task.settings.seed).random(rows) < share

    def _draft(self, rows: Bits) -> Finds:
        rules_each = self.recipe.max_rules + 1
        stages = min(self.problem.limits.max_conditions, 10) + 2
        finds = new_finds(self.problem, DRAFTS * rules_each * stages)
        found = draft(self.problem, self.work, rows, DRAFTS, rules_each, finds)
        return take(finds, slice(found))

    def better(self, size: Size) -> Ints:
        """Searches for each rule's best replacement in turn, on what the others leave uncovered."""
        candidates, members = self._unite(size)
        for place in range(size.rules):
            if place > len(members) or self.should_stop():
                break
            others = candidates.cover(members[np.arange(len(members)) != place])
            found = self._search(size, unpack(others, self.task.dataset.rows))
            self.finds = join([self.finds, rescore(self.problem, self.work, found)])
            candidates, members = self._unite(size)
        return members

    def _unite(self, size: Size) -> tuple[Candidates, Ints]:
        candidates = Candidates(self.space, self.finds, self.problem.bias.rows, self.drafted)
        return candidates, candidates.unions(size)[-1]

    def _search(self, size: Size, covered: Mask) -> RuleArray:
        settings, steps = self.task.settings, self.recipe.steps
        limits = {"min_support": size.min_support, "threads": 1}
        if settings.algorithm != "relevant":
            limits["max_conditions"] = size.conditions
        if not (settings.iterations or settings.seconds) and settings.algorithm == "mcts":
            limits |= {"iterations": ITERATIONS, "trees": 1}
        settings = settings.model_copy(update=limits)
        search = Search(self.task.dataset, settings, covered, self.space.coding)
        deadline = time.perf_counter() + (settings.seconds or np.inf)
        while True:
            search.step()
            over = search.steps >= steps if steps else time.perf_counter() >= deadline
            if over or search.budget_spent or self.should_stop():
                break
        self.steps, slots = max(self.steps, search.steps), slots_for(self.problem.limits)
        rules = [new_rule(slots, each.items) for each in search.miner.rules(settings.top)]
        return np.array(rules, dtype=np.int64).reshape(-1, slots, 3)

    def named(self, members: Ints) -> list[Rule]:
        rules = self.finds.rules[members]
        tidy(self.problem, self.work, rules)
        for rule in rules:
            widen(self.problem, self.work, rule)
        conditions = (map(self.space.coding.condition, items_of(r)[1:]) for r in rules.tolist())
        return [self.task.score(each, self.space.labels) for each in conditions]
