"""The best single condition on each column, within some of the rows."""

from collections.abc import Container
from functools import lru_cache
from threading import Lock

import numpy as np

from scenthound.analysis.coding import Coding
from scenthound.analysis.conditions import Condition
from scenthound.analysis.goal import Goal
from scenthound.analysis.unions import Counts
from scenthound.datasets.dataset import Mask
from scenthound_miners.bits import pack
from scenthound_miners.columnwise import best_on_each_column
from scenthound_miners.measures import F1, Scoring
from scenthound_miners.problem import Limits, bare_conclusions, pose
from scenthound_miners.rule import END, Item
from scenthound_miners.workspace import new_workspace

_coding_of = lru_cache(maxsize=2)(Coding)
_indexing = Lock()  # a page asks several things at once, and one index serves them all


def ranked_conditions(
    goal: Goal, within: Mask, wanted: Mask, taken: Container[str] = ()
) -> list[Condition]:
    """By the F1 with which each picks the `wanted` rows out of those `within`."""
    if not (within & wanted).any():
        return []
    with _indexing:
        coding = _coding_of(tuple(goal.task.columns))
    fitted = [each for each in best_conditions(coding, within, wanted) if each.column not in taken]
    return sorted(fitted, key=lambda c: -Counts.of(within & c.matches(goal.dataset), wanted).f1)


def best_conditions(coding: Coding, within: Mask, positives: Mask) -> list[Condition]:
    """Each leaves out a row of `within`, and has the best F1 there; recall is of all positives."""
    problem = pose(coding.index, positives[None], Scoring(F1, len(within), 1), Limits())
    items = np.empty((len(coding.columns), 3), dtype=np.int64)
    (conclusion,) = bare_conclusions(problem)
    best_on_each_column(problem, new_workspace(problem, 0), conclusion, pack(within), items)
    return [coding.condition(Item(*item)) for item in items.tolist() if item[0] != END]
