"""Exporting a session whole, and importing it on another server."""

import hashlib

from scenthound.analysis.settings import Settings
from scenthound.errors import InputError
from scenthound.sessions.bundle import Bundle, read_bundle
from scenthound.sessions.creation import made_before
from scenthound.sessions.host import Host
from scenthound.sessions.journal import insert_session, read_whole
from scenthound.sessions.records import NOBODY, Actor
from scenthound.sessions.session import MiningSession
from scenthound.store.datasets import Packed
from scenthound.store.models import User
from scenthound.store.seals import refuse_while_sealed


def export_session(host: Host, session_id: str) -> bytes:
    record, log, frames = read_whole(host.store, session_id)
    bundle = Bundle(
        name=record.name, owner=record.owner.name, settings=record.settings, log=log, frames=frames
    )
    return bundle.to_bytes(host.datasets.get(record.dataset_id))


def import_session(host: Host, user: User, content: bytes) -> str:
    """All or nothing. The same file again gives the same session."""
    from scenthound.analysis.task import Task

    bundle, dataset = read_bundle(content)
    task = Task(dataset, Settings.parse(bundle.settings))
    for rule in bundle.frames[-1].rules:
        counted = task.score(rule.conditions, rule.labels, rule.direction)
        if (counted.support, counted.hits) != (rule.support, rule.hits):
            raise InputError("The session's rules were not found on the dataset that came with it.")

    # Names stay, but no entry is laid at the door of an account of this server.
    log = [entry.model_copy(update={"user_id": None, "key": None}) for entry in bundle.log]
    session, frames = MiningSession(dataset, task.settings, log, bundle.frames[-1]), bundle.frames
    if session.frame.state == "running":
        session.record("pause", NOBODY)
        frames.append(session.frame)
    session.record("import", Actor(user.id, user.name), details={"owner": bundle.owner})
    frames.append(session.frame)

    packed, key = Packed(dataset), f"import-{hashlib.sha256(content).hexdigest()}"
    with host.store.write() as db:
        if earlier := made_before(db, user, key):
            return earlier
        record = packed.find(db, user) or packed.insert(db, user)
        refuse_while_sealed(db, record)
        return insert_session(
            db,
            session.log,
            frames,
            owner_id=user.id,
            dataset_id=record.id,
            key=key,
            name=bundle.name,
            settings=task.settings.model_dump(mode="json", exclude_none=True),
        ).id
