"""Feedback as the kernels take it. It changes a rule's score, never its quality."""

import math
from typing import NamedTuple

import numpy as np

from scenthound_miners.arrays import Bits, Floats, Ints
from scenthound_miners.jit import routine
from scenthound_miners.rule import END, LABEL, Item, RuleArray, item_at, label_count, size

LIKED, SEED, DISLIKED = 1, 0, -1
TASTE_LIMIT = math.log(3)  # taste multiplies or divides a score by at most 3


class Bias(NamedTuple):
    """Weights are logarithms of factors on the score, and -inf bans."""

    column_weights: Floats  # (columns,)
    label_weights: Floats  # (labels,)
    length_weights: Floats  # (slots,) by the number of conditions
    # (rows,) what a covered row counts as, in hits: 1 for a positive and 0 for another when
    # unbiased. `weighs_rows` says whether they differ from that.
    hit_gains: Floats
    alarm_gains: Floats
    weighs_rows: bool
    rows: Bits  # every cover lies within these: the rows that meet the pinned conditions
    pins: int  # how many those are; they count toward a rule's length


class Rated(NamedTuple):
    """A rule that a person has liked, disliked or offered as a seed."""

    rule: RuleArray
    cover: Bits
    opinion: int
    max_overlap: float = 1.0  # for a disliked rule: covers more alike than this are its copies


def neutral_bias(columns: int, labels: int, slots: int, rows: int, within: Bits) -> Bias:
    weights = np.zeros(columns), np.zeros(labels), np.zeros(slots)
    return Bias(*weights, np.ones(rows), np.zeros(rows), False, within, 0)


@routine
def weight_of(bias: Bias, item: Item) -> float:
    if item.column == END:
        return 0.0
    return float(
        bias.label_weights[item.low] if item.column == LABEL else bias.column_weights[item.column]
    )


@routine
def leaning(bias: Bias, rule: Ints, more_conditions: int) -> float:
    """The sum of the rule's weights, at the length that it is about to have."""
    total = bias.length_weights[size(rule) - label_count(rule) + more_conditions]
    for slot in range(size(rule)):
        total += weight_of(bias, item_at(rule, slot))
    return float(total)


@routine
def taste(total_weight: float) -> float:
    """The bounded factor by which a rule with this sum of weights is preferred."""
    if total_weight == 0:
        return 1.0
    if total_weight == -math.inf:
        return 0.0
    return math.exp(TASTE_LIMIT * math.tanh(total_weight / TASTE_LIMIT))
