"""Between conditions by name and the miners' conditions by rank."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scenthound.analysis.conditions import Condition, Interval, NoneOf, OneOf
from scenthound.analysis.rounding import round_bound
from scenthound.datasets.dataset import Column
from scenthound.errors import InputError
from scenthound_miners.binning import MAX_ROWS
from scenthound_miners.index import build_index
from scenthound_miners.rule import LAST_BIT, VALUE_SET, Item


def _sortable(column: Column) -> NDArray[Any]:
    """Numbers as they are, and categories as numbers, the missing ones as -1."""
    if len(column.categories) <= LAST_BIT:
        return column.values
    # A set of values tells only the first ranks apart, so the frequent categories get those.
    counts = np.bincount(column.values[column.present], minlength=len(column.categories))
    places = np.argsort(np.argsort(-counts, kind="stable"))
    return np.append(places, -1).take(column.values)


class Coding:
    def __init__(self, columns: Sequence[Column]) -> None:
        if len(columns[0].values) > MAX_ROWS:
            raise InputError(f"A search takes at most {MAX_ROWS:,} rows.")
        self.columns = columns
        self.place_of = {column.name: place for place, column in enumerate(columns)}
        self.index = build_index(
            [_sortable(column) for column in columns],
            np.array([column.kind == "category" for column in columns]),
        )
        self._distinct: list[int] = self.index.distinct.tolist()
        self._named: dict[Item, Condition] = {}

    def _value(self, place: int, rank: int) -> Any:
        row = self.index.order.item(place, self.index.starts.item(place, rank))
        return self.columns[place].values.item(row)

    def _values(self, place: int) -> NDArray[Any]:
        """By rank."""
        rows = self.index.order[place, self.index.starts[place, : self._distinct[place]]]
        return np.asarray(self.columns[place].values[rows])

    def condition(self, item: Item) -> Condition:
        if item not in self._named:
            numeric = self.columns[item.column].kind == "numeric"
            self._named[item] = self._interval(item) if numeric else self._choice(item)
        return self._named[item]

    def _interval(self, item: Item) -> Interval:
        place, low, high = item
        lowest = highest = None
        if low > 0:
            lowest = round_bound(self._value(place, low), self._value(place, low - 1))
        if high < self._distinct[place] - 1:
            highest = round_bound(self._value(place, high), self._value(place, high + 1))
        return Interval(column=self.columns[place].name, min=lowest, max=highest)

    def _choice(self, item: Item) -> OneOf | NoneOf:
        column = self.columns[item.column]
        if item.high != VALUE_SET:
            value = column.categories[self._value(item.column, item.low)]
            return OneOf(column=column.name, values=(value,))
        sides: tuple[list[str], list[str]] = ([], [])
        for rank, code in enumerate(self._values(item.column).tolist()):
            sides[(item.low >> min(rank, LAST_BIT)) & 1].append(column.categories[code])
        outside, inside = sides
        if 0 < len(outside) < len(inside):
            return NoneOf(column=column.name, values=tuple(sorted(outside)))
        return OneOf(column=column.name, values=tuple(sorted(inside)))

    def item(self, condition: Condition) -> Item | None:
        """None for a condition that no row meets, or on a column that is not searched."""
        place = self.place_of.get(condition.column)
        if place is None:
            return None
        values = self._values(place)
        if isinstance(condition, Interval):
            low = 0 if condition.min is None else np.searchsorted(values, condition.min)
            end = (
                len(values)
                if condition.max is None
                else np.searchsorted(values, condition.max, "right")
            )
            return Item(place, int(low), int(end) - 1) if low < end else None
        categories, wanted = self.columns[place].categories, isinstance(condition, OneOf)
        ranks = [
            rank
            for rank, code in enumerate(values)
            if (categories[code] in condition.values) == wanted
        ]
        if len(ranks) > 1:
            return Item(place, sum({1 << min(rank, LAST_BIT) for rank in ranks}), VALUE_SET)
        return Item(place, ranks[0], ranks[0]) if ranks else None
