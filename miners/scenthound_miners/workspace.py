"""The scratch arrays of one thread of search."""

from typing import NamedTuple

import numpy as np

from scenthound_miners.arrays import Bits, Floats, Ints, Rows
from scenthound_miners.bits import words_for
from scenthound_miners.problem import Problem, slots_for
from scenthound_miners.randomness import new_state
from scenthound_miners.rule import END, RuleArray


class Bins(NamedTuple):
    """One column within one cover: a bin for each value met, with running totals before it."""

    ranks: Ints
    supports: Floats
    gains: Floats
    queue: Ints  # for the interval search, as is the next
    bands: Ints


class Tally(NamedTuple):
    """One cover as a list, ready to be counted into bins."""

    rows: Rows
    weights: Ints  # each listed row's gain in the high bits, and 1 in the low ones
    histogram: Ints  # sums of those by rank; all zero between uses, as is the next
    occupied: Bits
    most_values: int  # of any column


class Workspace(NamedTuple):
    random: Bits  # (1,)
    effort: Ints  # (1,) work done, in units of roughly a nanosecond: steps are measured in it
    positives: Bits  # the rows that have the present conclusion
    aim: Bits  # those of them that count as hits in the present move
    covers: Bits  # (COVERS, words), each used by the functions that name it below
    rules: RuleArray  # (RULES, slots, 3), likewise
    tally: Tally
    bins: Bins


COVERS, RULES = 5, 3
SPARE, REST, TRIAL, RECORDED, SHOWN = range(COVERS)
CURRENT, SAVED, TIDIED = range(RULES)


def new_workspace(problem: Problem, *seeds: int) -> Workspace:
    rows = problem.scoring.rows
    most_values = max(problem.index.distinct.tolist())
    values = most_values + 2
    bits = np.zeros((COVERS + 2, words_for(rows)), dtype=np.uint64)
    return Workspace(
        new_state(*seeds),
        np.zeros(16, dtype=np.int64)[:1],  # padded, so that threads share no cache line
        bits[-1],
        bits[-2],
        bits[:COVERS],
        np.full((RULES, slots_for(problem.limits), 3), END),
        Tally(
            np.empty(rows, dtype=np.uint32),
            np.empty(rows, dtype=np.int64),
            np.zeros(values, dtype=np.int64),
            np.zeros(words_for(values), dtype=np.uint64),
            most_values,
        ),
        Bins(
            np.zeros(values, dtype=np.int64),
            np.zeros(values),
            np.zeros(values),
            np.zeros(values, dtype=np.int64),
            np.empty((rows + 2, 2), dtype=np.int64),
        ),
    )
