"""Sharing a dataset or a session, to view or to steer."""

from fastapi import APIRouter
from pydantic import BaseModel
from sqlalchemy.orm import Session

from scenthound.store import access, accounts
from scenthound.store.models import DatasetRecord, SessionRecord
from scenthound.store.schema import Document
from scenthound.web.dependencies import AppServices, CurrentUser, OwnedDataset, OwnedSession

router = APIRouter(prefix="/api")
Shared = DatasetRecord | SessionRecord


class Grant(BaseModel):
    user: str
    level: access.ShareLevel = "view"


def _shares(db: Session, item: Shared) -> list[Document]:
    return [
        {"user_id": user.id, "user": user.name, "level": level}
        for user, level in access.shares_of(db, item)
    ]


def _grant(db: Session, item: Shared, grant: Grant) -> list[Document]:
    access.share(db, item, accounts.require_named(db, grant.user), grant.level)
    return _shares(db, item)


@router.get("/people")
def list_people(_: CurrentUser, services: AppServices) -> list[Document]:
    with services.store.read() as db:
        people = accounts.everyone(db)
    return [{"id": user.id, "name": user.name} for user in people if not user.disabled]


@router.get("/datasets/{dataset_id}/shares")
async def dataset_shares(item: OwnedDataset, services: AppServices) -> list[Document]:
    return await services.reading(lambda db: _shares(db, item))


@router.get("/sessions/{session_id}/shares")
async def session_shares(item: OwnedSession, services: AppServices) -> list[Document]:
    return await services.reading(lambda db: _shares(db, item))


@router.put("/datasets/{dataset_id}/shares")
async def share_dataset(grant: Grant, item: OwnedDataset, services: AppServices) -> list[Document]:
    return await services.change_access(lambda db: _grant(db, item, grant))


@router.put("/sessions/{session_id}/shares")
async def share_session(grant: Grant, item: OwnedSession, services: AppServices) -> list[Document]:
    return await services.change_access(lambda db: _grant(db, item, grant))


@router.delete("/datasets/{dataset_id}/shares/{user_id}", status_code=204)
async def unshare_dataset(user_id: str, item: OwnedDataset, services: AppServices) -> None:
    await services.change_access(lambda db: access.unshare(db, item, user_id))


@router.delete("/sessions/{session_id}/shares/{user_id}", status_code=204)
async def unshare_session(user_id: str, item: OwnedSession, services: AppServices) -> None:
    await services.change_access(lambda db: access.unshare(db, item, user_id))
