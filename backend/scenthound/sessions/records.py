"""What a mining session stores: log entries and frames, as plain versioned JSON."""

from datetime import datetime
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from scenthound.analysis.feedback import Feedback, Rating, Seed
from scenthound.analysis.rules import Rule
from scenthound.errors import InputError

FORMAT = 1  # of entries and frames
State = Literal["running", "paused", "finished", "failed"]

# People pause, resume and finish; the session itself writes round, end and fail.
STATE_AFTER: dict[str, State] = {
    "start": "running",
    "resume": "running",
    "pause": "paused",
    "round": "paused",
    "branch": "paused",
    "finish": "finished",
    "end": "finished",
    "fail": "failed",
}


class Actor(NamedTuple):
    id: str | None
    name: str | None


NOBODY = Actor(None, None)


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True)


def readable(stored: dict[str, Any]) -> dict[str, Any]:
    """An entry or a frame, unless a later release wrote it."""
    if stored["format"] > FORMAT:
        raise InputError("This session was written by a newer Scenthound. Upgrade to open it.")
    return stored


class Origin(_Record):
    """Where a search starts from: nothing, or what an earlier search had found."""

    engine: int
    prior: tuple[Feedback, ...] = ()
    rules: tuple[Rule, ...] = ()
    round: int = 0
    iterations: int = 0
    search_seconds: float = 0


class Entry(_Record):
    format: int = FORMAT
    seq: int  # from 1, without gaps
    at: datetime
    user: str | None = None
    user_id: str | None = None
    step: int  # at which it took effect
    type: str
    key: str | None = None
    seen_step: int | None = None
    seen_seq: int | None = None  # None where the frame on screen was no longer known
    feedback: Feedback | None = None
    undoes: int | None = None
    origin: Origin | None = None
    details: dict[str, Any] | None = None

    @property
    def steers(self) -> bool:
        return bool(self.feedback or self.undoes)

    @property
    def rule(self) -> Rule | None:
        return self.feedback.rule if isinstance(self.feedback, Rating | Seed) else None

    def public(self) -> dict[str, Any]:
        """As the API shows it: flat, and with no field that does not apply."""
        nested = {"format", "user_id", "key", "feedback", "origin", "details"}
        shown = dict(self.details or {})
        if self.feedback:
            dumped = self.feedback.model_dump(mode="json")
            shown |= {name: value for name, value in dumped.items() if value is not None}
        if self.origin:  # the prior was said in other sessions, which a reader may not see
            shown |= {"engine": self.origin.engine, "prior": len(self.origin.prior)}
        if self.rule:
            shown["rule_id"] = self.rule.id
        own = self.model_dump(mode="json", exclude=nested, exclude_none=True)
        return shown | own | {"user": self.user}


class Progress(_Record):
    step: int
    round: int
    seconds: float
    quality: float


class Frame(_Record):
    """A session after the log entries up to `seq`, and after `step` steps."""

    format: int = FORMAT
    seq: int = 0
    step: int = 0
    state: State = "running"
    round: int = 0
    iterations: int = 0
    search_seconds: float = 0
    complete: bool = False
    error: str | None = None
    rules: tuple[Rule, ...] = ()
    proposals: tuple[Rule, ...] = ()
    history: tuple[Progress, ...] = ()

    def rule(self, rule_id: str) -> Rule | None:
        return next((rule for rule in self.rules + self.proposals if rule.id == rule_id), None)
