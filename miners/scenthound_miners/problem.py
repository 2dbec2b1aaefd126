"""What a miner is asked: the data, the conclusions allowed and the limits on rules."""

from typing import NamedTuple

import numpy as np

from scenthound_miners.arrays import Bits, Flags, Floats
from scenthound_miners.bias import Bias, neutral_bias
from scenthound_miners.bits import pack
from scenthound_miners.index import Index
from scenthound_miners.jit import routine
from scenthound_miners.measures import Scoring
from scenthound_miners.rule import LABEL, Item, RuleArray, condition_count, new_rule

LONGEST_RULE = 64  # what "no limit" on conditions comes to
ANY_LABEL = -1
HIGH = 0  # the first of a numeric target's two labels; the other is for low values


class Limits(NamedTuple):
    max_conditions: int = 3
    max_labels: int = 1
    target: int = ANY_LABEL  # a label that every conclusion holds
    negations: bool = False
    top: int = 20
    max_overlap: float = 0.5
    drop_dominated: bool = True


class Problem(NamedTuple):
    index: Index  # type: ignore[assignment]  # hides tuple.index, which nothing calls
    labels: Bits  # (labels, words); for a numeric target, the rows above and below its mean
    standard_scores: Floats  # (rows,) of a numeric target; otherwise empty
    covered: Bits  # rows that earlier rules cover: a rule is scored by its union with them
    scoring: Scoring
    limits: Limits
    bias: Bias


def pose(
    index: Index,
    targets: Flags | Floats,
    scoring: Scoring,
    limits: Limits,
    covered: Flags | None = None,
) -> Problem:
    """`targets` is (labels, rows) of booleans, or (rows,) of a numeric target's standard scores."""
    columns, rows = index.ranks.shape
    numeric = targets.ndim == 1
    scores = np.array(targets if numeric else [], dtype=np.float64)
    labels = pack(np.stack([scores > 0, scores < 0]) if numeric else targets.astype(np.bool_))
    covered = np.zeros(rows, dtype=np.bool_) if covered is None else covered
    covered_rows, other_rows = pack(np.array([covered, ~covered]))
    limits = limits._replace(
        max_conditions=min(limits.max_conditions or LONGEST_RULE, columns),
        max_labels=1 if numeric else min(limits.max_labels, len(labels)),
    )
    bias = neutral_bias(columns, len(labels), slots_for(limits), rows, other_rows)
    return Problem(index, labels, scores, covered_rows, scoring, limits, bias)


def slots_for(limits: Limits) -> int:
    return limits.max_labels + limits.max_conditions + 1


def bare_conclusions(problem: Problem) -> list[RuleArray]:
    """Where searches start: a rule without conditions for each label that may stand alone."""
    target = problem.limits.target
    labels = range(len(problem.labels)) if target == ANY_LABEL else [target]
    slots = slots_for(problem.limits)
    return [new_rule(slots, [Item(LABEL, label, 0)]) for label in labels]


@routine
def has_room(problem: Problem, rule: RuleArray) -> bool:
    return condition_count(rule) + problem.bias.pins < problem.limits.max_conditions
