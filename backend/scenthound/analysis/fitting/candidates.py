"""The rules that a combination is chosen from, each with a price for what it claims."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenthound.analysis.space import Space
from scenthound.datasets.dataset import Column
from scenthound_miners.arrays import Bits, Floats, Ints
from scenthound_miners.finds import Finds
from scenthound_miners.rule import VALUE_SET
from scenthound_miners.uniting import NO_RULE, Offer, unite

_PRICE = 0.18  # of a nat, in F1 times positives: a plain condition must gain about one hit
_OBSCURE = 2.0  # nats more for a column that has no plain name


class Size(NamedTuple):
    """The limits on a combination."""

    rules: int
    conditions: int
    min_support: int


class Candidates:
    def __init__(self, space: Space, finds: Finds, rows: Bits, drafted: Finds) -> None:
        """Only `rows` count. Columns that recur among the `drafted` rules are cheap."""
        self.finds = finds
        label = space.problem.labels[0]
        self._positives, self._negatives = label & rows, ~label & rows
        self._prices = _PRICE * _surprise(space, finds, drafted) / max(ones(self._positives), 1)

    def unions(self, size: Size) -> list[Ints]:
        """The places of the best union of one rule, of at most two, and so on."""
        facts = self.finds.facts
        allowed = (facts["size"] <= size.conditions + 1) & (facts["support"] >= size.min_support)
        prices = np.where(allowed, self._prices, math.inf)
        scratch = np.empty_like(self._positives)
        unions = np.full((size.rules, size.rules), NO_RULE, dtype=np.int64)
        unite(Offer(self.finds.covers, prices, self._positives, self._negatives, scratch), unions)
        return [members[members != NO_RULE] for members in unions]

    def cover(self, members: Ints) -> Bits:
        return np.asarray(np.bitwise_or.reduce(self.finds.covers[members], axis=0))


def ones(bits: Bits) -> int:
    return int(np.bitwise_count(bits).sum())


def _conditions(finds: Finds) -> tuple[Ints, Ints]:
    """All rules' conditions, and the place of the rule that each belongs to."""
    items = finds.rules[:, 1:]
    used = np.arange(items.shape[1]) < finds.facts["size"][:, None] - 1
    return items[used], np.nonzero(used)[0]


def _surprise(space: Space, finds: Finds, drafted: Finds) -> Floats:
    """The nats that it takes to name each rule's columns and bounds."""
    index = space.problem.index
    uses = 1 + np.bincount(_conditions(drafted)[0][:, 0], minlength=len(index.distinct))
    naming = np.log(uses.sum() / uses) + _OBSCURE * _obscure(space.coding.columns)
    items, owners = _conditions(finds)
    columns, lows, highs = items.T
    distinct = index.distinct[columns]
    bounds = (lows > 0).astype(np.int64) + (highs < distinct - 1)
    bounds = np.where(index.is_category[columns], 1 + (highs == VALUE_SET), bounds)
    nats = naming[columns] + bounds * np.log(np.maximum(distinct - 1, 1))
    return np.asarray(np.bincount(owners, nats, minlength=len(finds.facts)), dtype=np.float64)


def _obscure(columns: Sequence[Column]) -> NDArray[np.bool_]:
    if not any(column.family for column in columns):
        return np.zeros(len(columns), dtype=np.bool_)
    from scenthound.datasets.chemistry.descriptors import RDKIT_FAMILY

    return np.array([column.family == RDKIT_FAMILY for column in columns])
