"""An admin's view of people: invite, reset, change a role, disable, sign out."""

from fastapi import APIRouter, Request
from pydantic import BaseModel
from sqlalchemy.orm import Session

from scenthound.store import accounts, credentials
from scenthound.store.models import User
from scenthound.store.schema import Document
from scenthound.web.dependencies import Admin, AppServices
from scenthound.web.services import Services

router = APIRouter(prefix="/api/admin/users")


class Invitation(BaseModel):
    name: str
    role: accounts.Role = "member"


class Change(BaseModel):
    role: accounts.Role | None = None
    disabled: bool | None = None


def _invited(db: Session, user: User, request: Request, services: Services) -> Document:
    address = (services.config.public_url or str(request.base_url)).rstrip("/")
    # Browsers send a fragment to no server, so it reaches no proxy's log.
    return accounts.profile(user) | {"link": f"{address}/join#{accounts.invite(db, user)}"}


@router.get("")
def list_users(_: Admin, services: AppServices) -> list[Document]:
    with services.store.read() as db:
        return [accounts.profile(user) for user in accounts.everyone(db)]


@router.post("", status_code=201)
def invite(given: Invitation, _: Admin, request: Request, services: AppServices) -> Document:
    with services.store.write() as db:
        return _invited(db, accounts.add(db, given.name, given.role), request, services)


@router.post("/{user_id}/invitation", status_code=201)
def invite_again(user_id: str, _: Admin, request: Request, services: AppServices) -> Document:
    with services.store.write() as db:
        return _invited(db, accounts.with_id(db, user_id), request, services)


@router.patch("/{user_id}")
async def change_user(user_id: str, given: Change, _: Admin, services: AppServices) -> Document:
    def change(db: Session) -> Document:
        accounts.change(db, user := accounts.with_id(db, user_id), given.role, given.disabled)
        return accounts.profile(user)

    return await services.change_access(change)


@router.post("/{user_id}/sign-out", status_code=204)
async def sign_out_everywhere(user_id: str, _: Admin, services: AppServices) -> None:
    """Revokes their tokens and invitations too."""
    await services.change_access(
        lambda db: credentials.revoke(db, accounts.with_id(db, user_id).id)
    )
