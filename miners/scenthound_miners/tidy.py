"""A rule in the form in which it is shown: the same cover, and nothing that excludes nothing."""

from scenthound_miners.arrays import Bits
from scenthound_miners.bits import ONE, count, lowest_bit
from scenthound_miners.finds import drop_needless
from scenthound_miners.index import narrow, rank_of
from scenthound_miners.jit import kernel, routine
from scenthound_miners.problem import Problem
from scenthound_miners.rule import (
    LAST_BIT,
    VALUE_SET,
    Item,
    RuleArray,
    item_at,
    label_count,
    put,
    size,
)
from scenthound_miners.scoring import cover_of, cover_without
from scenthound_miners.workspace import REST, SHOWN, TRIAL, Workspace


@routine
def _tightest(problem: Problem, item: Item, cover: Bits) -> Item:
    """The narrowest condition on the item's column that the whole cover meets."""
    low, high, mask = problem.scoring.rows, 0, 0
    for word in range(len(cover)):
        bits = cover[word]
        while bits:
            rank = rank_of(problem.index, item.column, word * 64 + lowest_bit(bits))
            low, high, mask = min(low, rank), max(high, rank), mask | 1 << min(rank, LAST_BIT)
            bits &= bits - ONE
    if item.high == VALUE_SET and low < high:
        return Item(item.column, mask, VALUE_SET)
    return Item(item.column, low, high)


@routine
def _settle(problem: Problem, work: Workspace, rule: RuleArray, slot: int, cover: Bits) -> bool:
    """Opens each bound that excludes nothing, and pulls the others in to the cover."""
    index, before = problem.index, item_at(rule, slot)
    if index.is_category[before.column] and before.high != VALUE_SET:
        return False
    rest, trial, support = work.covers[REST], work.covers[TRIAL], count(cover)
    column, low, high = _tightest(problem, before, cover)
    if not index.is_category[column]:
        cover_without(problem, work, rule, slot, rest)
        narrow(index, Item(column, 0, high), rest, trial)
        if count(trial) == support:
            low = 0
        narrow(index, Item(column, low, index.distinct[column] - 1), rest, trial)
        if count(trial) == support:
            high = index.distinct[column] - 1
    put(rule, slot, Item(column, low, high))
    return item_at(rule, slot) != before


@kernel
def tidy(problem: Problem, work: Workspace, rules: RuleArray) -> None:
    """Rewrites each rule in place."""
    cover = work.covers[SHOWN]
    for each in range(len(rules)):
        rule, changed = rules[each], True
        support = cover_of(problem, work, rule, cover)
        while changed:
            drop_needless(problem, work, rule, support)
            changed = False
            for slot in range(label_count(rule), size(rule)):
                changed |= _settle(problem, work, rule, slot, cover)
