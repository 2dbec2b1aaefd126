"""A rule as the kernels hold it: an array of items, labels first, then conditions by column."""

from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from scenthound_miners.arrays import Ints
from scenthound_miners.jit import routine
from scenthound_miners.randomness import mix

LABEL = -1  # as an item's column: `low` is a label of the conclusion
END = -2  # as an item's column: no item. The first one ends a rule.
VALUE_SET = -1  # as an item's `high`: `low` is a bit mask of a category column's ranks
LAST_BIT = 62  # in such a mask, stands for this rank and all rarer ones

RuleArray = Ints  # (slots, 3)


class Item(NamedTuple):
    """A label, or a condition: the ranks from `low` to `high` of a column, both included."""

    column: int
    low: int
    high: int


NO_ITEM = Item(END, 0, 0)


def new_rule(slots: int, items: Iterable[Item] = ()) -> RuleArray:
    rule = np.full((slots, 3), END, dtype=np.int64)
    for slot, item in enumerate(sorted(items)):
        rule[slot] = item
    return rule


def items_of(rows: Iterable[list[int]]) -> tuple[Item, ...]:
    """The items of a rule, from its `tolist()`."""
    return tuple(map(Item._make, takewhile(lambda row: row[0] != END, rows)))


@routine
def item_at(rule: RuleArray, slot: int) -> Item:
    return Item(rule[slot, 0], rule[slot, 1], rule[slot, 2])


@routine
def put(rule: RuleArray, slot: int, item: Item) -> None:
    rule[slot, 0], rule[slot, 1], rule[slot, 2] = item


@routine
def size(rule: RuleArray) -> int:
    slot = 0
    while rule[slot, 0] != END:
        slot += 1
    return slot


@routine
def label_count(rule: RuleArray) -> int:
    slot = 0
    while rule[slot, 0] == LABEL:
        slot += 1
    return slot


@routine
def condition_count(rule: RuleArray) -> int:
    return size(rule) - label_count(rule)


@routine
def slot_of(rule: RuleArray, item: Item) -> int:
    """Where the rule has this label, or a condition on this column; -1 if it has not."""
    for slot in range(size(rule)):
        if rule[slot, 0] == item.column and (item.column != LABEL or rule[slot, 1] == item.low):
            return slot
    return -1


@routine
def insert(rule: RuleArray, item: Item) -> None:
    if item.column == END:
        return
    slot = size(rule)
    rule[slot + 1, 0] = END
    while slot and (rule[slot - 1, 0], rule[slot - 1, 1]) > (item.column, item.low):
        put(rule, slot, item_at(rule, slot - 1))
        slot -= 1
    put(rule, slot, item)


@routine
def remove(rule: RuleArray, slot: int) -> Item:
    removed = item_at(rule, slot)
    for later in range(slot, size(rule)):
        put(rule, later, item_at(rule, later + 1))
    return removed


@routine
def copy_rule(source: RuleArray, into: RuleArray) -> None:
    for slot in range(size(source) + 1):
        put(into, slot, item_at(source, slot))


@routine
def key_of(rule: RuleArray, slots: int) -> np.uint64:
    """A hash of the first items: of the labels, or of the whole rule."""
    key = np.uint64(0)
    for slot in range(slots):
        for part in range(3):
            key = mix(key, np.uint64(rule[slot, part]))
    return key
