"""Optimistic estimates: a quality that no part of a cover can beat."""

import math

from scenthound_miners.arrays import Bits
from scenthound_miners.bits import ONE, lowest_bit
from scenthound_miners.goals import RISES_WITH_FALSE_ALARMS, quality
from scenthound_miners.jit import routine
from scenthound_miners.measures import MEAN_SHIFT, Goal
from scenthound_miners.problem import Problem
from scenthound_miners.scoring import row_gain


@routine
def best_with(goal: Goal, gain: float, fewest_rows: int) -> float:
    """The best quality of a cover that has this gain and at least so many rows."""
    least = max(goal.min_support, fewest_rows)
    if RISES_WITH_FALSE_ALARMS[goal.measure]:
        most = goal.rows
        while least < most:
            middle = (least + most) // 2
            if quality(goal, middle + 1, gain) > quality(goal, middle, gain):
                least = middle + 1
            else:
                most = middle
    return quality(goal, least, gain)


@routine
def best_within(problem: Problem, aim: Bits, goal: Goal, first_label: int, cover: Bits) -> float:
    """For rows that count unequally: those of a numeric target, or under feedback."""
    total, squares, largest = 0.0, 0.0, 1.0
    for word in range(len(cover)):
        bits = cover[word]
        while bits:
            gain = max(row_gain(problem, aim, first_label, word * 64 + lowest_bit(bits)), 0.0)
            total, squares, largest = total + gain, squares + gain * gain, max(largest, gain)
            bits &= bits - ONE
    bound = best_with(goal, total, int(total / largest))
    if goal.measure == MEAN_SHIFT and goal.covered_support == 0:
        return min(bound, math.sqrt(squares / goal.rows))  # by Cauchy and Schwarz
    return bound
