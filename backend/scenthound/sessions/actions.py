"""What a person asks of a session, and its translation into feedback."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from scenthound.analysis.conditions import Condition
from scenthound.analysis.feedback import Feedback, Leaning, Pin, Rating, Reason, Seed
from scenthound.analysis.rules import Direction, Rule
from scenthound.errors import InputError
from scenthound.sessions.records import Entry
from scenthound.sessions.standing import standing

if TYPE_CHECKING:
    from scenthound.analysis.task import Task

Count = Annotated[int, Field(ge=0, lt=2**31)]
Key = Annotated[str, Field(pattern=r"^[!-~]{1,100}$")]

# Of each action's subjects it needs exactly one; undo may have none.
_SUBJECTS = {
    "like": ("rule_id", "rule"),
    "dislike": ("rule_id", "rule"),
    "seed": ("rule_id", "rule"),
    "ban": ("column", "label"),
    "favour": ("column", "label"),
    "pin": ("condition",),
    "undo": ("seq", "rule_id"),
}


class OwnRule(BaseModel):
    """A rule written or edited by hand. Any counts sent with it are ignored, and made afresh."""

    conditions: tuple[Condition, ...] = Field(max_length=1000)
    labels: tuple[str, ...] = Field(min_length=1)
    direction: Direction | None = None


class Action(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    type: Literal[
        "pause", "resume", "finish", "like", "dislike", "seed", "ban", "favour", "pin", "undo"
    ]
    rule_id: str | None = None
    rule: OwnRule | None = None
    reason: Reason | None = None
    column: str | None = None
    label: str | None = None
    condition: Condition | None = None
    seq: Count | None = None
    step: Count | None = None  # of the frame on screen
    seen_seq: Count | None = None
    key: Key | None = None

    @property
    def steers(self) -> bool:
        return self.type in _SUBJECTS

    @model_validator(mode="after")
    def _names_its_subject(self) -> Self:
        subjects = _SUBJECTS.get(self.type, ())
        given = [name for name in subjects if getattr(self, name) is not None]
        if len(given) > 1 or (subjects and not given and self.type != "undo"):
            raise ValueError(f"{self.type} takes exactly one {' or '.join(subjects)}")
        if self.reason and self.type != "dislike":
            raise ValueError("only a dislike takes a reason")
        return self

    def repeats(self, entry: Entry) -> bool:
        """Whether this can be a retry of the action that made `entry`."""
        logged = entry.public() | {"seq": entry.undoes}
        named = {"type", "reason", "column", "label", "condition", "seq"}
        named |= set() if self.type == "undo" else {"rule_id"}
        asked = self.model_dump(mode="json", include=named)
        return all(value in (None, logged.get(name)) for name, value in asked.items())


def feedback_of(action: Action, shown: Rule | None, task: "Task") -> Feedback:
    """`shown` is the rule that `action.rule_id` names."""
    if action.type in ("ban", "favour"):
        return Leaning.model_validate(action.model_dump(include={"type", "column", "label"}))
    if action.type == "pin" and action.condition:
        return Pin(type="pin", condition=action.condition)
    own = action.rule
    rule = task.score(own.conditions, own.labels, own.direction) if own else shown
    if rule is None:
        raise InputError(f"This session has not shown a rule with the id “{action.rule_id}”.")
    if action.type == "seed":
        return Seed(type="seed", rule=rule)
    kind: Literal["like", "dislike"] = "like" if action.type == "like" else "dislike"
    return Rating(type=kind, rule=rule, reason=action.reason, column=action.column)


def entry_to_undo(action: Action, log: Sequence[Entry]) -> Entry:
    wanted = action.seq
    if wanted and wanted <= len(log) and (named := log[wanted - 1]).feedback:
        # A repeat stands under the number of its first saying.
        wanted = next((e.seq for e in standing(log) if e.feedback == named.feedback), wanted)
    for entry in reversed(standing(log)):
        rule_id = entry.rule.id if entry.rule else None
        if wanted in (None, entry.seq) and action.rule_id in (None, rule_id):
            return entry
    raise InputError("There is no such feedback to undo.")
