"""What validation found, as JSON and in plain words."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Self

from pydantic import BaseModel, ConfigDict, Field

from scenthound.analysis.rules import Rule, columns_of
from scenthound.analysis.validation.groups import Grouping, units
from scenthound_miners.measures import MEASURES

_TIE = 1e-12


class Fold(BaseModel):
    """The rules mined without a fold's rows, and what they cover among those rows."""

    model_config = ConfigDict(frozen=True)

    rules: tuple[Rule, ...]
    rows: int
    positives: int
    support: int
    hits: float  # for a numeric target, the sum of its standard scores in the rule's direction


class Validation(BaseModel):
    model_config = ConfigDict(frozen=True)

    cross_validated: float
    noise_floor: float
    mined: float
    above_noise_floor: bool
    measure: str
    folds_by: Grouping
    column_recurrence: dict[str, int]  # in how many folds' rules each column stands
    shuffled: tuple[float, ...] = Field(repr=False)
    folds: tuple[Fold, ...] = Field(repr=False)
    notes: tuple[str, ...] = ()

    @classmethod
    def of(
        cls,
        mined: float,
        cross_validated: float,
        folds: Sequence[Fold],
        shuffled: Sequence[float],
        measure: str,
        folds_by: Grouping,
        notes: Sequence[str] = (),
    ) -> Self:
        # This order statistic is passed by 5% of the scores on labels that mean nothing.
        floor = sorted(shuffled)[math.ceil(95 * (len(shuffled) + 1) / 100) - 1]
        recurrence = Counter(column for fold in folds for column in columns_of(fold.rules))
        return cls(
            cross_validated=cross_validated,
            noise_floor=floor,
            mined=mined,
            above_noise_floor=mined > floor + _TIE,
            measure=measure,
            folds_by=folds_by,
            column_recurrence=dict(recurrence.most_common()),
            shuffled=tuple(shuffled),
            folds=tuple(folds),
            notes=tuple(notes),
        )

    def beats_chance(self, quality: float) -> bool:
        return quality > self.noise_floor + _TIE

    @property
    def verdict(self) -> str:
        return "better than chance" if self.above_noise_floor else "no better than chance"

    def sentences(self, best: Sequence[Rule]) -> list[str]:
        """About the best rule, or about the rules of a combination."""
        subject = "The best rule" if len(best) == 1 else "The combination"
        title = MEASURES[self.measure].title
        counts = (f"{name} in {self.column_recurrence.get(name, 0)}" for name in columns_of(best))
        return [
            f"{subject} is {self.verdict}: {title} {self.mined:.3g} on the mined rows, "
            f"where shuffled labels reach {self.noise_floor:.3g} (the noise floor).",
            f"On {units(self.folds_by)} it has not seen, expect about {self.cross_validated:.3g} "
            f"(cross-validated in {len(self.folds)} folds).",
            f"Its columns came up again in those folds: {', '.join(counts)}.",
            *self.notes,
        ]
