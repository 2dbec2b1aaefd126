"""New sessions: from settings, or as a branch of an earlier one."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, StringConstraints, model_validator
from sqlalchemy import select

from scenthound.analysis.settings import Settings
from scenthound.errors import InputError
from scenthound.sessions.actions import Count, Key
from scenthound.sessions.engine import Engine, engine_version
from scenthound.sessions.host import Host
from scenthound.sessions.journal import StoredJournal, insert_session, read_whole
from scenthound.sessions.prior import prior_of
from scenthound.sessions.records import Actor, Entry
from scenthound.sessions.screen import with_progress
from scenthound.sessions.session import MiningSession
from scenthound.store.access import Level, require
from scenthound.store.models import DatasetRecord, SessionRecord, User

Name = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=200, pattern=r"^[^\x00-\x1f]*$")
]


class NewSession(BaseModel):
    model_config = ConfigDict(extra="forbid")

    dataset_id: str
    settings: dict[str, Any] = {}
    name: Name | None = None
    use_prior: bool = False
    key: Key | None = None


class NewBranch(BaseModel):
    """At a `step`, before anything was said there; or just after the log entry `seq`."""

    model_config = ConfigDict(extra="forbid")

    step: Count | None = None
    seq: Count | None = None
    name: Name | None = None

    @model_validator(mode="after")
    def _names_one_moment(self) -> Self:
        if (self.step is None) == (self.seq is None):
            raise ValueError("a branch takes exactly one step or seq")
        return self


def create(host: Host, user: User, wanted: NewSession) -> tuple[str, MiningSession | None]:
    """The new session's id, and the session itself unless this repeats an earlier request."""
    from scenthound.analysis.task import Task

    if wanted.settings.get("scheduler") is not None:
        raise InputError("A session cannot name a scheduler; only the server's operator can.")
    if wanted.settings.get("labels"):
        raise InputError("A dataset's labels are chosen when it is uploaded, not for a session.")
    with host.store.read() as db:
        record = require(db, user, DatasetRecord, wanted.dataset_id, Level.STEER)
        prior = prior_of(db, user, record) if wanted.use_prior else []
    dataset = host.datasets.get(record.id)
    options = {n: value for n, value in wanted.settings.items() if n not in ("scheduler", "labels")}
    settings = Task(dataset, Settings.parse(options)).settings
    session = MiningSession.start(dataset, settings, prior, Actor(user.id, user.name))
    if not host.workers.compiling(settings):
        session.catch_up()  # what only the search can refuse is refused before anything is stored
    kind = "tree" if settings.algorithm == "mcts" else settings.algorithm
    with host.store.write() as db:
        retried = select(SessionRecord.id).filter_by(owner_id=user.id, key=wanted.key)
        if wanted.key and (earlier := db.scalar(retried)):
            return earlier, None
        stored = insert_session(
            db,
            session.log,
            [session.frame],
            owner_id=user.id,
            dataset_id=record.id,
            key=wanted.key,
            name=wanted.name or f"{settings.target or 'every label'} · {kind} search",
            settings=settings.model_dump(mode="json", exclude_none=True),
        )
    session.journal = StoredJournal(host.store, stored.id)
    return stored.id, session


def _fork(log: Sequence[Entry], reached: int, wanted: NewBranch) -> tuple[list[Entry], int]:
    """The entries that a branch keeps, and the step at which it starts."""
    if wanted.step is None:
        if not wanted.seq or wanted.seq > len(log):
            raise InputError(f"The log has entries 1 to {len(log)}.")
        return list(log[: wanted.seq]), log[wanted.seq - 1].step
    if wanted.step > reached:
        raise InputError(f"This session has only reached step {reached}.")
    earlier = sum(entry.step < wanted.step for entry in log)
    return list(log[: max(earlier, 1)]), wanted.step


async def branch(host: Host, user: User, parent_id: str, wanted: NewBranch) -> str:
    """A paused copy of a session as it was, owned by `user`."""
    async with host.open(parent_id) as live:
        dataset, settings = await live.use(lambda session: (session.dataset, session.settings))
        reached = live.frame.step
    parent, whole_log, stored = await host.workers.run(partial(read_whole, host.store, parent_id))
    log, step = _fork(whole_log, reached, wanted)
    frames = [frame for frame in stored if frame.seq <= len(log) and frame.step <= step]
    # The frame of the pause itself belongs to the first entry that is left out.
    following = [e for e in whole_log[len(log) : len(log) + 1] if not (e.feedback or e.undoes)]
    at_pause = [f for f in stored for e in following if (f.seq, f.step) == (e.seq, step)]
    if frames[-1].step == step:
        frame = frames[-1]
    elif at_pause:
        frame = at_pause[0]
    else:
        first = next(entry for entry in reversed(log) if entry.origin)
        if first.origin and first.origin.engine != engine_version():
            raise InputError("Another version recorded this session, so branch it at a pause.")
        engine = Engine(dataset, settings, first)
        while not await host.workers.run_in_turn(settings, partial(engine.approach, log, step)):
            pass
        frame = with_progress(await host.workers.run(partial(engine.snapshot, frames[-1])))
    session = MiningSession(dataset, settings, log, frame)
    session.record("branch", Actor(user.id, user.name), details={"parent_id": parent_id})

    def store() -> str:
        with host.store.write() as db:
            return insert_session(
                db,
                session.log,
                [*frames, session.frame],
                owner_id=user.id,
                dataset_id=parent.dataset_id,
                parent_id=parent_id,
                name=wanted.name or f"{parent.name[:160]} · branch at step {step}",
                settings=parent.settings,
            ).id

    return await host.workers.run(store)
