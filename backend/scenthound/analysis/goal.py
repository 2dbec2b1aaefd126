"""What a rule concludes, tied to a dataset: which rows it is after, and how it scores."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from scenthound.analysis.conditions import Condition, cover_of
from scenthound.analysis.rules import Direction, Rule
from scenthound.analysis.settings import MeasureName, Settings
from scenthound.analysis.unions import Counts, covered_by
from scenthound.datasets.dataset import Dataset, Mask
from scenthound.errors import InputError


class Goal:
    """Labels are scored by F1 and a numeric target by its mean shift."""

    def __init__(
        self,
        dataset: Dataset,
        labels: Sequence[str],
        direction: Direction | None = None,
    ) -> None:
        from scenthound.analysis.task import Task  # loads numba, which a starting server must not
        from scenthound.datasets.targets import find_target

        if not labels:
            raise InputError("Say what the rule concludes, as in “… → musk”.")
        single = len(labels) == 1
        numeric = single and find_target(dataset, labels[0]).is_numeric
        measure: MeasureName = "mean-shift" if numeric else "f1"
        self.task = Task(dataset, Settings(target=labels[0] if single else None, measure=measure))
        self.dataset = self.task.dataset
        self.labels = (str(self.task.target),) if single else tuple(labels)
        self.direction = (direction or "high") if self.task.is_numeric else None
        # For a numeric target, the rows on the rule's side of the mean.
        self.positives: Mask = (
            self.task.standard_scores < 0
            if self.direction == "low"
            else self.task.positives(self.labels)
        )

    @cached_property
    def name(self) -> str:
        if self.direction:
            return f"{'above' if self.direction == 'high' else 'below'} the mean {self.labels[0]}"
        return " + ".join(self.labels)

    def as_one_label(self) -> Dataset:
        """For a search: one label, called `name`, stands for a conclusion that may be several."""
        return replace(self.dataset, labels={self.name: self.positives})

    def cover(self, conditions: Iterable[Condition]) -> Mask:
        return cover_of(conditions, self.dataset)

    def union(self, rules: Iterable[Rule]) -> Mask:
        return covered_by(rules, self.dataset)

    def counts(self, cover: Mask) -> Counts:
        return Counts.of(cover, self.positives)

    def score(self, conditions: Iterable[Condition]) -> Rule:
        return self.task.score(conditions, self.labels, self.direction)
