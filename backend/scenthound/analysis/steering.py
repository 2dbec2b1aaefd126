"""Standing feedback, turned into what a miner takes."""

from collections.abc import Sequence
from typing import NamedTuple

from scenthound.analysis.conditions import Condition
from scenthound.analysis.feedback import Feedback, Rating, Seed
from scenthound.analysis.rules import Rule
from scenthound.analysis.space import Space
from scenthound_miners.bias import DISLIKED, LIKED, SEED, Bias, Rated

NEAR_COPY = 0.7  # the Jaccard index above which a cover falls with a disliked one
_COLUMN_WEIGHT = 0.15


class Steering(NamedTuple):
    bias: Bias
    rated: Sequence[Rated] = ()
    liked: Sequence[Rule] = ()
    pinned: tuple[Condition, ...] = ()


def steering_for(space: Space, feedback: Sequence[Feedback], prior: Sequence[Feedback]) -> Steering:
    ratings = {each.rule.id: each for each in feedback if isinstance(each, Rating)}
    weights = space.problem.bias.column_weights.copy()
    for rating in [*(each for each in prior if isinstance(each, Rating)), *ratings.values()]:
        for condition in rating.rule.conditions:
            if (place := space.coding.place_of.get(condition.column)) is not None:
                weights[place] += _COLUMN_WEIGHT if rating.type == "like" else -_COLUMN_WEIGHT
    rated = [space.rated(each.rule, SEED) for each in feedback if isinstance(each, Seed)]
    rated += [
        space.rated(each.rule, LIKED if each.type == "like" else DISLIKED, NEAR_COPY)
        for each in ratings.values()
    ]
    return Steering(
        space.problem.bias._replace(column_weights=weights),
        [each for each in rated if each],
        [each.rule for each in ratings.values() if each.type == "like"],
    )
