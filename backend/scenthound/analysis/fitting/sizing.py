"""Chooses the number of rules, their length and their support by folds within the given rows."""

import math
from collections import Counter
from collections.abc import Sequence

from scenthound.analysis.fitting.candidates import Candidates, Size, ones
from scenthound.analysis.space import Space
from scenthound_miners.arrays import Bits
from scenthound_miners.finds import Finds

NEAR_EQUAL = 0.005  # in held-out F1
_BROAD = 0.25  # the other minimum support that is tried, as a share of the positives


def loosest_size(space: Space, max_rules: int) -> Size:
    least = space.task.goal(space.labels).min_support
    return Size(max_rules, space.problem.limits.max_conditions, least)


def held_out_scores(
    space: Space, loosest: Size, folds: Sequence[tuple[Bits, Finds]]
) -> dict[Size, float]:
    """Each fold comes as its training rows, and the rules that were drafted on them."""
    task, label = space.task, space.problem.labels[0]
    supports, positives = {loosest.min_support}, ones(label)
    if task.settings.min_support is None:
        supports.add(max(loosest.min_support, math.ceil(_BROAD * positives)))
    longest = max(int(drafted.facts["size"].max(initial=2)) - 1 for _, drafted in folds)
    lengths = {*range(1, longest), loosest.conditions}
    hits: Counter[Size] = Counter()
    covered: Counter[Size] = Counter()
    for training, drafted in folds:
        candidates = Candidates(space, drafted, training, drafted)
        for limits in (Size(loosest.rules, each, least) for each in lengths for least in supports):
            for rules, members in enumerate(candidates.unions(limits), 1):
                cover, size = candidates.cover(members) & ~training, limits._replace(rules=rules)
                hits[size] += ones(cover & label)
                covered[size] += ones(cover)
    return {size: 2 * hits[size] / (covered[size] + positives) for size in covered}


def best_size(scores: dict[Size, float], loosest: Size, positives: int) -> Size:
    """Tighter limits must win by a standard error, or the choice would itself follow chance."""
    best = max(scores.values())
    if best <= scores[loosest] + 0.5 / math.sqrt(positives):
        return loosest
    near = (size for size, score in scores.items() if score >= best - NEAR_EQUAL)
    return min(near, key=lambda size: (size.rules * size.conditions, size.rules, -size.min_support))
