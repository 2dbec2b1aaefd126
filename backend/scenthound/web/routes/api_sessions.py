"""Mining sessions: start, read, steer, branch, verify, delete."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Path, Query
from sqlalchemy import delete
from sqlalchemy.orm import Session

from scenthound.sessions.actions import Action
from scenthound.sessions.branching import NewBranch, branch
from scenthound.sessions.creation import NewSession, create
from scenthound.sessions.journal import frame_index, read_frames, read_log
from scenthound.sessions.records import Actor
from scenthound.sessions.session import MiningSession
from scenthound.sessions.standing import frame_message
from scenthound.sessions.verification import verify
from scenthound.store.access import Level, require, sessions_of
from scenthound.store.models import SessionRecord, User
from scenthound.store.refusals import NotFound
from scenthound.store.schema import Document
from scenthound.store.validation import remember_mining
from scenthound.web.dependencies import (
    AppServices,
    CurrentUser,
    MaySteer,
    OwnedSession,
    SteeredSession,
    ViewedSession,
)
from scenthound.web.services import Services

router = APIRouter(prefix="/api/sessions")


def session_summary(record: SessionRecord) -> Document:
    names = ("id", "name", "dataset_id", "parent_id", "settings", "state", "step", "best_rule")
    return {name: getattr(record, name) for name in (*names, "created_at", "updated_at")} | {
        "owner": record.owner.name,
        "dataset": record.dataset.name,
    }


async def _present(
    services: Services, user: User, session_id: str, fresh: MiningSession | None = None
) -> Document:
    async with services.host.open(session_id, fresh) as live:
        # A frame is saved before it is shown, so a record read after it is never the older one.
        frame = live.message()
        record = await services.reading(
            lambda db: require(db, user, SessionRecord, session_id, Level.VIEW)
        )
        return session_summary(record) | frame


async def _just_made(
    services: Services, user: User, session_id: str, session: MiningSession | None = None
) -> Document:
    return await _present(services, user, session_id, session) | {"may_steer": True}


@router.get("")
def list_sessions(user: CurrentUser, services: AppServices) -> list[Document]:
    with services.store.read() as db:
        return [session_summary(record) for record in sessions_of(db, user)]


@router.post("", status_code=201)
async def start_session(wanted: NewSession, user: CurrentUser, services: AppServices) -> Document:
    with services.host.reserved_place():
        session_id, session = await services.host.workers.run(
            partial(create, services.host, user, wanted)
        )
    return await _just_made(services, user, session_id, session)


@router.get("/{session_id}")
async def read_session(
    record: ViewedSession, user: CurrentUser, may_steer: MaySteer, services: AppServices
) -> Document:
    return await _present(services, user, record.id) | {"may_steer": may_steer}


@router.delete("/{session_id}", status_code=204)
async def delete_session(record: OwnedSession, services: AppServices) -> None:
    def remove(db: Session) -> None:
        remember_mining(db, record.dataset_id)
        db.execute(delete(SessionRecord).filter_by(id=record.id))

    await services.change_access(remove)
    services.host.forget(record.id)


@router.post("/{session_id}/actions")
async def act(
    action: Action, record: SteeredSession, user: CurrentUser, services: AppServices
) -> dict[str, int]:
    async with services.host.open(record.id) as live:
        return {"seq": (await live.act(action, Actor(user.id, user.name))).seq}


@router.get("/{session_id}/insight")
async def read_insight(record: ViewedSession, services: AppServices) -> Document:
    async with services.host.open(record.id) as live:
        return await live.insight()


@router.get("/{session_id}/log")
def read_entries(record: ViewedSession, services: AppServices) -> list[Document]:
    with services.store.read() as db:
        return [entry.public() for entry in read_log(db, record.id)]


@router.get("/{session_id}/frames")
def list_frames(record: ViewedSession, services: AppServices) -> list[Document]:
    with services.store.read() as db:
        return frame_index(db, record.id)


@router.get("/{session_id}/frames/{step}")
def read_frame(
    record: ViewedSession,
    step: Annotated[int, Path(ge=0, lt=2**31)],
    services: AppServices,
    seq: Annotated[int | None, Query(ge=0, lt=2**31)] = None,
) -> Document:
    at = {"step": step} if seq is None else {"step": step, "seq": seq}
    with services.store.read() as db:
        for frame in read_frames(db, record.id, 1, **at):
            return frame_message(record.id, frame, read_log(db, record.id))
    raise NotFound("No frame was stored at that step.")


@router.post("/{session_id}/verify")
async def verify_session(record: ViewedSession, services: AppServices) -> Document:
    with services.host.reserved_place():
        return await verify(services.host, record.id)


@router.post("/{session_id}/branch", status_code=201)
async def branch_session(
    wanted: NewBranch, record: SteeredSession, user: CurrentUser, services: AppServices
) -> Document:
    with services.host.reserved_place():
        session_id = await branch(services.host, user, record.id, wanted)
    return await _just_made(services, user, session_id)
