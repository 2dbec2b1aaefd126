"""Climbing: replace one part of a rule by the best there is, until nothing improves."""

from scenthound_miners.arrays import Floats
from scenthound_miners.intervals import NO_ANCHOR
from scenthound_miners.jit import routine
from scenthound_miners.measures import Goal
from scenthound_miners.problem import Problem, has_room
from scenthound_miners.randomness import below
from scenthound_miners.refine import THOROUGH, Move, Scan, best_condition, score_with_label
from scenthound_miners.rule import (
    END,
    LABEL,
    NO_ITEM,
    Item,
    RuleArray,
    condition_count,
    insert,
    label_count,
    remove,
    size,
)
from scenthound_miners.scoring import aim_at, cover_of, score_of
from scenthound_miners.workspace import REST, Workspace

_GAIN = 1 + 1e-9  # a smaller one is rounding
_MOST_MOVES = 40


@routine
def polish(problem: Problem, work: Workspace, rule: RuleArray, goal: Goal, appeal: Floats) -> float:
    """Improves the conditions in place, toward `work.aim`, and returns the score."""
    rest = work.covers[REST]
    cover_of(problem, work, rule, rest)
    score = score_of(problem, work.aim, goal, rule, rest)
    turn, idle = below(work.random, condition_count(rule) + 1), 0
    for _ in range(_MOST_MOVES):
        # One turn for each condition, and one for adding a condition where there is room.
        turns = condition_count(rule) + has_room(problem, rule)
        if idle >= turns:
            break
        turn, idle = (turn + 1) % turns, idle + 1
        slot = label_count(rule) + turn
        best = Move(score * _GAIN, remove(rule, slot) if slot < size(rule) else NO_ITEM)
        cover_of(problem, work, rule, rest)
        if best.item.column != END and condition_count(rule) + problem.bias.pins:
            without = score_of(problem, work.aim, goal, rule, rest)
            if without >= score:
                best, score, idle = Move(without * _GAIN, NO_ITEM), without, 0
        scan = Scan(best.score, NO_ANCHOR, 1.0, THOROUGH)
        move = best_condition(problem, work, rule, rest, goal, scan, appeal)
        if move.item.column != END:
            best, score, idle = move, move.score, 1
        insert(rule, best.item)
    return score


@routine
def polish_labels(problem: Problem, work: Workspace, rule: RuleArray) -> bool:
    """Adds, drops or swaps labels while that helps; says whether it did.

    The rule's conclusion becomes the present one.
    """
    cover, changed, slot = work.covers[REST], False, 0
    cover_of(problem, work, rule, cover)
    score = score_of(problem, work.positives, aim_at(problem, work, rule), rule, cover)
    while slot <= label_count(rule):
        labels = label_count(rule)
        swapping = slot < labels and labels > 1 and rule[slot, 1] != problem.limits.target
        if swapping or (slot == labels and labels < problem.limits.max_labels):
            before = Move(score * _GAIN, remove(rule, slot) if swapping else NO_ITEM)
            best = before
            without = score_of(problem, work.positives, aim_at(problem, work, rule), rule, cover)
            if swapping and without >= score:
                best = Move(without * _GAIN, NO_ITEM)
            for label in range(len(problem.labels)):
                with_label = score_with_label(problem, work, rule, cover, label)
                if with_label > best.score:
                    best = Move(with_label, Item(LABEL, label, 0))
            insert(rule, best.item)
            if best.item != before.item:
                score = best.score / _GAIN if best.item.column == END else best.score
                changed, slot = True, -1
        slot += 1
    aim_at(problem, work, rule)
    return changed
