"""The quality measures, for kernels and reports alike."""

import math
from typing import NamedTuple

from scenthound_miners.jit import routine

MEASURES = ("f1", "wracc", "racc", "binomial", "rf1", "wrf1", "rfbeta", "wrfbeta", "mean-shift")
F1, WRACC, RACC, BINOMIAL, RF1, WRF1, RFBETA, WRFBETA, MEAN_SHIFT = range(len(MEASURES))


class Scoring(NamedTuple):
    """How rules are scored, whatever they conclude."""

    measure: int
    rows: int
    min_support: int = 0  # 0: a default for each conclusion
    x_beta: float = math.inf
    l_beta: float = 1.0


class Goal(NamedTuple):
    """How rules with one conclusion are scored."""

    measure: int
    rows: int
    positives: int
    beta_squared: float
    min_support: int
    # What earlier rules cover already, when a rule is scored by its union with them.
    covered_support: int
    covered_hits: int


@routine
def beta_for(scoring: Scoring, positives: int) -> float:
    """Near 1 for rare labels; toward 0, which favours precision, for frequent ones."""
    if scoring.measure != RFBETA and scoring.measure != WRFBETA:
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
def quality(goal: Goal, support: int, hits: float) -> float:
    """For a numeric target, `hits` is the sum of its standard scores.

    The interval search needs two things of a measure: at a fixed support it is a rising straight
    line in the hits, and the hits needed for a given quality are convex or concave in the support.
    """
    measure, rows, positives = goal.measure, goal.rows, goal.positives
    support += goal.covered_support
    hits += goal.covered_hits
    if support == 0:
        return 0.0
    if measure == MEAN_SHIFT:
        return hits / math.sqrt(support * rows)
    if measure in (WRACC, RACC, BINOMIAL):
        surplus = hits * rows - support * positives
        if measure == WRACC:
            return surplus / (rows * rows)
        return surplus / (rows * (support if measure == RACC else math.sqrt(support * rows)))
    weight = goal.beta_squared
    f_score = (1 + weight) * hits / (support + weight * positives)
    if measure == F1:
        return f_score
    relative = f_score - (1 + weight) * positives / (rows + weight * positives)
    return relative if measure in (RF1, RFBETA) else relative * support / rows


@routine
def hits_needed(goal: Goal, support: int, wanted: float) -> float:
    """The hits at which a cover of this size has the wanted quality."""
    with_none = quality(goal, support, 0.0)
    return support * (wanted - with_none) / (quality(goal, support, float(support)) - with_none)


def rises_with_false_alarms(measure: int) -> bool:
    """For these measures a dominated rule can be the better one."""
    return measure in (WRF1, WRFBETA, MEAN_SHIFT)
