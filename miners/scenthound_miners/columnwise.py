"""The best single condition on every column, for a person who edits a rule."""

from scenthound_miners.arrays import Bits, Ints
from scenthound_miners.binning import list_cover
from scenthound_miners.intervals import NO_ANCHOR, Span
from scenthound_miners.jit import kernel
from scenthound_miners.problem import Problem
from scenthound_miners.refine import best_in_span, bin_column, condition_for
from scenthound_miners.rule import NO_ITEM, RuleArray, put
from scenthound_miners.scoring import aim_at
from scenthound_miners.workspace import Workspace


@kernel
def best_on_each_column(
    problem: Problem, work: Workspace, conclusion: RuleArray, cover: Bits, items: Ints
) -> None:
    """Fills `items`, (columns, 3), with NO_ITEM where a column has no condition to offer."""
    goal = aim_at(problem, work, conclusion)
    listing = list_cover(problem, work, conclusion[0, 1], cover)
    for column in range(len(items)):
        filled = bin_column(problem, work, listing, cover, column)
        span = Span(0, filled, NO_ANCHOR)
        run = best_in_span(problem, work.bins, column, span, goal, 0.0, listing.support)
        put(
            items,
            column,
            condition_for(problem, work.bins, filled, column, run) if run.end else NO_ITEM,
        )
