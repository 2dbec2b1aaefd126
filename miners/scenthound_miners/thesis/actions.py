"""Every way to refine a rule, numbered in lectic order: the labels, then column by column."""

import math
from typing import NamedTuple

import numpy as np

from scenthound_miners.arrays import Floats, Ints
from scenthound_miners.bits import popcount
from scenthound_miners.index import Index
from scenthound_miners.jit import routine
from scenthound_miners.problem import Problem
from scenthound_miners.rule import (
    LABEL,
    LAST_BIT,
    NO_ITEM,
    VALUE_SET,
    Item,
    RuleArray,
    insert,
    item_at,
    label_count,
    put,
    size,
    slot_of,
)

LEFT, RIGHT = 0, 1
_DRAWS_AN_ACTION = 8  # under feedback, for a column of average weight
_WEIGHT_LIMIT = 1.5


class Actions(NamedTuple):
    columns: Ints  # (actions,) a column, or LABEL
    # (actions,) the label; LEFT or RIGHT for a number; for a category, the value to require or,
    # with negations, to leave out. One value past the last then leaves out the missing ones only.
    choices: Ints
    firsts: Ints  # (columns + 1,) where each column's begin
    draws: Ints  # the actions on columns, repeated by how much feedback favours them
    prime: int  # at least the number of actions, so that any stride goes through them all
    spaces: Floats  # (columns + 1,) log of the number of descriptions on the columns before


def list_actions(problem: Problem) -> Actions:
    index, limits = problem.index, problem.limits
    values = np.minimum(index.distinct, LAST_BIT + 1) + 1 if limits.negations else index.distinct
    labels = len(problem.labels) if limits.max_labels > 1 else 0
    counts = np.append(labels, np.where(index.is_category, values, 2) * (index.distinct > 0))
    ends = np.cumsum(counts)
    columns = np.repeat(np.arange(LABEL, len(index.distinct)), counts)
    choices = np.arange(len(columns)) - np.repeat(ends - counts, counts)

    weights = problem.bias.column_weights
    repeats = (weights > -np.inf).astype(np.int64)
    if weights[weights > -np.inf].any():
        favour = np.exp(2 * weights.clip(-_WEIGHT_LIMIT, _WEIGHT_LIMIT))
        repeats *= np.ceil(_DRAWS_AN_ACTION * favour).astype(np.int64)
    draws = np.repeat(np.arange(labels, len(columns)), repeats[columns[labels:]])

    prime = max(len(columns), 2)
    while any(prime % factor == 0 for factor in range(2, math.isqrt(prime) + 1)):
        prime += 1
    of_category = (values - 1) * math.log(2) if limits.negations else np.log(values + 1)
    of_number = np.log(np.maximum(index.distinct * (index.distinct + 1) / 2, 1))
    spaces = np.append(0.0, np.cumsum(np.where(index.is_category, of_category, of_number)))
    return Actions(columns, choices, ends, draws, prime, spaces)


@routine
def has_missing(index: Index, column: int) -> bool:
    return bool(index.starts[column, index.distinct[column]] < index.order.shape[1])


@routine
def widest(index: Index, column: int) -> Item:
    """The condition “is present”."""
    distinct = index.distinct[column]
    if not index.is_category[column]:
        return Item(column, 0, distinct - 1)
    last = 1 << min(distinct - 1, LAST_BIT)
    return Item(column, last - 1 + last, VALUE_SET)


@routine
def on_category(index: Index, negations: bool, before: Item, is_new: bool, choice: int) -> Item:
    """The condition after this choice, or NO_ITEM. A new one is `widest` before."""
    column = before.column
    if not negations:
        return Item(column, choice, choice) if is_new else NO_ITEM
    if choice == min(index.distinct[column], LAST_BIT + 1):
        return before if is_new and has_missing(index, column) else NO_ITEM
    if before.high != VALUE_SET or not (before.low >> choice) & 1 or before.low == 1 << choice:
        return NO_ITEM
    return Item(column, before.low ^ 1 << choice, VALUE_SET)


@routine
def apply(rule: RuleArray, item: Item) -> None:
    """Adds the item, in place of any condition on its column."""
    slot = slot_of(rule, item)
    if slot < 0:
        insert(rule, item)
    else:
        put(rule, slot, item)


@routine
def _log_narrower(item: Item) -> float:
    """Of the number of conditions within this one."""
    if item.high == VALUE_SET:
        return math.log(2) * popcount(np.uint64(item.low))
    values = item.high - item.low + 1
    return math.log(values * (values + 1) / 2)


@routine
def log_exploration_rate(actions: Actions, rule: RuleArray, action: int) -> float:
    """The descriptions below the rule, over those that the lectic order leaves after `action`."""
    column, total = actions.columns[action], 0.0
    if column == LABEL:
        return 0.0
    total += actions.spaces[column]
    for slot in range(label_count(rule), size(rule)):
        item = item_at(rule, slot)
        if item.column < column:
            total += _log_narrower(item)
            total -= actions.spaces[item.column + 1] - actions.spaces[item.column]
        elif item.column == column and item.high != VALUE_SET and actions.choices[action] == RIGHT:
            total += math.log((item.high - item.low + 2) / 2)
    return max(total, 0.0)
