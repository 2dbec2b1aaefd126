"""Closed descriptions: on each column, the narrowest condition that a set of rows meets."""

import numpy as np

from scenthound_miners.arrays import Bits, Ints
from scenthound_miners.bits import ONE, copy_bits, lowest_bit
from scenthound_miners.index import Index, narrow, rank_of
from scenthound_miners.jit import routine
from scenthound_miners.rule import END, LAST_BIT, NO_ITEM, VALUE_SET, Item, item_at
from scenthound_miners.workspace import SPARE, Workspace


@routine
def meets(item: Item, rank: int, distinct: int) -> bool:
    if rank == distinct:
        return False
    if item.high == VALUE_SET:
        return bool((item.low >> min(rank, LAST_BIT)) & 1)
    return item.low <= rank <= item.high


@routine
def only(column: int, rank: int, as_set: bool) -> Item:
    return Item(column, 1 << min(rank, LAST_BIT), VALUE_SET) if as_set else Item(column, rank, rank)


@routine
def widened(item: Item, rank: int, distinct: int, is_category: bool) -> Item:
    """The narrowest condition that admits this rank too; NO_ITEM if there is none."""
    if rank == distinct:
        return NO_ITEM
    if item.high == VALUE_SET:
        return Item(item.column, item.low | 1 << min(rank, LAST_BIT), VALUE_SET)
    if is_category and rank != item.low:
        return NO_ITEM
    return Item(item.column, min(item.low, rank), max(item.high, rank))


@routine
def hull_of(
    index: Index, negations: bool, column: int, rows: Bits, widest: Item, effort: Ints
) -> Item:
    """`widest` is the hull of a superset of the rows, or NO_ITEM; on reaching it, the scan ends."""
    distinct, is_category, hull = index.distinct[column], index.is_category[column], NO_ITEM
    ranks, scanned = index.ranks[column], 0
    for word in range(len(rows)):
        bits = rows[word]
        while bits:
            rank = int(np.int64(ranks[word * 64 + lowest_bit(bits)]))
            bits &= bits - ONE
            if scanned == 0:
                hull = only(column, rank, is_category and negations)
            hull, scanned = widened(hull, rank, distinct, is_category), scanned + 1
            if hull.column == END or hull == widest:
                effort[0] += 30 + 2 * scanned
                return hull
    effort[0] += 30 + 2 * scanned
    return hull


@routine
def keep_within(index: Index, work: Workspace, item: Item, rows: Bits) -> None:
    """Narrows `rows` in place."""
    if item.column != END:
        narrow(index, item, rows, work.covers[SPARE])
        copy_bits(work.covers[SPARE], rows)
        work.effort[0] += 60 + 2 * len(rows)


@routine
def excludes(index: Index, hulls: Ints, column: int, row: int) -> bool:
    hull = item_at(hulls, column)
    return hull.column != END and not meets(
        hull, rank_of(index, column, row), index.distinct[column]
    )
