"""The state of a depth-first walk, kept in arrays so that the walk can stop anywhere."""

from typing import NamedTuple

import numpy as np

from scenthound_miners.arrays import Bits, Floats, Ints, Records
from scenthound_miners.exact.relevance import SCRATCH_COVERS
from scenthound_miners.problem import Problem, slots_for

# Where a level stands among the conditions on one column, from the widest to the narrowest.
CURSOR = np.dtype(
    [
        ("support", np.int64),  # of the level's rows
        ("column", np.int64),
        ("filled", np.int64),  # its bins
        ("first", np.int64),  # the run of bins; `filled` once the column is done
        ("end", np.int64),
        ("removed", np.int64),  # for sets of values, a bit mask of the bins left out
        ("pruned", np.int64),  # whether all that lies within the last condition is passed over
    ]
)
CONCLUSION, LEVEL, CUT = range(3)
NO_LEVEL = -1


class Plan(NamedTuple):
    """One pass over the space."""

    on_positives: bool  # walk the sets of hits, and keep the relevant rules only
    closes: bool  # close on every column, which is right only when rules may use them all
    known_depth: int  # earlier passes have offered the descriptions down to here
    depth: int
    floor: float
    boost: float  # the most that taste, and rounding, can multiply a quality by


class Stack(NamedTuple):
    place: Ints  # (3,) CONCLUSION, LEVEL, and CUT: whether the depth limit held something back
    cursors: Records  # (levels,) of CURSOR
    path: Ints  # (levels, 3) the condition that led to each level
    covers: Bits  # (levels, words)
    hulls: Ints  # (levels, columns, 3)
    ranks: Ints  # (levels, values) the bins of the cursor's column, as are the next two
    supports: Floats
    gains: Floats
    scratch: Bits
    chosen: Ints  # (slots,) scratch too


def new_stack(problem: Problem, depth: int) -> Stack:
    levels, words, slots = depth + 1, len(problem.covered), slots_for(problem.limits)
    values = int(problem.index.distinct.max()) + 2
    return Stack(
        np.zeros(3, dtype=np.int64),
        np.zeros(levels, dtype=CURSOR),
        np.zeros((levels, 3), dtype=np.int64),
        np.zeros((levels, words), dtype=np.uint64),
        np.zeros((levels, len(problem.index.distinct), 3), dtype=np.int64),
        np.zeros((levels, values), dtype=np.int64),
        np.zeros((levels, values)),
        np.zeros((levels, values)),
        np.zeros((max(slots, SCRATCH_COVERS), words), dtype=np.uint64),
        np.zeros(slots, dtype=np.int64),
    )
