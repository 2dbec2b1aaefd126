"""A rule as people, scripts and the log see it: by name, with its counts."""

import hashlib
import json
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from pydantic import BaseModel, ConfigDict, computed_field

from scenthound.analysis.conditions import Condition, Rows, cover_of, quote
from scenthound.datasets.dataset import Mask

Direction = Literal["high", "low"]  # of a rule on a numeric target


class Rule(BaseModel):
    """`model_dump(mode="json")` gives the public JSON, and `model_validate` reads it back."""

    model_config = ConfigDict(frozen=True)

    conditions: tuple[Condition, ...]
    labels: tuple[str, ...]  # for a numeric target, that column's name
    support: int
    # A rule on a numeric target has a mean and a direction in place of the next three.
    hits: int | None = None
    precision: float | None = None
    recall: float | None = None
    mean: float | None = None
    direction: Direction | None = None
    quality: float

    @computed_field  # type: ignore[prop-decorator]
    @cached_property
    def id(self) -> str:
        """Equal for equal conditions and labels, in any order."""
        conditions = sorted(condition.text for condition in self.conditions)
        content = json.dumps([conditions, sorted(self.labels), self.direction])
        return hashlib.sha256(content.encode()).hexdigest()[:12]

    @computed_field  # type: ignore[prop-decorator]
    @cached_property
    def text(self) -> str:
        premise = " and ".join(condition.text for condition in self.conditions) or "every row"
        conclusion = " and ".join(map(quote, self.labels))
        return f"{premise} → {conclusion}" + (f" is {self.direction}" if self.direction else "")

    def matches(self, dataset: Rows) -> Mask:
        return cover_of(self.conditions, dataset)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Rule {self.text}: covers {self.support}, quality {self.quality:.3g}>"


def columns_of(rules: Iterable[Rule]) -> list[str]:
    return list(dict.fromkeys(each.column for rule in rules for each in rule.conditions))
