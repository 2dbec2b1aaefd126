"""A taste that no one bias can express: several biases propose rules, and a judge scores them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenthound_miners.arrays import Bits, Floats, Ints
from scenthound_miners.bias import Bias
from scenthound_miners.bits import ONE, lowest_bit
from scenthound_miners.finds import Finds, join, rescore, take
from scenthound_miners.jit import kernel
from scenthound_miners.pool import Pool
from scenthound_miners.problem import Problem
from scenthound_miners.rule import END, RuleArray, label_count, size
from scenthound_miners.scoring import cover_without
from scenthound_miners.sifting import Shape
from scenthound_miners.workspace import RECORDED, Workspace

MOST_FAVOUR = 2.0  # a judge multiplies or divides a quality by at most this

RowValues = NDArray[np.float32]  # (rows, any number)


class Guide(NamedTuple):
    strict: Bias  # the bans and pins alone
    biases: Sequence[Bias]  # the search takes them in turn
    # Takes finds and, for each of their slots, the support without the condition there.
    # Gives each a taste from -1 to 1.
    judge: Callable[[Finds, Ints], Floats]


class JudgedPool(Pool):
    """Ranks what is added by its true quality and the judge's taste, whatever bias found it."""

    def __init__(
        self, shape: Shape, rated: Finds, guide: Guide, problem: Problem, work: Workspace
    ) -> None:
        super().__init__(shape, rated)
        # Today's taste may be wrong, so the best rules by quality alone are kept as well.
        self._by_quality = Pool(
            shape._replace(layer_size=2 * shape.layer_size), take(rated, slice(0))
        )
        self._judge, self._work = guide.judge, work
        self._problem = problem._replace(bias=guide.strict)

    def add(self, *tables: Finds) -> None:
        finds = rescore(self._problem, self._work, join(tables).rules)
        self._by_quality.add(finds)
        supports = np.zeros(finds.rules.shape[:2], dtype=np.int64)
        _count_without(self._problem, self._work, finds.rules, supports)
        finds.facts["score"] *= MOST_FAVOUR ** self._judge(finds, supports)
        super().add(finds)

    def reserves(self) -> RuleArray:
        return self._by_quality.finds.rules

    def floor(self) -> float:
        """The kernels' scores are on another scale than the judge's."""
        return 0.0


def cut_to_fit(problem: Problem, rules: RuleArray) -> RuleArray:
    """Copies without their conditions on banned columns, and with room for the pinned ones."""
    kinds = rules[:, :, 0]
    held = np.logical_and.accumulate(kinds != END, axis=1)
    conditions = held & (kinds >= 0)
    allowed = conditions & (problem.bias.column_weights[kinds * conditions] > -np.inf)
    allowed &= allowed.cumsum(axis=1) <= problem.limits.max_conditions - problem.bias.pins
    kept = held & (allowed | ~conditions)
    order = np.argsort(~kept, axis=1, kind="stable")[:, :, None]
    return np.take_along_axis(np.where(kept[:, :, None], rules, END), order, axis=1)


@kernel
def _count_without(problem: Problem, work: Workspace, rules: RuleArray, supports: Ints) -> None:
    for each in range(len(rules)):
        rule = rules[each]
        for slot in range(label_count(rule), size(rule)):
            supports[each, slot] = cover_without(problem, work, rule, slot, work.covers[RECORDED])


def sums_over(covers: Bits, values: RowValues) -> Floats:
    """(covers, values) each kind of value, summed over the rows of each cover."""
    sums = np.zeros((len(covers), values.shape[1]))
    _add_up(np.ascontiguousarray(covers), np.ascontiguousarray(values), sums)
    return sums


@kernel
def _add_up(covers: Bits, values: RowValues, sums: Floats) -> None:
    for each in range(len(covers)):
        for word in range(covers.shape[1]):
            bits = covers[each, word]
            while bits:
                row = word * 64 + lowest_bit(bits)
                bits &= bits - ONE
                for kind in range(values.shape[1]):
                    sums[each, kind] += values[row, kind]
