"""Which of the best unrated rules to put before a person."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scenthound.analysis.rules import Rule
from scenthound.analysis.steering.learning import restlessness
from scenthound.analysis.steering.sketches import NO_COLUMN, Sketches
from scenthound.analysis.steering.steering import Steering
from scenthound_miners.arrays import Floats
from scenthound_miners.guidance import MOST_FAVOUR

# One proposal in this many is chosen for what its rating would teach: while likes are rare,
# and after that.
_EXPLORED_AT_FIRST, _EXPLORED = 3, 10
_VARIETY = 0.15  # the share of its score that a rule loses by being just like a chosen one
_SAME_LABEL = 0.96  # what it keeps for each chosen rule with which it shares a label


class Proposal(NamedTuple):
    rule: Rule
    explores: bool = False


def likeness(first: Sketches, second: Sketches) -> Floats:
    """(first, second) from 0 to 1: the mean of the shares of columns and of rows in common."""
    columns = first.columns[:, None, :, None]
    common = ((columns == second.columns[:, None, :]) & (columns != NO_COLUMN)).sum(axis=(2, 3))
    rows = np.array([np.bitwise_count(second.covers & cover).sum(axis=1) for cover in first.covers])
    either = first.supports[:, None] + second.supports - rows
    return np.asarray((common / np.maximum(first.lengths[:, None], 1) + rows / either) / 2)


def choose(steering: Steering, candidates: Sequence[Rule], count: int) -> list[Proposal]:
    """`candidates` come by falling score, and no two are near copies."""
    ratings = steering.statements.ratings
    if not ratings or len(candidates) <= count:
        return [Proposal(rule) for rule in candidates[:count]]
    sketches = steering.sketch(candidates)
    alike, left = likeness(sketches, sketches), np.ones(len(candidates), dtype=np.bool_)
    familiar = likeness(sketches, steering.sketch([each.rule for each in ratings])).max(axis=1)
    qualities = np.array([rule.quality for rule in candidates])
    scores = qualities * MOST_FAVOUR ** steering.preference.taste(sketches)
    proposals, repeats = [], np.zeros(len(candidates))
    on_label = np.zeros(len(candidates))
    stuck = restlessness(np.array([each.type == "like" for each in ratings])) > 0.35
    for place in range(1, count + 1):
        explores = place % (_EXPLORED_AT_FIRST if stuck else _EXPLORED) == 0
        worth = scores * (1 - _VARIETY * repeats) * _SAME_LABEL**on_label
        if explores:
            worth = qualities * (1 - np.maximum(familiar, repeats)) * _SAME_LABEL**on_label
        chosen = int(np.argmax(np.where(left, worth, -np.inf)))
        left[chosen], repeats = False, np.maximum(repeats, alike[:, chosen])
        on_label += sketches.labels[:, sketches.labels[chosen]].any(axis=1)
        proposals.append(Proposal(candidates[chosen], explores))
    return proposals
