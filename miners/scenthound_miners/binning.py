"""Counts one cover into bins, one for each value of a column."""

import math
from typing import NamedTuple

import numpy as np

from scenthound_miners.arrays import Bits, Rows
from scenthound_miners.bits import ONE, count, has, lowest_bit, popcount
from scenthound_miners.index import CHECKPOINTS, Index
from scenthound_miners.jit import routine
from scenthound_miners.problem import Problem
from scenthound_miners.rule import LAST_BIT
from scenthound_miners.scoring import counts_plainly, row_gain
from scenthound_miners.workspace import Bins, Tally, Workspace

# A row's gain, in fixed point, and its count share one integer: one addition a cell.
_COUNT_BITS = 24
_COUNT_MASK = (1 << _COUNT_BITS) - 1
_GAIN_BITS = 38
MAX_ROWS = _COUNT_MASK


class Listing(NamedTuple):
    support: int
    unit: float  # the gain that one fixed-point step stands for
    plain: bool  # each gain is 0 or 1, so that bitsets can be counted in place of the list


@routine
def _effort_by_bitsets(distinct: int, cover: Bits) -> float:
    """Infinite for a column whose index has no bitset for each value."""
    return distinct * (len(cover) // 3 + 8) if distinct <= CHECKPOINTS else math.inf


@routine
def list_cover(problem: Problem, work: Workspace, first_label: int, cover: Bits) -> Listing:
    """Lists nothing where every column will be counted by its bitsets."""
    rows, weights, plain = work.tally.rows, work.tally.weights, counts_plainly(problem)
    support, listed = count(cover), 0
    if plain and _effort_by_bitsets(work.tally.most_values, cover) < support:
        return Listing(support, 1.0, True)
    for word in range(len(cover)):
        bits = cover[word]
        while bits:
            rows[listed] = word * 64 + lowest_bit(bits)
            bits &= bits - ONE
            listed += 1
    work.effort[0] += 2 * listed
    if plain:
        for each in range(listed):
            weights[each] = (np.int64(has(work.aim, rows[each])) << _COUNT_BITS) + 1
        return Listing(listed, 1.0, True)
    gains, total = weights.view(np.float64), 1.0
    for each in range(listed):
        gains[each] = row_gain(problem, work.aim, first_label, rows[each])
        total += abs(gains[each])
    unit = 2.0 ** (math.ceil(math.log2(total)) - _GAIN_BITS)
    for each in range(listed):
        weights[each] = (math.floor(gains[each] / unit + 0.5) << _COUNT_BITS) + 1
    return Listing(listed, unit, False)


@routine
def _close_bin(bins: Bins, filled: int, rank: int, total: int, unit: float) -> None:
    place, after = np.uint64(filled), np.uint64(filled + 1)  # unsigned: no test for -1
    bins.ranks[place] = rank
    bins.supports[after] = total & _COUNT_MASK
    bins.gains[after] = (total >> _COUNT_BITS) * unit


@routine
def _from_bitsets(below: Bits, distinct: int, cover: Bits, aim: Bits, bins: Bins) -> int:
    filled = 0
    for rank in range(distinct):
        up_to, support, hits = below[rank + 1], 0, 0
        for word in range(len(cover)):
            inside = up_to[word] & cover[word]
            support += popcount(inside)
            hits += popcount(inside & aim[word])
        _close_bin(bins, filled, rank, (hits << _COUNT_BITS) + support, 1.0)
        filled += support > bins.supports[filled]
    return filled


@routine
def _from_histogram(ranks: Rows, distinct: int, tally: Tally, listing: Listing, bins: Bins) -> int:
    histogram, filled, total = tally.histogram, 0, 0
    for each in range(listing.support):
        histogram[ranks[tally.rows[each]]] += tally.weights[each]
    for rank in range(distinct):
        in_bin = histogram[rank]
        histogram[rank] = 0
        total += in_bin
        _close_bin(bins, filled, rank, total, listing.unit)
        filled += in_bin != 0
    histogram[distinct] = 0
    return filled


@routine
def _from_occupied(ranks: Rows, distinct: int, tally: Tally, listing: Listing, bins: Bins) -> int:
    """For a cover with far fewer rows than the column has values: skips the empty ranks."""
    histogram, occupied, filled, total = tally.histogram, tally.occupied, 0, 0
    for each in range(listing.support):
        rank = ranks[tally.rows[each]]
        histogram[rank] += tally.weights[each]
        occupied[np.uint64(rank >> 6)] |= ONE << np.uint64(rank & 63)
    for word in range((distinct >> 6) + 1):
        bits = occupied[word]
        occupied[word] = 0
        while bits:
            met = word * 64 + lowest_bit(bits)
            place = np.uint64(met)
            bits &= bits - ONE
            total += histogram[place]
            histogram[place] = 0
            _close_bin(bins, filled, met, total, listing.unit)
            filled += met < distinct
    return filled


@routine
def fill_bins(index: Index, work: Workspace, listing: Listing, cover: Bits, column: int) -> int:
    """Returns the number of bins. Rows that miss the value are in none."""
    distinct, support = index.distinct[column], listing.support
    by_bitsets = _effort_by_bitsets(distinct, cover)
    if listing.plain and by_bitsets < support:
        work.effort[0] += int(by_bitsets)
        return _from_bitsets(index.checkpoints[column], distinct, cover, work.aim, work.bins)
    if distinct > 2 * support:
        work.effort[0] += 4 * support + distinct // 16
        return _from_occupied(index.ranks[column], distinct, work.tally, listing, work.bins)
    work.effort[0] += support + distinct
    return _from_histogram(index.ranks[column], distinct, work.tally, listing, work.bins)


@routine
def sort_by_mean_gain(bins: Bins, filled: int) -> int:
    """Orders a category's bins so that its best set of values is a run; pools the rarest."""
    if filled > 0 and bins.ranks[filled - 1] > LAST_BIT:
        rare = filled - 1
        while rare and bins.ranks[rare - 1] >= LAST_BIT:
            rare -= 1
        bins.ranks[rare] = LAST_BIT
        bins.supports[rare + 1], bins.gains[rare + 1] = bins.supports[filled], bins.gains[filled]
        filled = rare + 1
    ranks, supports, gains = bins.ranks, bins.supports, bins.gains
    for unsorted in range(1, filled):
        for right in range(unsorted, 0, -1):
            left_rows, left_gain = (
                supports[right] - supports[right - 1],
                gains[right] - gains[right - 1],
            )
            rows, gain = supports[right + 1] - supports[right], gains[right + 1] - gains[right]
            if gain * left_rows <= left_gain * rows:
                break
            ranks[right - 1], ranks[right] = ranks[right], ranks[right - 1]
            supports[right], gains[right] = supports[right - 1] + rows, gains[right - 1] + gain
    return filled
