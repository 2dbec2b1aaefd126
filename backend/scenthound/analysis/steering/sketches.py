"""Rules as the preference model sees them, whether a person named them or a miner found them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scenthound.analysis.conditions import cover_of
from scenthound.analysis.rules import Rule
from scenthound.analysis.space import Space
from scenthound_miners.arrays import Bits, Flags, Floats, Ints
from scenthound_miners.bits import pack
from scenthound_miners.finds import Finds
from scenthound_miners.rule import END, LABEL

NO_COLUMN = -1  # selects the extra, last entry of an array by column
# The share of the other conditions' cover that a condition cuts: below the first it is
# decoration, and earns nothing from a taste for its column; from the second it counts fully.
_IDLE, _DECISIVE = 0.15, 0.25


class Sketches(NamedTuple):
    columns: Ints  # (rules, slots)
    roles: Floats  # (rules, slots) how much each condition matters, from 0 to 1
    labels: Flags  # (rules, labels)
    covers: Bits  # (rules, words)
    hit_covers: Bits
    lengths: Ints
    supports: Floats
    precisions: Floats
    recalls: Floats


def _sketches(
    space: Space, columns: Ints, without: Ints, labels: Flags, covers: Bits, pins: int
) -> Sketches:
    positives = np.full_like(covers, np.iinfo(np.uint64).max)
    rules, held = np.nonzero(labels)
    np.bitwise_and.at(positives, rules, space.problem.labels[held])
    supports, hits, possible = (
        np.bitwise_count(bits).sum(axis=1).astype(np.float64)
        for bits in (covers, covers & positives, positives)
    )
    cut = 1 - supports[:, None] / np.maximum(without, 1)
    used = columns != NO_COLUMN
    return Sketches(
        columns,
        ((cut - _IDLE) / (_DECISIVE - _IDLE)).clip(0, 1) * used,
        labels,
        covers,
        covers & positives,
        used.sum(axis=1) + pins,
        np.maximum(supports, 1),
        hits / np.maximum(supports, 1),
        hits / np.maximum(possible, 1),
    )


def sketch_finds(space: Space, finds: Finds, without: Ints, pins: int) -> Sketches:
    kinds = finds.rules[:, :, 0]
    held = np.logical_and.accumulate(kinds != END, axis=1)
    labels = np.zeros((len(kinds), len(space.labels)), dtype=np.bool_)
    rules, slots = np.nonzero(held & (kinds == LABEL))
    labels[rules, finds.rules[rules, slots, 1]] = True
    columns = np.where(held & (kinds >= 0), kinds, NO_COLUMN)
    slots_used = slice(1, max(int(held.sum(axis=1).max(initial=0)), 2))
    return _sketches(
        space, columns[:, slots_used], without[:, slots_used], labels, finds.covers, pins
    )


class Sketcher:
    """Sketches rules by name, and remembers them: every click brings all earlier ones again."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self._counted: dict[str, tuple[list[int], list[int], Bits]] = {}

    def __call__(self, rules: Sequence[Rule]) -> Sketches:
        space = self._space
        slots = max((len(rule.conditions) for rule in rules), default=0) or 1
        columns = np.full((len(rules), slots), NO_COLUMN)
        without = np.ones((len(rules), slots), dtype=np.int64)
        covers = np.zeros((len(rules), len(space.problem.covered)), dtype=np.uint64)
        labels = np.zeros((len(rules), len(space.labels)), dtype=np.bool_)
        places = {label: place for place, label in enumerate(space.labels)}
        for each, rule in enumerate(rules):
            own, supports, covers[each] = self._count(rule)
            columns[each, : len(own)], without[each, : len(own)] = own, supports
            named = [str(rule.direction)] if space.task.is_numeric else rule.labels
            labels[each, [places[label] for label in named if label in places]] = True
        sketches = _sketches(space, columns, without, labels, covers, 0)
        # A rule from another session may conclude on labels that are unknown here.
        for each in np.flatnonzero(~labels.any(axis=1)).tolist():
            sketches.precisions[each] = rules[each].precision or 0.5
            sketches.recalls[each] = rules[each].recall or 0.5
        return sketches

    def _count(self, rule: Rule) -> tuple[list[int], list[int], Bits]:
        if rule.id not in self._counted:
            dataset, conditions = self._space.task.dataset, rule.conditions
            columns = list(dict.fromkeys(condition.column for condition in conditions))
            others = ([each for each in conditions if each.column != name] for name in columns)
            self._counted[rule.id] = (
                [self._space.coding.place_of.get(name, NO_COLUMN) for name in columns],
                [int(cover_of(rest, dataset).sum()) for rest in others],
                pack(rule.matches(dataset)),
            )
        return self._counted[rule.id]
