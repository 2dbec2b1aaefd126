"""Small changes to a rule: those that shorten it, better it, or say the same in other terms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from scenthound.analysis.conditions import Condition, Interval, OneOf
from scenthound.analysis.goal import Goal
from scenthound.analysis.rules import Rule
from scenthound.analysis.workbench.inspection import without
from scenthound.analysis.workbench.refinements import ranked_conditions
from scenthound.datasets.dataset import Mask
from scenthound.errors import InputError

# Simplifying may cost this share of the rule's quality, in all.
TOLERATED_LOSS = 0.02
MAX_CHANGES = 6
MIN_LIKENESS = 0.8
MAX_STAND_INS = 3
# Of the columns, ranked by F1, so many are scored in full for each place in the rule.
_SHORTLIST = 12


@dataclass(frozen=True)
class Change:
    removed: Condition | None
    added: Condition | None
    rule: Rule


@dataclass(frozen=True)
class StandIn(Change):
    likeness: float  # the Jaccard index of the covers before and after


def simplify(goal: Goal, conditions: Sequence[Condition]) -> Rule:
    """Drops conditions, then single bounds, each time the one that is missed least."""
    rule = goal.score(conditions)
    floor = rule.quality - TOLERATED_LOSS * abs(rule.quality)
    for loosen in (_one_condition_less, _one_bound_less):
        while good := [r for r in map(goal.score, loosen(rule.conditions)) if r.quality >= floor]:
            rule = max(good, key=lambda each: each.quality)
    return rule


def _one_condition_less(conditions: Sequence[Condition]) -> list[tuple[Condition, ...]]:
    return [without(conditions, at) for at in range(len(conditions)) if len(conditions) > 1]


def _one_bound_less(conditions: Sequence[Condition]) -> Iterator[tuple[Condition, ...]]:
    for place, each in enumerate(conditions):
        if isinstance(each, Interval) and each.min is not None and each.max is not None:
            for bound in ("min", "max"):
                yield _put(conditions, place, each.model_copy(update={bound: None}))


def _put(conditions: Sequence[Condition], place: int, new: Condition) -> tuple[Condition, ...]:
    return (*conditions[:place], new, *conditions[place + 1 :])


def first_try(goal: Goal, conditions: Sequence[Condition], name: str) -> Condition:
    """A condition to start from on this column: its best, if it can tell any rows apart."""
    column, cover = goal.dataset.column(name), goal.cover(conditions)
    if column not in goal.task.columns:
        raise InputError(f"“{name}” is no descriptor, so it cannot be used in a rule.")
    for each in ranked_conditions(goal, cover, goal.positives):
        if each.column == name:
            return each
    if column.kind == "category":
        return OneOf(column=name, values=column.categories[:1])
    return Interval(column=name)


def improvements(goal: Goal, conditions: Sequence[Condition]) -> list[Change]:
    """The best ways to drop, move, swap or add one condition, each with a cover of its own."""
    changes = [
        Change(conditions[place], None, goal.score(others))
        for place, others in enumerate(_one_condition_less(conditions))
    ]
    for place, old in enumerate([*conditions, None]):
        others = without(conditions, place)
        taken = {condition.column for condition in others}
        fitted = ranked_conditions(goal, goal.cover(others), goal.positives, taken)
        changes += [
            Change(old, new, goal.score(_put(conditions, place, new)))
            for new in fitted[:_SHORTLIST]
        ]
    quality = goal.score(conditions).quality
    by_cover: dict[bytes, Change] = {}
    for change in sorted(changes, key=lambda c: (-c.rule.quality, len(c.rule.conditions))):
        if change.rule.quality > quality and len(by_cover) < MAX_CHANGES:
            by_cover.setdefault(change.rule.matches(goal.dataset).tobytes(), change)
    return list(by_cover.values())


def stand_ins(goal: Goal, conditions: Sequence[Condition]) -> list[StandIn]:
    """For each condition, those on other columns that leave the rule's cover nearly as it is."""
    cover, taken = goal.cover(conditions), {condition.column for condition in conditions}
    found = []
    for place, old in enumerate(conditions):
        within = goal.cover(without(conditions, place))
        if not cover.any() or _likeness(within, cover) == 1:
            continue  # the condition does nothing, so anything could stand in for it
        # F1 against the cover rises and falls with the Jaccard index.
        for new in ranked_conditions(goal, within, cover, taken)[:MAX_STAND_INS]:
            likeness = _likeness(within & new.matches(goal.dataset), cover)
            if likeness >= MIN_LIKENESS and likeness > _likeness(within, cover):
                found.append(StandIn(old, new, goal.score(_put(conditions, place, new)), likeness))
    return found


def _likeness(one: Mask, other: Mask) -> float:
    return float(np.count_nonzero(one & other) / np.count_nonzero(one | other))
