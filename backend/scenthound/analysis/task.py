"""Settings applied to a dataset: what is mined, what it concludes on, and how a rule scores."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property, reduce

import numpy as np
from numpy.typing import NDArray

from scenthound.analysis.conditions import Condition, cover_of
from scenthound.analysis.rules import Direction, Rule
from scenthound.analysis.settings import MeasureName, Settings
from scenthound.analysis.validation.groups import check_grouping
from scenthound.datasets.dataset import Column, Dataset, Mask
from scenthound.datasets.targets import find_target
from scenthound.datasets.unlabelled import fully_labelled
from scenthound.errors import InputError, unknown_name
from scenthound_miners.goals import beta_for, goal_for
from scenthound_miners.measures import MEASURES, Goal, Measure, Scoring, quality


def _refuse_mistyped_label(dataset: Dataset, name: str) -> None:
    """One slip of the hand among 0s and 1s must not turn a label into a number unnoticed."""
    values = dataset.column(name).values
    strays = np.flatnonzero((values != 0) & (values != 1))
    if {0, 1} <= set(values.tolist()) and len(strays) <= min(2, len(values) // 20):
        cells = ", ".join(f"{values[at]:g} in row {dataset.row_numbers[at]}" for at in strays)
        raise InputError(
            f"“{name}” is 0 or 1, except for {cells}. Correct that, make “{name}=1” the target, "
            "or choose the measure mean-shift if it is a number."
        )


class Task:
    """Raises InputError for settings that do not fit the dataset.

    With `already_covered`, a rule's quality is that of its union with those rows.
    """

    def __init__(
        self, dataset: Dataset, settings: Settings, already_covered: Mask | None = None
    ) -> None:
        self.dataset, self.target, self.is_numeric = dataset, settings.target, False
        if settings.target is None:
            self.dataset, findings = fully_labelled(dataset)
        else:
            self.dataset, self.target, self.is_numeric, findings = find_target(
                dataset, settings.target, settings.max_labels > 1
            )
        self.already_covered = already_covered
        self.settings = self._with_defaults(settings)
        self.notes = [finding.summary for finding in findings]
        ignored = {self.dataset.column(name).name for name in settings.ignore}
        self.columns: list[Column] = [
            column for column in self.dataset.descriptors if column.name not in ignored
        ]
        self._goals: dict[tuple[str, ...], Goal] = {}
        self._check()
        if self.is_numeric and settings.measure is None:
            _refuse_mistyped_label(self.dataset, str(self.target))

    def _with_defaults(self, settings: Settings) -> Settings:
        relevant = settings.algorithm == "relevant"
        measure: MeasureName = "f1" if self.target is not None else "rfbeta"
        defaults = {
            "measure": "mean-shift" if self.is_numeric else "wracc" if relevant else measure,
            "max_conditions": 0 if relevant else 3,
            "max_overlap": 1.0 if relevant or settings.algorithm == "exhaustive" else 0.5,
        }
        unset = {name: value for name, value in defaults.items() if getattr(settings, name) is None}
        return settings.model_copy(update={**unset, "target": self.target})

    def _check(self) -> None:
        settings, rows = self.settings, self.dataset.rows
        check_grouping(self.dataset, settings.folds_by)
        if not self.columns:
            raise InputError("No descriptor columns are left to make rules from.")
        if self.is_numeric and settings.measure != "mean-shift":
            raise InputError(
                f"The measure {settings.measure} needs a label, but “{self.target}” is a number. "
                "Use mean-shift."
            )
        if not self.is_numeric and settings.measure == "mean-shift":
            raise InputError("The measure mean-shift needs a numeric column as the target.")
        if not self.is_numeric and not self.dataset.labels:
            raise InputError("The table has no labels. Name a label column, or a target.")
        if settings.min_support is not None and settings.min_support > rows:
            raise InputError(
                f"The minimum support, {settings.min_support}, is more than the {rows} rows."
            )
        if self.target is not None and not self.is_numeric:
            positives = self.goal([self.target]).positives
            if positives in (0, rows):
                raise InputError(
                    f"{'Every' if positives else 'No'} row has the label “{self.target}”, "
                    "so no rule can tell rows apart."
                )

    @cached_property
    def labels(self) -> list[str]:
        """Those that a conclusion may hold; none for a numeric target."""
        if self.is_numeric:
            return []
        if self.target is not None and self.settings.max_labels == 1:
            return [self.target]
        return list(self.dataset.labels)

    @property
    def measure(self) -> Measure:
        return MEASURES[str(self.settings.measure)]

    @cached_property
    def scoring(self) -> Scoring:
        settings = self.settings
        scoring = Scoring(self.measure.number, self.dataset.rows, settings.min_support or 0)
        if not self.measure.uses_beta:
            return scoring
        supports = [np.count_nonzero(positives) for positives in self.dataset.labels.values()]
        lower, upper = np.percentile(supports, [80, 85]).tolist()
        x_beta = upper if settings.x_beta is None else settings.x_beta
        if settings.x_beta is None and settings.l_beta is None and upper == lower:
            # No label stands out as frequent, so β is 1 for all.
            x_beta = math.inf
        return scoring._replace(x_beta=x_beta, l_beta=settings.l_beta or upper - lower or 1.0)

    def beta(self, positives: int) -> float:
        return beta_for(self.scoring, positives)

    @cached_property
    def standard_scores(self) -> NDArray[np.float64]:
        """Of a numeric target."""
        values = self.dataset.column(str(self.target)).values
        values = values / np.abs(values).max()  # or the squares of huge values overflow
        return np.asarray((values - values.mean()) / values.std())

    def positives(self, labels: Sequence[str]) -> Mask:
        """The rows that have all these labels; for a numeric target, those above its mean."""
        if self.is_numeric:
            return self.standard_scores > 0
        for label in labels:
            if label not in self.dataset.labels:
                raise unknown_name("label", label, self.dataset.labels)
        if not labels:
            raise InputError("A rule needs a label to conclude on.")
        return reduce(np.logical_and, (self.dataset.labels[label] for label in labels))

    def goal(self, labels: Sequence[str]) -> Goal:
        key = tuple(labels)
        if key not in self._goals:
            positives, covered = self.positives(labels), self.already_covered
            before = (0, 0) if covered is None else (covered.sum(), (covered & positives).sum())
            count = int(np.count_nonzero(positives))
            self._goals[key] = goal_for(self.scoring, count, int(before[0]), int(before[1]))
        return self._goals[key]

    def score(
        self,
        conditions: Iterable[Condition],
        labels: Sequence[str],
        direction: Direction | None = None,
    ) -> Rule:
        """Any rule, with its counts and its quality on the mined rows."""
        conditions = tuple(conditions)
        cover = cover_of(conditions, self.dataset)
        if self.is_numeric:
            return self._score_numeric(conditions, cover, direction)
        hits = cover & self.positives(labels)
        rule = self.counted(conditions, labels, int(cover.sum()), int(hits.sum()))
        if self.already_covered is None:
            return rule
        new = ~self.already_covered
        union = quality(self.goal(labels), int((cover & new).sum()), int((hits & new).sum()))
        return rule.model_copy(update={"quality": union})

    def counted(
        self, conditions: tuple[Condition, ...], labels: Sequence[str], support: int, hits: int
    ) -> Rule:
        """A rule whose counts are known."""
        goal = self.goal(labels)
        return Rule(
            conditions=conditions,
            labels=tuple(labels),
            support=support,
            hits=hits,
            precision=hits / support if support else 0.0,
            recall=hits / goal.positives if goal.positives else 0.0,
            quality=quality(goal, support, hits),
        )

    def _score_numeric(
        self, conditions: tuple[Condition, ...], cover: Mask, direction: Direction | None
    ) -> Rule:
        name, support = str(self.target), int(cover.sum())
        total = float(self.standard_scores[cover].sum())
        direction = direction or ("high" if total >= 0 else "low")
        return Rule(
            conditions=conditions,
            labels=(name,),
            support=support,
            mean=float(self.dataset.column(name).values[cover].mean()) if support else None,
            direction=direction,
            quality=quality(self.goal([name]), support, total if direction == "high" else -total),
        )
