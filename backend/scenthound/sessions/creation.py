"""A new session, from settings."""

from itertools import chain, count
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, StringConstraints
from sqlalchemy import select
from sqlalchemy.orm import Session

from scenthound.analysis.settings import Settings
from scenthound.errors import InputError
from scenthound.sessions.actions import Key
from scenthound.sessions.host import Host
from scenthound.sessions.journal import StoredJournal, insert_session
from scenthound.sessions.prior import prior_of
from scenthound.sessions.records import Actor
from scenthound.sessions.session import MiningSession
from scenthound.store.access import Level, require
from scenthound.store.models import DatasetRecord, SessionRecord, User
from scenthound.store.refusals import Conflict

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


def unused_name(db: Session, user: User, name: str) -> str:
    """With a number after it, if this person has a session of that name."""
    alike = SessionRecord.name.startswith(name, autoescape=True)
    taken = set(db.scalars(select(SessionRecord.name).filter_by(owner_id=user.id).where(alike)))
    names = chain([name], (f"{name} ({number})" for number in count(2)))
    return next(each for each in names if each not in taken)


def made_before(db: Session, user: User, key: str | None, **asked: object) -> str | None:
    """The id of the session that an earlier request with this key made, with these columns."""
    earlier = key and db.scalar(select(SessionRecord).filter_by(owner_id=user.id, key=key))
    if not earlier:
        return None
    if any(getattr(earlier, name) != value for name, value in asked.items()):
        raise Conflict("That key has already been used for a different session.")
    return earlier.id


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
    usual_name = f"{(settings.target or 'every label')[:160]} · {kind} search"
    asked = {
        "dataset_id": record.id,
        "settings": settings.model_dump(mode="json", exclude_none=True),
    }
    with host.store.write() as db:
        if earlier := made_before(db, user, wanted.key, **asked):
            return earlier, None
        require(db, user, DatasetRecord, record.id, Level.STEER)  # it may have been sealed by now
        name = wanted.name or unused_name(db, user, usual_name)
        stored = insert_session(
            db, session.log, [session.frame], owner_id=user.id, key=wanted.key, name=name, **asked
        )
    session.journal = StoredJournal(host.store, stored.id)
    return stored.id, session
