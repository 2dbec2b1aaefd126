"""The miners' best condition on each column, ranked, on an index that outlives one request."""

from collections.abc import Container
from functools import lru_cache
from threading import Lock

from scenthound.analysis.coding import Coding
from scenthound.analysis.conditions import Condition
from scenthound.analysis.goal import Goal
from scenthound.analysis.unions import Counts
from scenthound.analysis.workbench.refinements import best_conditions
from scenthound.datasets.dataset import Mask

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
