"""The conditions that may extend a description: on later columns, and able to beat the floor."""

import math

from scenthound_miners.arrays import Floats, Ints, Records
from scenthound_miners.binning import Listing, list_cover
from scenthound_miners.exact.bounds import best_with
from scenthound_miners.exact.stack import CUT, Plan, Stack
from scenthound_miners.goals import quality
from scenthound_miners.intervals import NO_ANCHOR, Span, best_run
from scenthound_miners.jit import routine
from scenthound_miners.measures import Goal
from scenthound_miners.problem import Problem
from scenthound_miners.refine import bin_column
from scenthound_miners.rule import NO_ITEM, VALUE_SET, Item
from scenthound_miners.scoring import counts_plainly
from scenthound_miners.workspace import Workspace

_INTERVALS, _VALUES, _SETS = range(3)


@routine
def _next_set(removed: int, filled: int, pruned: bool) -> int:
    """Depth first over the sets of bins to leave out; 0 after the last."""
    after = 0
    while removed >> after:
        after += 1
    if not pruned and after < filled:
        return removed | 1 << after
    while removed:
        if removed >> (after - 1):
            removed ^= 1 << (after - 1)
            if after < filled:
                return removed | 1 << after
        after -= 1
    return 0


@routine
def _move_on(cursors: Records, level: int, kind: int) -> None:
    cursor = cursors[level]
    if cursor["end"] == 0:
        cursor["end"] = 1 if kind == _VALUES else cursor["filled"]
    elif kind == _SETS:
        cursor["removed"] = _next_set(cursor["removed"], cursor["filled"], cursor["pruned"] != 0)
        if cursor["removed"] == 0:
            cursor["first"] = cursor["filled"]
    elif kind == _VALUES:
        cursor["first"] += 1
        cursor["end"] += 1
    elif not cursor["pruned"] and cursor["end"] > cursor["first"] + 1:
        cursor["end"] -= 1
    else:
        # All later runs lie within one that reaches the last bin.
        cursor["first"] = (
            cursor["filled"] if cursor["end"] == cursor["filled"] else cursor["first"] + 1
        )
        cursor["end"] = cursor["filled"]
    cursor["pruned"] = 0


@routine
def _total(totals: Floats, first: int, end: int, removed: int) -> float:
    total, place = totals[end] - totals[first], 0
    while removed >> place:
        if (removed >> place) & 1:
            total -= totals[place + 1] - totals[place]
        place += 1
    return float(total)


@routine
def _mask(ranks: Ints, filled: int, removed: int) -> int:
    mask = 0
    for place in range(filled):
        if not (removed >> place) & 1:
            mask |= 1 << ranks[place]
    return mask


@routine
def _open_column(
    problem: Problem, work: Workspace, stack: Stack, level: int, listing: Listing
) -> None:
    cursor = stack.cursors[level]
    filled = bin_column(problem, work, listing, stack.covers[level], cursor["column"])
    for place in range(filled + 1):
        stack.ranks[level, place] = work.bins.ranks[place]
        stack.supports[level, place] = work.bins.supports[place]
        stack.gains[level, place] = work.bins.gains[place]
    cursor["filled"], cursor["first"], cursor["end"], cursor["removed"] = filled, 0, 0, 0


@routine
def next_child(
    problem: Problem,
    work: Workspace,
    stack: Stack,
    plan: Plan,
    goal: Goal,
    label: int,
    level: int,
    deadline: int,
) -> Item:
    """NO_ITEM when the effort is spent, or when the cursor has passed the last column."""
    cursor, is_category, effort = stack.cursors[level], problem.index.is_category, work.effort
    ranks, supports, gains = stack.ranks[level], stack.supports[level], stack.gains[level]
    plain, listing, floor = counts_plainly(problem), Listing(-1, 1.0, True), plan.floor / plan.boost
    least = 1 if plan.on_positives else goal.min_support
    last = level + 1 == plan.depth
    scored_here = last and not plan.on_positives
    while effort[0] < deadline:
        column = cursor["column"]
        if cursor["first"] == cursor["filled"]:
            column = cursor["column"] = column + 1
            if column == len(is_category):
                break
            if problem.bias.column_weights[column] == -math.inf:
                continue
            if listing.support < 0:
                listing = list_cover(problem, work, label, stack.covers[level])
            _open_column(problem, work, stack, level, listing)
            if scored_here and not is_category[column]:
                stack.place[CUT] = 1
                span = Span(0, cursor["filled"], NO_ANCHOR)
                if not best_run(work.bins, span, goal, floor, listing.support - 1).end:
                    cursor["first"] = cursor["filled"]
            continue
        kind = _INTERVALS
        if is_category[column]:
            kind = _SETS if problem.limits.negations else _VALUES
        _move_on(stack.cursors, level, kind)
        first, end, removed = cursor["first"], cursor["end"], cursor["removed"]
        effort[0] += 15
        if first == cursor["filled"]:
            continue
        support = int(_total(supports, first, end, removed))
        gain = _total(gains, first, end, removed)
        if support < least or (plain and best_with(goal, gain, int(gain)) <= floor):
            cursor["pruned"] = 1
            continue
        if support == cursor["support"]:
            continue
        stack.place[CUT] |= last
        if scored_here and quality(goal, support, gain) <= floor:
            continue
        if kind == _SETS:
            return Item(column, _mask(ranks, end, removed), VALUE_SET)
        return Item(column, ranks[first], ranks[end - 1])
    return NO_ITEM
