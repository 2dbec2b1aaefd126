"""A branch: a paused copy of a session as it was, to compare two lines of thought."""

from collections.abc import Sequence
from functools import partial
from typing import Self

from pydantic import BaseModel, ConfigDict, model_validator

from scenthound.errors import InputError
from scenthound.sessions.actions import Count, Key
from scenthound.sessions.creation import Name, made_before, unused_name
from scenthound.sessions.engine import Engine
from scenthound.sessions.host import Host
from scenthound.sessions.journal import copy_frames, frame_until, insert_session, require_record
from scenthound.sessions.records import Actor, Entry, Frame
from scenthound.sessions.reopening import replays_quickly
from scenthound.sessions.screen import with_progress
from scenthound.sessions.session import MiningSession
from scenthound.store.models import User


class NewBranch(BaseModel):
    """At a `step`, before anything was said there; or just after the log entry `seq`."""

    model_config = ConfigDict(extra="forbid")

    step: Count | None = None
    seq: Count | None = None
    name: Name | None = None
    key: Key | None = None

    @model_validator(mode="after")
    def _names_one_moment(self) -> Self:
        if (self.step is None) == (self.seq is None):
            raise ValueError("a branch takes exactly one step or seq")
        return self


def _fork(log: Sequence[Entry], reached: int, wanted: NewBranch) -> tuple[int, int]:
    """How many entries a branch keeps, and the step at which it starts."""
    if wanted.step is None:
        if not wanted.seq or wanted.seq > len(log):
            raise InputError(f"The log has entries 1 to {len(log)}.")
        return wanted.seq, log[wanted.seq - 1].step
    if wanted.step > reached:
        raise InputError(f"This session has only reached step {reached}.")
    return max(sum(entry.step < wanted.step for entry in log), 1), wanted.step


def _nearest_frame(host: Host, parent_id: str, log: Sequence[Entry], kept: int, step: int) -> Frame:
    with host.store.read() as db:
        require_record(db, parent_id)
        frame = frame_until(db, parent_id, kept, step)
        # The frame of a pause belongs to the pause's own entry, the first that is left out.
        if frame.step < step and kept < len(log) and not log[kept].steers:
            return frame_until(db, parent_id, kept + 1, step)
        return frame


async def branch(host: Host, user: User, parent_id: str, wanted: NewBranch) -> str:
    """A step that was not stored, and is slow to reach, gives way to the stored one before it."""
    async with host.open(parent_id) as live:
        dataset, settings = await live.use(lambda session: (session.dataset, session.settings))
        whole_log, reached = live.log, live.frame.step
    kept, step = _fork(whole_log, reached, wanted)
    log, run = whole_log[:kept], host.workers.run
    frame = await run(partial(_nearest_frame, host, parent_id, whole_log, kept, step))
    if frame.step < step and await run(partial(replays_quickly, log, frame)):
        engine = Engine(dataset, settings)
        while not await host.workers.run_in_turn(settings, partial(engine.approach, log, step)):
            pass
        frame = with_progress(await run(partial(engine.snapshot, frame)))
    session = MiningSession(dataset, settings, log, frame)
    session.record("branch", Actor(user.id, user.name), details={"parent_id": parent_id})
    return await run(partial(_store, host, user, parent_id, session, wanted))


def _store(
    host: Host, user: User, parent_id: str, session: MiningSession, wanted: NewBranch
) -> str:
    frame = session.frame
    with host.store.write() as db:
        parent = require_record(db, parent_id)
        if earlier := made_before(db, user, wanted.key, parent_id=parent_id):
            return earlier
        usual_name = f"{parent.name[:160]} · branch at step {frame.step}"
        record = insert_session(
            db,
            session.log,
            [frame],
            owner_id=user.id,
            dataset_id=parent.dataset_id,
            parent_id=parent_id,
            key=wanted.key,
            name=wanted.name or unused_name(db, user, usual_name),
            settings=parent.settings,
        )
        copy_frames(db, parent_id, record.id, frame.seq - 1, frame.step)
        return record.id
