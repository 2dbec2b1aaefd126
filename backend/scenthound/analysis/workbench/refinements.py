"""The best single condition on each column, within some of the rows."""

import numpy as np

from scenthound.analysis.coding import Coding
from scenthound.analysis.conditions import Condition
from scenthound.datasets.dataset import Mask
from scenthound_miners.bits import pack
from scenthound_miners.columnwise import best_on_each_column
from scenthound_miners.measures import F1, Scoring
from scenthound_miners.problem import Limits, bare_conclusions, pose
from scenthound_miners.rule import END, Item
from scenthound_miners.workspace import new_workspace


def best_conditions(coding: Coding, within: Mask, positives: Mask) -> list[Condition]:
    """Each leaves out a row of `within`, and has the best F1 there; recall is of all positives."""
    problem = pose(coding.index, positives[None], Scoring(F1, len(within), 1), Limits())
    items = np.empty((len(coding.columns), 3), dtype=np.int64)
    (conclusion,) = bare_conclusions(problem)
    best_on_each_column(problem, new_workspace(problem, 0), conclusion, pack(within), items)
    return [coding.condition(Item(*item)) for item in items.tolist() if item[0] != END]
