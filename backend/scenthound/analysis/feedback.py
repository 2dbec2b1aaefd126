"""What a person can tell a search, by name, as the log stores it."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from scenthound.analysis.conditions import Condition
from scenthound.analysis.rules import Rule

Reason = Literal["descriptor", "molecules", "too_long", "known"]


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class Rating(_Record):
    type: Literal["like", "dislike"]
    rule: Rule
    reason: Reason | None = None
    column: str | None = None  # which descriptor, with that reason; None is all of the rule's


class Leaning(_Record):
    """A ban on, or a taste for, one column or one label."""

    type: Literal["ban", "favour"]
    column: str | None = None
    label: str | None = None


class Pin(_Record):
    """A condition that every new rule must hold."""

    type: Literal["pin"]
    condition: Condition


class Seed(_Record):
    """A rule of one's own, to search on from."""

    type: Literal["seed"]
    rule: Rule


Feedback = Annotated[Rating | Leaning | Pin | Seed, Field(discriminator="type")]
