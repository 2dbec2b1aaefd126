"""A rule's cover, and its score: the quality as the bias sees it."""

from scenthound_miners.arrays import Bits
from scenthound_miners.bias import leaning, taste
from scenthound_miners.bits import (
    ONE,
    copy_bits,
    count,
    count_common,
    has,
    intersect,
    lowest_bit,
)
from scenthound_miners.goals import goal_for, quality
from scenthound_miners.index import narrow
from scenthound_miners.jit import routine
from scenthound_miners.measures import MEAN_SHIFT, Goal
from scenthound_miners.problem import HIGH, Problem
from scenthound_miners.rule import RuleArray, item_at, label_count, size
from scenthound_miners.workspace import SPARE, Workspace


@routine
def aim_at(problem: Problem, work: Workspace, rule: RuleArray) -> Goal:
    """Makes the rule's conclusion the present one."""
    copy_bits(problem.labels[rule[0, 1]], work.positives)
    for slot in range(1, label_count(rule)):
        intersect(work.positives, problem.labels[rule[slot, 1]], work.positives)
    copy_bits(work.positives, work.aim)
    covered_hits = count_common(problem.covered, work.positives)
    return goal_for(problem.scoring, count(work.positives), count(problem.covered), covered_hits)


@routine
def cover_without(
    problem: Problem, work: Workspace, rule: RuleArray, left_out: int, into: Bits
) -> int:
    """The cover of every condition but the one in slot `left_out`, and its support."""
    copy_bits(problem.bias.rows, into)
    for slot in range(label_count(rule), size(rule)):
        if slot != left_out:
            narrow(problem.index, item_at(rule, slot), into, work.covers[SPARE])
            copy_bits(work.covers[SPARE], into)
            work.effort[0] += 30 + 2 * len(into)
    return count(into)


@routine
def cover_of(problem: Problem, work: Workspace, rule: RuleArray, into: Bits) -> int:
    return cover_without(problem, work, rule, -1, into)


@routine
def counts_plainly(problem: Problem) -> bool:
    """Whether a cover's gain is just the number of its hits."""
    return problem.scoring.measure != MEAN_SHIFT and not problem.bias.weighs_rows


@routine
def row_gain(problem: Problem, aim: Bits, first_label: int, row: int) -> float:
    if problem.scoring.measure != MEAN_SHIFT:
        return float(
            problem.bias.hit_gains[row] if has(aim, row) else problem.bias.alarm_gains[row]
        )
    value = float(problem.standard_scores[row]) * (1 if first_label == HIGH else -1)
    if has(aim, row):
        return value * float(problem.bias.hit_gains[row])
    return min(value, 0.0) + float(problem.bias.alarm_gains[row])


@routine
def gain_of(problem: Problem, aim: Bits, first_label: int, cover: Bits) -> float:
    """What the measure takes as the cover's hits."""
    if counts_plainly(problem):
        return float(count_common(cover, aim))
    total = 0.0
    for word in range(len(cover)):
        bits = cover[word]
        while bits:
            total += row_gain(problem, aim, first_label, word * 64 + lowest_bit(bits))
            bits &= bits - ONE
    return total


@routine
def score_of(problem: Problem, aim: Bits, goal: Goal, rule: RuleArray, cover: Bits) -> float:
    """Zero for a cover that is too small."""
    support = count(cover)
    if support < goal.min_support:
        return 0.0
    gain = gain_of(problem, aim, rule[0, 1], cover)
    return quality(goal, support, gain) * taste(leaning(problem.bias, rule, 0))
