"""Quick sets of rules on random parts of the rows, cheap enough to be made by the hundred."""

from typing import NamedTuple

from scenthound_miners.arrays import Bits
from scenthound_miners.binning import list_cover
from scenthound_miners.bits import (
    ONE,
    copy_bits,
    count,
    count_common,
    intersect,
    lowest_bit,
    toggle,
)
from scenthound_miners.finds import Finds, record
from scenthound_miners.intervals import NO_ANCHOR, Run, Span, run_of
from scenthound_miners.jit import kernel, routine
from scenthound_miners.measures import F1, Goal
from scenthound_miners.problem import Problem, has_room
from scenthound_miners.randomness import below, uniform
from scenthound_miners.refine import Move, best_in_span, bin_column, condition_for
from scenthound_miners.rule import (
    END,
    LABEL,
    NO_ITEM,
    Item,
    RuleArray,
    condition_count,
    insert,
    put,
    remove,
    slot_of,
)
from scenthound_miners.scoring import aim_at, cover_of
from scenthound_miners.workspace import CURRENT, REST, TRIAL, Workspace

SAMPLED = 0.6  # of the rows, for each draft
_COLUMN_SHARES = (0.15, 0.4, 1.0)  # tried for a condition, by the drafts in turn
_FEWEST_COLUMNS = 3.0
_INTERVALS_EVERY = 4  # other drafts bound a column on one side only, which overfits less


class Style(NamedTuple):
    share: float  # of the columns
    intervals: bool


@routine
def _best_cut(work: Workspace, filled: int, goal: Goal, floor: float) -> Run:
    """The best run that starts at the first bin or ends at the last."""
    best = Run(floor, 0, 0)
    for edge in range(1, filled):
        for run in (run_of(work.bins, goal, 0, edge), run_of(work.bins, goal, edge, filled)):
            if run.quality > best.quality:
                best = run
    return best


@routine
def _with_margins(problem: Problem, work: Workspace, filled: int, column: int, run: Run) -> Item:
    """Bounds halfway to the nearest value that they keep out."""
    column, low, high = condition_for(problem, work.bins, filled, column, run)
    if not problem.index.is_category[column]:
        if run.first:
            low = (work.bins.ranks[run.first - 1] + low) // 2 + 1
        if run.end < filled:
            high = (high + work.bins.ranks[run.end]) // 2
    return Item(column, low, high)


@routine
def _best_move(
    problem: Problem, work: Workspace, rule: RuleArray, goal: Goal, floor: float, style: Style
) -> Move:
    """The best condition to add, among the sampled rows that are still uncovered."""
    cover, columns = work.covers[REST], len(problem.index.distinct)
    cover_of(problem, work, rule, cover)
    intersect(cover, work.covers[TRIAL], cover)
    listing, best = list_cover(problem, work, 0, cover), Move(floor, NO_ITEM)
    offset = below(work.random, columns)
    for turn in range(columns):
        column = (turn + offset) % columns
        if uniform(work.random) >= style.share or slot_of(rule, Item(column, 0, 0)) >= 0:
            continue
        filled = bin_column(problem, work, listing, cover, column)
        if style.intervals or problem.index.is_category[column]:
            span = Span(0, filled, NO_ANCHOR)
            run = best_in_span(problem, work.bins, column, span, goal, best.score, listing.support)
        else:
            run = _best_cut(work, filled, goal, best.score)
        if run.end:
            best = Move(run.quality, _with_margins(problem, work, filled, column, run))
    return best


@routine
def _draft_rule(
    problem: Problem, work: Workspace, goal: Goal, style: Style, finds: Finds, found: int
) -> int:
    """Grows a rule greedily, recording each stage. Returns the new count of finds."""
    rule, score, revisions = work.rules[CURRENT], 0.0, 0
    rule[1, 0] = END
    # A draft that tries every column also reconsiders two of its conditions, once it is grown.
    while revisions <= (2 if style.share >= 1 else 0):
        replaced = NO_ITEM
        if revisions and condition_count(rule) > 1:
            replaced = remove(rule, revisions)
        move = Move(score, NO_ITEM)
        if has_room(problem, rule):
            move = _best_move(problem, work, rule, goal, score + 1e-12, style)
        if move.item.column == END:
            insert(rule, replaced)
        else:
            insert(rule, move.item)
            score, found = move.score, record(problem, work, rule, 0.0, finds, found)
        revisions += revisions > 0 or move.item.column == END
    return found


@routine
def _sample(work: Workspace, rows: Bits, into: Bits) -> None:
    copy_bits(rows, into)
    for word in range(len(rows)):
        bits = rows[word]
        while bits:
            if uniform(work.random) >= SAMPLED:
                toggle(into, word * 64 + lowest_bit(bits))
            bits &= bits - ONE


@kernel
def draft(
    problem: Problem, work: Workspace, rows: Bits, drafts: int, rules_each: int, finds: Finds
) -> int:
    """Covers the first label on samples of `rows`, by F1. Returns the number of finds."""
    rule, left, cover = work.rules[CURRENT], work.covers[TRIAL], work.covers[REST]
    put(rule, 0, Item(LABEL, 0, 0))
    rule[1, 0] = END
    whole, found = aim_at(problem, work, rule), 0
    for number in range(drafts):
        share = _COLUMN_SHARES[number % len(_COLUMN_SHARES)]
        share = max(share, _FEWEST_COLUMNS / len(problem.index.distinct))
        style = Style(share, number % _INTERVALS_EVERY == _INTERVALS_EVERY - 1)
        _sample(work, rows, left)
        sampled, positives = count(left), count_common(left, work.positives)
        least = max(1, round(whole.min_support * sampled / whole.rows))
        for _ in range(rules_each if positives else 0):
            covered_hits = positives - count_common(left, work.positives)
            goal = Goal(F1, sampled, positives, 1.0, least, sampled - count(left), covered_hits)
            found = _draft_rule(problem, work, goal, style, finds, found)
            if not condition_count(rule):
                break
            cover_of(problem, work, rule, cover)
            for word in range(len(left)):
                left[word] &= ~cover[word]
    return found
