"""The quality measures. The settings, the pages, the kernels and the reports all read them here.

A new one is an entry of the list and a branch of `quality`. This file imports nothing heavy,
since `--help` reads it.
"""

import math
from typing import NamedTuple


class Measure(NamedTuple):
    number: int  # as the kernels know it
    title: str
    meaning: str
    uses_beta: bool
    # Then a dominated rule can be the better one. Such a measure must be concave in them.
    rises_with_false_alarms: bool


MEASURES: dict[str, Measure] = {}  # by the name in the settings


def _measure(name: str, title: str, meaning: str, beta: bool = False, rises: bool = False) -> int:
    MEASURES[name] = Measure(len(MEASURES), title, meaning, beta, rises)
    return MEASURES[name].number


F1 = _measure("f1", "F1", "precision and recall alike")
WRACC = _measure("wracc", "WRAcc", "size × gain in precision")
RACC = _measure("racc", "RAcc", "gain in precision")
BINOMIAL = _measure("binomial", "binomial test", "how unlikely the gain in precision is")
RF1 = _measure("rf1", "RF1", "gain in F1")
WRF1 = _measure("wrf1", "WRF1", "size × gain in F1", rises=True)
RFBETA = _measure("rfbeta", "RFβ", "fair to rare and common labels", beta=True)
WRFBETA = _measure("wrfbeta", "WRFβ", "size × RFβ", beta=True, rises=True)
MEAN_SHIFT = _measure("mean-shift", "mean shift", "for a number", rises=True)


class Scoring(NamedTuple):
    """How rules are scored, whatever they conclude."""

    measure: int
    rows: int
    min_support: int = 0  # 0: a default for each conclusion
    x_beta: float = math.inf  # which makes β 1 for every label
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
