"""A task as the miners take it, and their rules by name again."""

from collections.abc import Sequence

import numpy as np

from scenthound.analysis.coding import Coding
from scenthound.analysis.conditions import Condition
from scenthound.analysis.rules import Direction, Rule
from scenthound.analysis.task import Task
from scenthound_miners.bias import Rated
from scenthound_miners.bits import pack
from scenthound_miners.miner import Found
from scenthound_miners.problem import ANY_LABEL, Limits, pose, slots_for
from scenthound_miners.rule import LABEL, Item, new_rule

DIRECTIONS: tuple[Direction, Direction] = ("high", "low")  # a numeric target's two labels


class Space:
    def __init__(self, task: Task, coding: Coding | None = None) -> None:
        """`coding` may be that of another task on the same rows and columns."""
        self.task, settings = task, task.settings
        self.coding = coding or Coding(task.columns)
        self.labels: Sequence[str] = DIRECTIONS if task.is_numeric else task.labels
        wanted = settings.direction if task.is_numeric else task.target or ""
        limits = Limits(
            max_conditions=settings.max_conditions or 0,
            max_labels=settings.max_labels,
            target=self.labels.index(wanted) if wanted in self.labels else ANY_LABEL,
            negations=settings.negations,
            top=settings.top,
            max_overlap=float(settings.max_overlap or 0),
            drop_dominated=not (
                settings.keep_dominated
                or settings.algorithm == "exhaustive"
                or task.measure.rises_with_false_alarms
            ),
        )
        targets = (
            task.standard_scores
            if task.is_numeric
            else np.array([task.dataset.labels[label] for label in task.labels])
        )
        self.problem = pose(self.coding.index, targets, task.scoring, limits, task.already_covered)

    def rule(self, found: Found, pinned: tuple[Condition, ...] = ()) -> Rule:
        labels = [self.labels[item.low] for item in found.items if item.column == LABEL]
        conditions = pinned + tuple(map(self.coding.condition, found.items[len(labels) :]))
        if self.task.is_numeric or self.task.already_covered is not None:
            return self.scored(conditions, labels)
        return self.task.counted(conditions, labels, found.support, found.hits)

    def scored(self, conditions: Sequence[Condition], labels: Sequence[str]) -> Rule:
        """`labels` are among `self.labels`."""
        if self.task.is_numeric:
            return self.task.score(conditions, (), DIRECTIONS[self.labels.index(labels[0])])
        return self.task.score(conditions, labels)

    def rated(self, rule: Rule, opinion: int, max_overlap: float = 1.0) -> Rated | None:
        """The rule's exact cover, and as much of the rule as the search can hold.

        None if the search cannot conclude on its labels.
        """
        limits = self.problem.limits
        labels = [rule.direction] if self.task.is_numeric else rule.labels
        if not 0 < len(labels) <= limits.max_labels or not set(labels) <= set(self.labels):
            return None
        items = [Item(LABEL, self.labels.index(str(label)), 0) for label in set(labels)]
        if limits.target not in (ANY_LABEL, *(item.low for item in items)):
            return None
        coded = {item.column: item for item in map(self.coding.item, rule.conditions) if item}
        items += list(coded.values())[: limits.max_conditions]
        cover = pack(rule.matches(self.task.dataset))
        return Rated(new_rule(slots_for(limits), items), cover, opinion, max_overlap)
