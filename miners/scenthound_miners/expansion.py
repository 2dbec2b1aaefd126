"""The beam's kernels: the best refinements of its rules, and the polish of its last level."""

from typing import NamedTuple

from scenthound_miners.arrays import Floats, Ints
from scenthound_miners.bias import leaning, taste
from scenthound_miners.binning import list_cover
from scenthound_miners.bits import count, count_common
from scenthound_miners.finds import Finds, record
from scenthound_miners.intervals import NO_ANCHOR, Span
from scenthound_miners.jit import kernel, routine
from scenthound_miners.measures import Goal
from scenthound_miners.polish import polish, polish_labels
from scenthound_miners.problem import Problem, has_room
from scenthound_miners.refine import best_in_span, bin_column, condition_for, score_with_label
from scenthound_miners.rule import (
    LABEL,
    Item,
    RuleArray,
    condition_count,
    copy_rule,
    insert,
    item_at,
    label_count,
    put,
    slot_of,
)
from scenthound_miners.scoring import aim_at, counts_plainly, cover_of, score_of
from scenthound_miners.workspace import CURRENT, REST, Workspace

FIRST_PIECES = 8  # disjoint conditions tried on each column, for a rule's first condition
_GAIN = 1 + 1e-9


class Shortlist(NamedTuple):
    """The best refinements of one rule."""

    scores: Floats
    items: Ints  # (capacity, 3)
    spans: Ints  # (FIRST_PIECES + 1, 2) parts of a column that are still to be tried


@routine
def _admit(shortlist: Shortlist, score: float, item: Item) -> float:
    """Keeps the list sorted, drops its worst, and returns the score to beat from now on."""
    scores, place = shortlist.scores, len(shortlist.scores) - 1
    while place and scores[place - 1] < score:
        scores[place] = scores[place - 1]
        put(shortlist.items, place, item_at(shortlist.items, place - 1))
        place -= 1
    scores[place] = score
    put(shortlist.items, place, item)
    return float(scores[-1])


@routine
def _list_conditions(
    problem: Problem, work: Workspace, rule: RuleArray, goal: Goal, shortlist: Shortlist
) -> None:
    cover, spans, floor = work.covers[REST], shortlist.spans, shortlist.scores[-1]
    listing, weight = list_cover(problem, work, rule[0, 1], cover), leaning(problem.bias, rule, 1)
    for column in range(len(problem.index.distinct)):
        factor = taste(weight + problem.bias.column_weights[column])
        if factor == 0 or slot_of(rule, Item(column, 0, 0)) >= 0:
            continue
        filled = bin_column(problem, work, listing, cover, column)
        spans[0, 0], spans[0, 1] = 0, filled
        pending, pieces = 1, 1 if condition_count(rule) else FIRST_PIECES
        while pending and pieces:
            pending -= 1
            span = Span(spans[pending, 0], spans[pending, 1], NO_ANCHOR)
            run = best_in_span(
                problem, work.bins, column, span, goal, floor / factor, listing.support
            )
            if run.end:
                item = condition_for(problem, work.bins, filled, column, run)
                floor = _admit(shortlist, run.quality * factor, item)
                work.effort[0] += 10 * filled
                spans[pending, 1] = run.first
                spans[pending + 1, 0], spans[pending + 1, 1] = run.end, span.end
                pending, pieces = pending + 2, pieces - 1


@kernel
def expand(
    problem: Problem,
    work: Workspace,
    members: RuleArray,
    effort: int,
    shortlist: Shortlist,
    finds: Finds,
) -> tuple[int, int]:
    """Refines members until the effort is spent. Returns how many, and the number of finds."""
    end, found = work.effort[0] + effort, 0
    child, cover = work.rules[CURRENT], work.covers[REST]
    for member in range(len(members)):
        if work.effort[0] >= end:
            return member, found
        rule = members[member]
        goal = aim_at(problem, work, rule)
        cover_of(problem, work, rule, cover)
        floor = 0.0
        if condition_count(rule):
            floor = max(score_of(problem, work.aim, goal, rule, cover), 0.0) * _GAIN
        for place in range(len(shortlist.scores)):
            shortlist.scores[place] = floor
        # Without false alarms to shed, a further condition can only lose hits.
        pure = counts_plainly(problem) and count_common(cover, work.aim) == count(cover)
        if has_room(problem, rule) and not pure:
            _list_conditions(problem, work, rule, goal, shortlist)
        if label_count(rule) < problem.limits.max_labels:
            for label in range(len(problem.labels)):
                score = score_with_label(problem, work, rule, cover, label)
                if score > shortlist.scores[-1]:
                    _admit(shortlist, score, Item(LABEL, label, 0))
        for place in range(len(shortlist.scores)):
            if shortlist.scores[place] > floor:
                copy_rule(rule, child)
                insert(child, item_at(shortlist.items, place))
                found = record(problem, work, child, 0.0, finds, found)
    return len(members), found


@kernel
def polish_all(
    problem: Problem, work: Workspace, members: RuleArray, effort: int, appeal: Floats, finds: Finds
) -> tuple[int, int]:
    """Like `expand`, with each member's polished form as its one child."""
    end, found, rule = work.effort[0] + effort, 0, work.rules[CURRENT]
    for member in range(len(members)):
        if work.effort[0] >= end:
            return member, found
        copy_rule(members[member], rule)
        polish(problem, work, rule, aim_at(problem, work, rule), appeal)
        if problem.limits.max_labels > 1:
            polish_labels(problem, work, rule)
        found = record(problem, work, rule, 0.0, finds, found)
    return len(members), found
