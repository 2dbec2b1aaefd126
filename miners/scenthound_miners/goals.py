"""The measures as kernels call them, and the goal that one sets for a conclusion."""

import math

from scenthound_miners.jit import routine
from scenthound_miners.measures import MEAN_SHIFT, MEASURES, Goal, Scoring
from scenthound_miners.measures import quality as plain_quality

quality = routine(plain_quality)
RISES_WITH_FALSE_ALARMS = tuple(each.rises_with_false_alarms for each in MEASURES.values())


@routine
def beta_for(scoring: Scoring, positives: int) -> float:
    """Near 1 for rare labels; toward 0, which favours precision, for frequent ones."""
    if scoring.x_beta == math.inf:
        return 1.0
    return 0.5 * (1 + math.tanh((scoring.x_beta - positives) / scoring.l_beta))


@routine
def goal_for(scoring: Scoring, positives: int, covered_support: int, covered_hits: int) -> Goal:
    share = scoring.rows / 50 if scoring.measure == MEAN_SHIFT else positives / 10
    min_support = scoring.min_support if scoring.min_support else max(5, math.ceil(share))
    beta = beta_for(scoring, positives)
    return Goal(
        scoring.measure,
        scoring.rows,
        positives,
        beta * beta,
        min_support,
        covered_support,
        covered_hits,
    )


@routine
def hits_needed(goal: Goal, support: int, wanted: float) -> float:
    """The hits at which a cover of this size has the wanted quality."""
    with_none = quality(goal, support, 0.0)
    return support * (wanted - with_none) / (quality(goal, support, float(support)) - with_none)
