"""The best condition, or the best label, to add to a rule."""

import math
from typing import NamedTuple

from scenthound_miners.arrays import Bits, Floats
from scenthound_miners.bias import leaning, taste
from scenthound_miners.binning import Listing, fill_bins, list_cover, sort_by_mean_gain
from scenthound_miners.bits import count, count_common, intersect
from scenthound_miners.goals import goal_for, quality
from scenthound_miners.index import rank_of
from scenthound_miners.intervals import NO_ANCHOR, Run, Span, best_bin, best_run
from scenthound_miners.jit import routine
from scenthound_miners.measures import Goal
from scenthound_miners.problem import Problem
from scenthound_miners.randomness import below, uniform
from scenthound_miners.rule import (
    LABEL,
    LAST_BIT,
    NO_ITEM,
    VALUE_SET,
    Item,
    RuleArray,
    slot_of,
)
from scenthound_miners.scoring import gain_of
from scenthound_miners.workspace import SPARE, Bins, Workspace

# Even a thorough scan reads only about this many cells, so that steps stay short on huge tables.
THOROUGH = 1_000_000
_EFFORT_A_COLUMN = 60


class Move(NamedTuple):
    score: float
    item: Item  # NO_ITEM when nothing beat the floor


class Scan(NamedTuple):
    floor: float  # the score to beat
    anchor: int  # a row that the condition must keep, or NO_ANCHOR
    share: float  # of the columns to try
    cells: int  # to read at most, which may lower that share


@routine
def bin_column(
    problem: Problem, work: Workspace, listing: Listing, cover: Bits, column: int
) -> int:
    filled = fill_bins(problem.index, work, listing, cover, column)
    work.effort[0] += _EFFORT_A_COLUMN + 2 * filled
    if problem.index.is_category[column] and problem.limits.negations:
        return sort_by_mean_gain(work.bins, filled)
    return filled


@routine
def best_in_span(
    problem: Problem, bins: Bins, column: int, span: Span, goal: Goal, floor: float, support: int
) -> Run:
    """The best run that makes a condition on this column and leaves out a row of the cover."""
    if problem.index.is_category[column] and not problem.limits.negations:
        return best_bin(bins, span, goal, floor, support - 1)
    return best_run(bins, span, goal, floor, support - 1)


@routine
def condition_for(problem: Problem, bins: Bins, filled: int, column: int, run: Run) -> Item:
    if problem.index.is_category[column] and problem.limits.negations:
        mask = 0
        for each in range(run.first, run.end):
            mask |= 1 << bins.ranks[each]
        return Item(column, mask, VALUE_SET)
    low, high = bins.ranks[run.first], bins.ranks[run.end - 1]
    if problem.index.is_category[column]:
        return Item(column, low, high)
    # A bound that cuts nothing off stays open, or it would hinder later changes to the rule.
    highest = problem.index.distinct[column] - 1
    return Item(column, low if run.first else 0, high if run.end < filled else highest)


@routine
def _bin_of(problem: Problem, bins: Bins, filled: int, column: int, row: int) -> int:
    """The bin that holds this row; `filled` if it misses the value."""
    rank = rank_of(problem.index, column, row)
    if rank == problem.index.distinct[column]:
        return filled
    if problem.index.is_category[column] and problem.limits.negations:
        rank = min(rank, LAST_BIT)
    place = 0
    while bins.ranks[place] != rank:
        place += 1
    return place


@routine
def best_condition(
    problem: Problem,
    work: Workspace,
    rule: RuleArray,
    cover: Bits,
    goal: Goal,
    scan: Scan,
    appeal: Floats,
) -> Move:
    """`appeal` raises each column's chance of being among those tried."""
    best = Move(scan.floor, NO_ITEM)
    listing = list_cover(problem, work, rule[0, 1], cover)
    if listing.support <= goal.min_support:
        return best
    columns, weight = len(appeal), leaning(problem.bias, rule, 1)
    share = min(scan.share, max(scan.cells / listing.support, 2.0) / columns)
    offset = below(work.random, columns)
    work.effort[0] += 3 * columns
    for turn in range(columns):
        column = turn + offset if turn + offset < columns else turn + offset - columns
        if share < 1 and uniform(work.random) >= share * appeal[column]:
            continue
        factor = taste(weight + problem.bias.column_weights[column])
        if factor == 0 or slot_of(rule, Item(column, 0, 0)) >= 0:
            continue
        filled = bin_column(problem, work, listing, cover, column)
        anchor = NO_ANCHOR
        if scan.anchor != NO_ANCHOR:
            anchor = _bin_of(problem, work.bins, filled, column, scan.anchor)
        span, floor = Span(0, filled, anchor), best.score / factor
        run = best_in_span(problem, work.bins, column, span, goal, floor, listing.support)
        if run.end:
            work.effort[0] += 10 * filled
            item = condition_for(problem, work.bins, filled, column, run)
            best = Move(run.quality * factor, item)
    return best


@routine
def score_with_label(
    problem: Problem, work: Workspace, rule: RuleArray, cover: Bits, label: int
) -> float:
    """The rule's score with one more label. `work.positives` has those of its present labels."""
    if slot_of(rule, Item(LABEL, label, 0)) >= 0:
        return -math.inf
    positives, support = work.covers[SPARE], count(cover)
    intersect(work.positives, problem.labels[label], positives)
    covered_hits = count_common(problem.covered, positives)
    goal = goal_for(problem.scoring, count(positives), count(problem.covered), covered_hits)
    work.effort[0] += _EFFORT_A_COLUMN + 2 * len(cover)
    if support < goal.min_support:
        return -math.inf
    factor = taste(leaning(problem.bias, rule, 0) + problem.bias.label_weights[label])
    return quality(goal, support, gain_of(problem, positives, label, cover)) * factor
