"""The descriptors, coded once as ranks, and the cover of a condition on them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenthound_miners.arrays import Bits, Flags, Floats, Ints, Rows
from scenthound_miners.bits import copy_bits, intersect, toggle, words_for
from scenthound_miners.jit import kernel, routine
from scenthound_miners.rule import LAST_BIT, VALUE_SET, Item

# Bitsets kept for each column, which holds the index linear in rows × columns.
CHECKPOINTS = 32
_CELLS_AT_ONCE = 30_000  # copied while indexing, so that no second table is held


class Index(NamedTuple):
    is_category: Flags  # (columns,)
    distinct: Ints  # (columns,) values of each column; this is also the rank of a missing one
    ranks: Rows  # (columns, rows)
    order: Rows  # (columns, rows) rows by rising rank
    starts: Rows  # (columns, rows + 1) where each rank begins in `order`
    # (columns, CHECKPOINTS + 1, words) the rows before evenly spaced places in `order`, or, for
    # a column with few values, before each rank.
    checkpoints: Bits


def build_index(table: Sequence[NDArray[Any]], is_category: Flags) -> Index:
    """`table` lists the columns. Missing is NaN, or -1 for a category."""
    columns, rows = len(table), len(table[0])
    index = Index(
        is_category,
        np.zeros(columns, dtype=np.int64),
        np.empty((columns, rows), dtype=np.uint32),
        np.empty((columns, rows), dtype=np.uint32),
        np.zeros((columns, rows + 1), dtype=np.uint32),
        np.zeros((columns, CHECKPOINTS + 1, words_for(rows)), dtype=np.uint64),
    )
    at_once = max(1, _CELLS_AT_ONCE // rows)
    for first in range(0, columns, at_once):
        block = slice(first, first + at_once)
        values = np.array(table[block], dtype=np.float64)
        part, unsorted = Index._make([each[block] for each in index]), np.empty(len(values), bool)
        _sort_counts(part, values, unsorted)
        for column in unsorted.nonzero()[0].tolist():
            part.order[column] = values[column].argsort()
        _fill(part, values)
    return index


@kernel
def _sort_counts(index: Index, values: Floats, unsorted: Flags) -> None:
    """Orders the columns of small whole numbers by counting, and flags the others.

    Missing values become infinite: they sort last, and NaN would keep numpy from its fast sort.
    """
    columns, rows = values.shape
    for column in range(columns):
        line, keys, places = values[column], index.ranks[column], index.starts[column]
        lowest = 0 if index.is_category[column] else -np.inf
        others = 0
        for row in range(rows):
            value = line[row] if line[row] >= lowest else np.inf
            line[row] = value
            keys[row] = np.uint32(value) if 0 <= value < rows else rows
            others += (keys[row] != value) & (value != np.inf) | (value == rows)
        unsorted[column] = others > 0
        if others:
            continue
        for each in keys:
            places[each] += 1
        # Only as far as there are keys, so that the rest of `places` takes no memory.
        present, place, key = rows - int(np.int64(places[rows])), 0, 0
        while place < present:
            places[key], place, key = place, place + places[key], key + 1
        places[rows] = present
        for row in range(rows):
            index.order[column, places[keys[row]]] = row
            places[keys[row]] += 1


@kernel
def _fill(index: Index, values: Floats) -> None:
    columns, rows = values.shape
    for column in range(columns):
        line, order, ranks = values[column], index.order[column], index.ranks[column]
        rank, previous = -1, -np.inf
        for place in range(rows):
            row = order[place]
            if line[row] > previous:
                rank, previous = rank + 1, line[row]
                index.starts[column, rank] = place
            ranks[row] = rank
        index.starts[column, rank + 1] = rows
        index.distinct[column] = rank if previous == np.inf else rank + 1
        _fill_checkpoints(index, column)


@routine
def rank_of(index: Index, column: int, row: int) -> int:
    return int(np.int64(index.ranks[column, row]))  # in a kernel, `int` alone stays unsigned


@routine
def has_few_values(index: Index, column: int) -> bool:
    return bool(index.distinct[column] <= CHECKPOINTS)


@routine
def _fill_checkpoints(index: Index, column: int) -> None:
    few, rows, place = has_few_values(index, column), index.order.shape[1], 0
    for point in range(1, (index.distinct[column] if few else CHECKPOINTS) + 1):
        bits = index.checkpoints[column, point]
        copy_bits(index.checkpoints[column, point - 1], bits)
        end = int(np.int64(index.starts[column, point])) if few else point * rows // CHECKPOINTS
        for each in range(place, end):
            toggle(bits, index.order[column, each])
        place = end


@routine
def _toggle_below(index: Index, column: int, rank: int, bits: Bits) -> None:
    """Flips the rows whose rank is lower: the nearest checkpoint, corrected from the order."""
    point = rank
    if not has_few_values(index, column):
        rows, place = index.order.shape[1], int(np.int64(index.starts[column, rank]))
        point = (place * CHECKPOINTS + rows // 2) // rows
        marked = point * rows // CHECKPOINTS
        for each in range(min(place, marked), max(place, marked)):
            toggle(bits, index.order[column, each])
    checkpoint = index.checkpoints[column, point]
    for word in range(len(bits)):
        bits[word] ^= checkpoint[word]


@routine
def narrow(index: Index, item: Item, cover: Bits, into: Bits) -> None:
    """The rows of `cover` that meet the condition. `into` is another array."""
    column, distinct = item.column, index.distinct[item.column]
    if item.high != VALUE_SET and has_few_values(index, column):
        below, up_to = index.checkpoints[column, item.low], index.checkpoints[column, item.high + 1]
        for word in range(len(into)):
            into[word] = cover[word] & up_to[word] & ~below[word]
        return
    for word in range(len(into)):
        into[word] = 0
    if item.high == VALUE_SET:
        inside = 0
        for rank in range(min(distinct, LAST_BIT + 1)):
            if (item.low >> rank) & 1 != inside:
                _toggle_below(index, column, rank, into)
                inside = 1 - inside
        if inside:
            _toggle_below(index, column, distinct, into)
    else:
        if item.low:
            _toggle_below(index, column, item.low, into)
        _toggle_below(index, column, item.high + 1, into)
    intersect(into, cover, into)
