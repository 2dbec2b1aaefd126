"""The unions of a few rules that no other union beats on both precision and recall."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scenthound.analysis.unions import Counts
from scenthound.datasets.dataset import Mask

# Bounds on the work for each size of union, which keep it to some tenths of a second.
MAX_EXTENDED = 6_000
MAX_WORDS_READ = 100_000_000

Members = tuple[int, ...]
Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Point:
    members: Members  # places in the pool
    counts: Counts


@dataclass(frozen=True)
class Front:
    points: list[Point]  # by rising recall
    exact: bool  # every union of the pool was tried


def pareto_front(covers: Sequence[Mask], positives: Mask, max_rules: int) -> Front:
    """Of unions with equal counts, one with the fewest rules stands for all."""
    if not covers:
        return Front([], exact=True)
    hit_bits, alarm_bits = _bits(covers, positives), _bits(covers, ~positives)
    room = min(MAX_EXTENDED, max(50, MAX_WORDS_READ // max(hit_bits.size + alarm_bits.size, 1)))
    total, exact = int(positives.sum()), True
    points: list[Point] = []
    parents: list[Members] = [()]
    for size in range(1, min(max_rules, len(covers)) + 1):
        unions, hits, alarms = _extend(parents, hit_bits, alarm_bits, in_order=exact)
        points += [
            Point(unions[at], Counts(int(hits[at] + alarms[at]), int(hits[at]), total))
            for at in _undominated(hits, hits + alarms)
        ]
        if size < max_rules and len(unions) > room:
            unions, exact = [unions[at] for at in _promising(hits, alarms)[:room]], False
        parents = unions
    hits = np.array([point.counts.hits for point in points], dtype=np.int64)
    support = np.array([point.counts.support for point in points], dtype=np.int64)
    return Front([points[at] for at in _undominated(hits, support)], exact)


def _bits(covers: Sequence[Mask], among: Mask) -> NDArray[np.uint64]:
    packed = np.array([np.packbits(cover[among]) for cover in covers])
    return np.pad(packed, ((0, 0), (0, -packed.shape[1] % 8))).view(np.uint64)


def _extend(
    parents: list[Members],
    hit_bits: NDArray[np.uint64],
    alarm_bits: NDArray[np.uint64],
    in_order: bool,
) -> tuple[list[Members], Integers, Integers]:
    """Each parent with one more rule. From all parents, later rules alone reach every union."""
    found: dict[Members, tuple[int, int]] = {}
    for parent in parents:
        first = parent[-1] + 1 if in_order and parent else 0
        hits, alarms = (
            np.bitwise_count(bits[first:] | np.bitwise_or.reduce(bits[list(parent)])).sum(axis=1)
            for bits in (hit_bits, alarm_bits)
        )
        for rule, counts in enumerate(zip(hits.tolist(), alarms.tolist(), strict=True), first):
            if rule not in parent:
                found[tuple(sorted((*parent, rule)))] = counts
    table = np.array(list(found.values()), dtype=np.int64).reshape(-1, 2)
    return list(found), table[:, 0], table[:, 1]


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
