"""A mining session: its log, its present frame, and the search that the log drives.

It needs no server and no database:

    session = MiningSession.start(dataset, settings)
    frame = session.run()
    session.act(Action(type="like", rule_id=frame.proposals[0].id))
    session.act(Action(type="resume"))
    frame = session.run()
"""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Self

from scenthound.analysis.feedback import Feedback
from scenthound.analysis.rules import Rule
from scenthound.analysis.settings import Settings
from scenthound.datasets.dataset import Dataset
from scenthound.errors import InputError
from scenthound.sessions.actions import Action, entry_to_undo, feedback_of
from scenthound.sessions.engine import Engine
from scenthound.sessions.records import NOBODY, STATE_AFTER, Actor, Entry, Frame, Origin
from scenthound.sessions.reopening import carried_over, engine_version, replays_quickly
from scenthound.sessions.screen import Screen, with_progress
from scenthound.sessions.standing import standing_feedback
from scenthound.store.refusals import Conflict
from scenthound.store.schema import now

if TYPE_CHECKING:
    from scenthound.analysis.search import Search

_SECONDS_BETWEEN_FRAMES = 0.1
_SECONDS_BETWEEN_SAVES = 2


class Journal:
    """Where a session is kept. This one keeps nothing."""

    def save(self, entry: Entry | None, frame: Frame, seen: Frame | None = None) -> None:
        """All of it, durably, or an exception."""

    def frames_at(self, step: int | None) -> Iterable[Frame]:
        return ()


