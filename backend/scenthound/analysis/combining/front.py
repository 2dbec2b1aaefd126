"""The unions of a few rules that no other union beats on both precision and recall."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scenthound.analysis.unions import Counts, union_of
from scenthound.datasets.dataset import Mask

# Bounds on the work for each size of union, which keep it to some tenths of a second.
MAX_UNIONS = 4_000_000
MAX_WORDS_READ = 200_000_000
MAX_PROMISING = 2_000  # unions extended, once they cannot all be

Bits = NDArray[np.uint64]
Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Point:
    members: tuple[int, ...]  # places in the pool
    counts: Counts


@dataclass(frozen=True)
class Front:
    points: list[Point]  # by rising recall
    exact: bool  # every union of the pool was tried


def pareto_front(covers: Sequence[Mask], positives: Mask, max_rules: int) -> Front:
    """Of unions with equal counts, one with the fewest rules stands for all."""
    if not covers:
        return Front([], exact=True)
    reached = union_of(covers, len(positives))
    hit_bits, alarm_bits = _bits(covers, reached & positives), _bits(covers, reached & ~positives)
    words = max(hit_bits.size + alarm_bits.size, 1)
    room = max(1, min(MAX_UNIONS // len(covers), MAX_WORDS_READ // words))
    total, exact = int(positives.sum()), True
    points: list[Point] = []
    unions = np.empty((1, 0), dtype=np.int64)
    for size in range(1, min(max_rules, len(covers)) + 1):
        unions, hits, alarms = _extend(unions, hit_bits, alarm_bits, in_order=exact)
        for at in _undominated(hits, hits + alarms):
            counts = Counts(int(hits[at] + alarms[at]), int(hits[at]), total)
            points.append(Point(tuple(unions[at].tolist()), counts))
        if size < max_rules and len(unions) > room:
            kept = _promising(hits, alarms)[: min(room, MAX_PROMISING)]
            unions, exact = np.unique(unions[kept], axis=0), False
    hits = np.array([point.counts.hits for point in points], dtype=np.int64)
    support = np.array([point.counts.support for point in points], dtype=np.int64)
    return Front([points[at] for at in _undominated(hits, support)], exact)


def _bits(covers: Sequence[Mask], among: Mask) -> Bits:
    packed = np.array([np.packbits(cover[among]) for cover in covers])
    return np.pad(packed, ((0, 0), (0, -packed.shape[1] % 8))).view(np.uint64)


def _extend(
    parents: Integers, hit_bits: Bits, alarm_bits: Bits, in_order: bool
) -> tuple[Integers, Integers, Integers]:
    """Each parent with one more rule. From all parents, later rules alone reach every union."""
    both = hit_bits, alarm_bits
    covered = [np.bitwise_or.reduce(bits[parents], axis=1) for bits in both]
    last = parents.max(axis=1, initial=-1)
    parts = []
    for rule in range(len(hit_bits)):
        able = np.flatnonzero(last < rule if in_order else (parents != rule).all(axis=1))
        hits, alarms = (
            np.bitwise_count(before[able] | bits[rule]).sum(axis=1, dtype=np.int64)
            for before, bits in zip(covered, both, strict=True)
        )
        parts.append((np.column_stack([parents[able], np.full(len(able), rule)]), hits, alarms))
    unions, hits, alarms = map(np.concatenate, zip(*parts, strict=True))
    return unions if in_order else np.sort(unions, axis=1), hits, alarms


def _undominated(hits: Integers, support: Integers) -> list[int]:
    """Places on the front, by rising recall; the earliest of equals."""
    order = np.lexsort((support, -hits))
    precision = hits[order] / np.maximum(support[order], 1)
    best_before = np.maximum.accumulate(np.r_[0, precision])[:-1]
    return list(order[precision > best_before][::-1].tolist())


def _promising(hits: Integers, alarms: Integers) -> NDArray[np.intp]:
    """The cleanest union at each count of hits, then the second cleanest, and so on."""
    order = np.lexsort((alarms, hits))
    rank = np.arange(len(order)) - np.searchsorted(hits[order], hits[order])
    return order[np.lexsort((alarms[order] / np.maximum(hits[order], 1), rank))]
