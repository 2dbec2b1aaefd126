"""Passwords: signing in and out, accepting an invitation, and changing one."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field
from sqlalchemy.orm import Session
from starlette.concurrency import run_in_threadpool

from scenthound.store import accounts, credentials
from scenthound.store.models import Credential, User
from scenthound.store.refusals import Forbidden, NotFound, NotSignedIn
from scenthound.store.schema import Document
from scenthound.web.dependencies import AppServices, CurrentCredential
from scenthound.web.services import Services
from scenthound.web.sign_in import cookie_name, start_sign_in

router = APIRouter(prefix="/api")
Text = Annotated[str, Field(max_length=1000)]
_WRONG = "The name or the password is wrong."


class SignIn(BaseModel):
    name: Text
    password: Text


class Join(BaseModel):
    token: Text
    password: Text


class NewPassword(BaseModel):
    password: Text
    current: Text = ""


async def _proven(name: str, password: str, request: Request, services: Services) -> User | None:
    def check() -> User | None:
        with services.store.read() as db:
            user = accounts.named(db, name)
        return user if accounts.password_matches(user, password) else None

    attempt = request.client.host if request.client else "", accounts.fold(name)
    services.throttle.attempt(*attempt)
    async with services.throttle.hashing:
        user = await run_in_threadpool(check)
    if user:
        services.throttle.succeeded(*attempt)
    return user


async def _hashed(password: str, services: Services) -> str:
    async with services.throttle.hashing:
        return await run_in_threadpool(accounts.hash_password, password)


@router.post("/sign-in")
async def sign_in(
    given: SignIn, request: Request, response: Response, services: AppServices
) -> Document:
    user = await _proven(given.name, given.password, request, services)
    if user is None:
        raise NotSignedIn(_WRONG)

    def begin() -> None:
        with services.store.write() as db:
            if db.get_one(User, user.id).password_hash != user.password_hash:  # changed just now
                raise NotSignedIn(_WRONG)
            start_sign_in(db, user.id, request, response, services.config)

    await run_in_threadpool(begin)
    return accounts.profile(user)


@router.post("/sign-out", status_code=204)
async def sign_out(
    credential: CurrentCredential, request: Request, response: Response, services: AppServices
) -> None:
    this_sign_in = Credential.id == credential.id, Credential.kind == "sign-in"
    await services.change_access(
        lambda db: credentials.revoke(db, credential.user_id, *this_sign_in)
    )
    response.delete_cookie(cookie_name(request))


@router.post("/join")
async def join(
    given: Join, request: Request, response: Response, services: AppServices
) -> Document:
    """An invitation also resets a lost password, so it ends all that the old one began."""

    def invited(db: Session) -> User:
        if invitation := credentials.find(db, given.token, ["invitation"]):
            return invitation.user
        raise NotFound("This invitation has been used or has expired. Ask an admin for a new one.")

    def accept(db: Session) -> User:
        user = invited(db)
        user.password_hash = password_hash
        credentials.revoke(db, user.id)
        start_sign_in(db, user.id, request, response, services.config)
        return user

    await services.reading(invited)
    password_hash = await _hashed(given.password, services)
    return accounts.profile(await services.change_access(accept))


@router.put("/me/password", status_code=204)
async def change_password(
    given: NewPassword, credential: CurrentCredential, request: Request, services: AppServices
) -> None:
    """Signs out every other browser. Tokens stay."""
    user = credential.user
    if user.password_hash and not await _proven(user.name, given.current, request, services):
        raise Forbidden("The current password is wrong.")
    password_hash = await _hashed(given.password, services)

    def change(db: Session) -> None:
        db.get_one(User, user.id).password_hash = password_hash
        of_browsers = Credential.kind.not_in(credentials.BEARER_KINDS)
        credentials.revoke(db, user.id, of_browsers, Credential.id != credential.id)

    await services.change_access(change)