class MiningSession:
    """Not thread-safe. After its journal has raised, read it back and use the new one."""

    def __init__(
        self,
        dataset: Dataset,
        settings: Settings,
        log: Sequence[Entry],
        frame: Frame,
        journal: Journal | None = None,
    ) -> None:
        self.dataset, self.settings, self.log = dataset, settings, list(log)
        self.journal = journal or Journal()
        self.ready = False  # whether the search has caught up with the log
        self._engine: Engine | None = None
        self._carry: Origin | None = None  # of a new search that is not in the log yet
        self._screen = Screen(lambda step: self.journal.frames_at(step))
        self._seconds = self._resumed_at = self._saved_at = frame.search_seconds
        self._show(frame)

    @classmethod
    def start(
        cls,
        dataset: Dataset,
        settings: Settings,
        prior: Sequence[Feedback] = (),
        actor: Actor = NOBODY,
    ) -> Self:
        session = cls(dataset, settings, [], Frame())
        session.record("start", actor, origin=Origin(engine=engine_version(), prior=tuple(prior)))
        return session

    @property
    def search(self) -> "Search":
        """To look at only: anything that changes it must go through the log."""
        return self._caught_up().search

    def run(self) -> Frame:
        """On to the next pause, or the end."""
        while self.frame.state == "running":
            self.step()
        return self.frame

    def catch_up(self) -> None:
        """One step of rebuilding the search. It logs nothing, so looking changes no session."""
        engine = self._engine = self._engine or Engine(self.dataset, self.settings)
        if replays_quickly(self.log, self.frame):
            if not engine.approach(self.log, self.frame.step):
                return
            self.ready = engine.shows(self.frame)  # not if another platform recorded it
        if not self.ready:
            origin = carried_over(self.log, self.frame)
            engine.begin(origin, self.log, self.frame.step)
            self._carry, self.ready = origin, True

    def release(self) -> None:
        """Free the search. It is rebuilt when it is next needed."""
        self._engine = self._carry = None
        self.ready, self._seconds = False, self.frame.search_seconds

    def step(self) -> None:
        engine = self._logged_engine()
        with self._timed():
            engine.advance()
        due = self._seconds - self.frame.search_seconds >= _SECONDS_BETWEEN_FRAMES
        if stop := self._reason_to_stop(engine):
            self.record(stop)
        elif due or not self.frame.rules:
            self._show(self._snapshot(engine))
            if self._seconds - self._saved_at >= max(_SECONDS_BETWEEN_SAVES, self._seconds / 10):
                self.journal.save(None, self.frame)
                self._saved_at = self._seconds

    def retried(self, action: Action) -> Entry | None:
        """The entry that an earlier attempt at this action made."""
        earlier = action.key and next((e for e in self.log if e.key == action.key), None)
        if earlier and not action.repeats(earlier):
            raise Conflict("That key has already been used for a different action.")
        return earlier or None

    def act(self, action: Action, actor: Actor = NOBODY) -> Entry:
        if earlier := self.retried(action):
            return earlier
        if action.type in ("pause", "resume") and self.frame.state == "finished":
            raise Conflict("This session has finished. Branch from it to search on.")
        if action.steers and (action.step or 0) > self.frame.step:
            raise InputError(f"This session has not reached step {action.step}.")
        seen = self._screen.seen(action)
        fields: dict[str, Any] = {"key": action.key, "seen_step": action.step}
        if seen:
            fields |= {"seen_step": seen.step, "seen_seq": seen.seq}
        if action.type == "undo":
            fields["undoes"] = entry_to_undo(action, self.log).seq
        elif action.steers:
            shown = self._shown(action.rule_id, seen)
            fields["feedback"] = feedback_of(action, shown, self.search.task)
        return self.record(action.type, actor, seen, **fields)

    def fail(self, message: str) -> None:
        self.release()
        self.record("fail", details={"error": message})

    def record(
        self, kind: str, actor: Actor = NOBODY, seen: Frame | None = None, **fields: Any
    ) -> Entry:
        """Add an entry: applied to the search, then saved, and only then shown."""
        if (draft := self._next_entry(kind, actor, fields)).steers:
            self._caught_up().check(standing_feedback([*self.log, draft]))
            self._logged_engine()  # whose entry may take the draft's place
        entry, frame = self._next_entry(kind, actor, fields), self.frame
        engine = self._engine if self.ready and not self._carry else None
        try:
            if engine:
                with self._timed():
                    engine.follow([*self.log, entry])
                frame = self._snapshot(engine)
        except Exception:
            self.release()  # the search may have taken part of what is now not logged
            raise
        changes: dict[str, Any] = {"seq": entry.seq}
        if kind in STATE_AFTER:
            changes |= {"state": STATE_AFTER[kind], "error": (entry.details or {}).get("error")}
            self._resumed_at = self._seconds
        frame = frame.model_copy(update=changes)
        self.journal.save(entry, frame, seen)
        self.log.append(entry)
        self._show(frame)
        return entry

    def _next_entry(self, kind: str, actor: Actor, fields: dict[str, Any]) -> Entry:
        step = self._engine.step if self.ready and self._engine else self.frame.step
        who = {"user": actor.name, "user_id": actor.id}
        return Entry(seq=len(self.log) + 1, at=now(), step=step, type=kind, **who, **fields)

    @contextmanager
    def _timed(self) -> Iterator[None]:
        """Taking feedback counts too, so the seconds say how long a replay would be."""
        began = time.perf_counter()
        yield
        self._seconds += time.perf_counter() - began

    def _caught_up(self) -> Engine:
        while not (self.ready and self._engine):
            self.catch_up()
        return self._engine

    def _logged_engine(self) -> Engine:
        """To change: a search that was carried over enters the log first."""
        engine = self._caught_up()
        if origin := self._carry:
            self._carry = None
            self.record("carry", origin=origin)
        return engine

    def _reason_to_stop(self, engine: Engine) -> str | None:
        search, guided, limit = engine.search, self.settings.guided, self.settings.seconds
        spent = self._seconds - self._resumed_at if guided else self._seconds
        out_of_time = limit is not None and spent >= limit
        if search.complete or (not guided and (engine.budget_spent or out_of_time)):
            return "end"
        return "round" if guided and (search.at_round_end or out_of_time) else None

    def _shown(self, rule_id: str | None, seen: Frame | None) -> Rule | None:
        if rule_id is None:
            return None
        frame = seen if seen and seen.rule(rule_id) else self._screen.showing(rule_id)
        rated = (entry.rule for entry in self.log if entry.rule and entry.rule.id == rule_id)
        return frame.rule(rule_id) if frame else next(rated, None)

    def _snapshot(self, engine: Engine) -> Frame:
        frame = engine.snapshot(self.frame)
        return with_progress(frame.model_copy(update={"search_seconds": self._seconds}))

    def _show(self, frame: Frame) -> None:
        self.frame = frame
        self._screen.show(frame)
