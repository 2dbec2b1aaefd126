"""Whether a description that is closed on its hits is dominated.

It is exactly when some missed positive can be taken in without a new false alarm: whatever
dominates it holds such a row, and with it the narrowest description of the hits and that row.
"""

from scenthound_miners.arrays import Bits, Ints
from scenthound_miners.bits import copy_bits, count, nth_common
from scenthound_miners.exact.hulls import excludes, keep_within, widened
from scenthound_miners.index import Index, rank_of
from scenthound_miners.jit import routine
from scenthound_miners.problem import Problem
from scenthound_miners.rule import END, LAST_BIT, VALUE_SET, Item, item_at
from scenthound_miners.workspace import Workspace

SCRATCH_COVERS = 4


@routine
def _short_of(index: Index, hull: Item, rank: int) -> Item:
    """The values to which the hull can be widened without admitting this rank."""
    column, distinct = hull.column, index.distinct[hull.column]
    if hull.high == VALUE_SET:
        every_value = (1 << LAST_BIT) - 1 | 1 << LAST_BIT
        lacking = 0 if rank == distinct else 1 << min(rank, LAST_BIT)
        return Item(column, every_value & ~lacking, VALUE_SET)
    if index.is_category[column]:
        return hull
    return Item(column, 0, rank - 1) if rank > hull.high else Item(column, rank + 1, distinct - 1)


@routine
def _nearest(index: Index, work: Workspace, hulls: Ints, rows: Bits, trial: Bits) -> int:
    """One of the rows that breaks few of the conditions. `rows` is overwritten."""
    for column in range(len(hulls)):
        if hulls[column, 0] != END:
            copy_bits(rows, trial)
            keep_within(index, work, item_at(hulls, column), trial)
            if count(trial):
                copy_bits(trial, rows)
    return nth_common(rows, rows, 0)


@routine
def is_dominated(
    problem: Problem, work: Workspace, hulls: Ints, cover: Bits, scratch: Bits
) -> bool:
    index = problem.index
    misses, alarms, trial, spared = scratch[0], scratch[1], scratch[2], scratch[3]
    for word in range(len(cover)):
        misses[word] = problem.bias.rows[word] & work.positives[word] & ~cover[word]
    while count(misses):
        miss = nth_common(misses, misses, 0)
        for word in range(len(cover)):
            alarms[word] = problem.bias.rows[word] & ~work.positives[word] & ~cover[word]
        for column in range(len(hulls)):
            if hulls[column, 0] != END:
                rank, distinct = rank_of(index, column, miss), index.distinct[column]
                wider = widened(item_at(hulls, column), rank, distinct, index.is_category[column])
                keep_within(index, work, wider, alarms)
        if count(alarms) == 0:
            return True
        # Every miss that would bring in the same false alarm is settled with this one.
        alarm = _nearest(index, work, hulls, alarms, trial)
        for word in range(len(cover)):
            spared[word] = 0
        for column in range(len(hulls)):
            if excludes(index, hulls, column, alarm):
                copy_bits(misses, trial)
                safe = _short_of(index, item_at(hulls, column), rank_of(index, column, alarm))
                keep_within(index, work, safe, trial)
                for word in range(len(cover)):
                    spared[word] |= trial[word]
        copy_bits(spared, misses)
    return False
