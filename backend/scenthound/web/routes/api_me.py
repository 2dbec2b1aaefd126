"""One's own account: its name, its API tokens, and the browsers signed in to it."""

from datetime import timedelta

from fastapi import APIRouter
from pydantic import BaseModel, Field

from scenthound.store import accounts, credentials
from scenthound.store.models import Credential, User
from scenthound.store.refusals import NotFound
from scenthound.store.schema import Document
from scenthound.web.dependencies import AppServices, CurrentCredential, CurrentUser
from scenthound.web.services import Services

router = APIRouter(prefix="/api/me")


class Renaming(BaseModel):
    name: str


class NewToken(BaseModel):
    label: str = Field("", max_length=200)
    days: float | None = Field(None, gt=0, le=3650)


def _listed(credential: Credential) -> Document:
    return {name: getattr(credential, name) for name in ("id", "label", "created_at", "expires_at")}


async def _revoke(services: Services, user: User, kind: credentials.Kind, wanted: str) -> None:
    which = Credential.id == wanted, Credential.kind == kind
    if not await services.change_access(lambda db: credentials.revoke(db, user.id, *which)):
        raise NotFound(f"You have no such {kind}.")


@router.get("")
async def me(user: CurrentUser) -> Document:
    return accounts.profile(user)


@router.patch("")
def rename(given: Renaming, user: CurrentUser, services: AppServices) -> Document:
    with services.store.write() as db:
        accounts.rename(db, stored := db.get_one(User, user.id), given.name)
    return accounts.profile(stored)


@router.get("/tokens")
def list_tokens(user: CurrentUser, services: AppServices) -> list[Document]:
    with services.store.read() as db:
        return [_listed(token) for token in credentials.held_by(db, user.id, "token")]


@router.post("/tokens", status_code=201)
def make_token(given: NewToken, user: CurrentUser, services: AppServices) -> Document:
    """The only time that the token itself is shown."""
    lifetime = timedelta(days=given.days) if given.days else None
    with services.store.write() as db:
        token, secret = credentials.issue(db, user.id, "token", lifetime, given.label)
    return _listed(token) | {"token": secret}


@router.delete("/tokens/{credential_id}", status_code=204)
async def revoke_token(credential_id: str, user: CurrentUser, services: AppServices) -> None:
    await _revoke(services, user, "token", credential_id)


@router.get("/sign-ins")
def list_sign_ins(present: CurrentCredential, services: AppServices) -> list[Document]:
    with services.store.read() as db:
        held = credentials.held_by(db, present.user_id, "sign-in")
    return [_listed(each) | {"current": each.id == present.id} for each in held]


@router.delete("/sign-ins/{credential_id}", status_code=204)
async def revoke_sign_in(credential_id: str, user: CurrentUser, services: AppServices) -> None:
    await _revoke(services, user, "sign-in", credential_id)
