"""Every conclusion that a problem allows and that some row has."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from scenthound_miners.arrays import Bits, Ints
from scenthound_miners.problem import ANY_LABEL, Problem, slots_for
from scenthound_miners.rule import LABEL, Item, RuleArray, new_rule

_BATCH = 128


def conclusion_batches(problem: Problem) -> Iterator[RuleArray]:
    """Bare conclusions, the smaller sets of labels first."""
    label_sets, slots = _label_sets(problem), slots_for(problem.limits)
    while batch := list(islice(label_sets, _BATCH)):
        yield np.stack([new_rule(slots, [Item(LABEL, each, 0) for each in of]) for of in batch])


def _label_sets(problem: Problem) -> Iterator[tuple[int, ...]]:
    target, rows = problem.limits.target, problem.bias.rows
    allowed = np.flatnonzero(problem.bias.label_weights > -np.inf)
    fixed: tuple[int, ...] = ()
    if target != ANY_LABEL:
        fixed, rows, allowed = (target,), rows & problem.labels[target], allowed[allowed != target]
        yield fixed
    for more in range(1, problem.limits.max_labels - len(fixed) + 1):
        larger = _extensions(problem.labels, rows, allowed, more)
        if (first := next(larger, None)) is None:
            return
        yield fixed + first
        yield from (fixed + each for each in larger)


def _extensions(labels: Bits, rows: Bits, allowed: Ints, more: int) -> Iterator[tuple[int, ...]]:
    met = allowed[(labels[allowed] & rows).any(axis=1)]
    for place, label in enumerate(met[: max(len(met) - more + 1, 0)].tolist()):
        if more == 1:
            yield (label,)
        else:
            later = _extensions(labels, rows & labels[label], met[place + 1 :], more - 1)
            yield from ((label, *each) for each in later)
