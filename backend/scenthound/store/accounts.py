"""People: the first owner, invitations, passwords, roles and recovery."""

import unicodedata
from functools import cache
from typing import Literal

from pwdlib import PasswordHash
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from scenthound.errors import InputError, unknown_name
from scenthound.store import credentials
from scenthound.store.models import Credential, User
from scenthound.store.refusals import Conflict, NotFound
from scenthound.store.schema import Document

Role = Literal["member", "admin"]
OWNER_ID = "owner"
SHORTEST_PASSWORD = 10
LONGEST_NAME = 60


def fold(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def everyone(db: Session) -> list[User]:
    return list(db.scalars(select(User).order_by(User.folded_name)))


def profile(user: User) -> Document:
    shown = {name: getattr(user, name) for name in ("id", "name", "role", "disabled", "created_at")}
    return shown | {"has_password": user.password_hash is not None}


def with_id(db: Session, user_id: str) -> User:
    if user := db.get(User, user_id):
        return user
    raise NotFound("There is no such person.")


def named(db: Session, name: str) -> User | None:
    query = select(User).filter_by(folded_name=fold(name))
    return db.scalar(query) if fold(name).isprintable() else None


def require_named(db: Session, name: str) -> User:
    if user := named(db, name):
        return user
    raise unknown_name("person", name, [user.name for user in everyone(db)])


def rename(db: Session, user: User, name: str) -> None:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise InputError(f"A name needs 1 to {LONGEST_NAME} printable characters.")
    if named(db, name) not in (None, user):
        raise Conflict(f"There is already a person named “{name}”.")
    user.name, user.folded_name = name, fold(name)


def add(db: Session, name: str, role: Role) -> User:
    user = User(role=role)
    rename(db, user, name)
    db.add(user)
    db.flush()
    return user


def prepare_owner(db: Session, token: str | None) -> User:
    """At every start: the first admin exists, and only the present SCENTHOUND_TOKEN is valid."""
    owner = db.get(User, OWNER_ID)
    if owner is None:
        db.add(owner := User(id=OWNER_ID, name="owner", folded_name="owner", role="admin"))
        db.flush()
    credentials.revoke(db, OWNER_ID, Credential.kind == "environment")
    if token:
        credentials.issue(db, OWNER_ID, "environment", secret=token)
    return owner


def invite(db: Session, user: User) -> str:
    """The secret with which this person chooses a password. It replaces any earlier one."""
    if user.disabled:
        raise Conflict(f"{user.name} is disabled. Enable the account first.")
    credentials.revoke(db, user.id, Credential.kind == "invitation")
    return credentials.issue(db, user.id, "invitation", credentials.INVITATION_LIFETIME)[1]


def change(db: Session, user: User, role: Role | None, disabled: bool | None) -> None:
    user.role = role or user.role
    user.disabled = user.disabled if disabled is None else disabled
    if user.disabled:
        credentials.revoke(db, user.id)
    if not db.scalar(select(func.count()).where(User.role == "admin", ~User.disabled)):
        raise Conflict("That would leave no admin. Make someone else an admin first.")


def recover(db: Session, name: str | None) -> tuple[User, str]:
    """Make this person (by default the first owner) an admin with no password and one link."""
    user = require_named(db, name) if name else db.get(User, OWNER_ID)
    if user is None:
        raise InputError("This database has no accounts yet. Start the server on it once.")
    user.role, user.disabled, user.password_hash = "admin", False, None
    credentials.revoke(db, user.id)
    return user, credentials.issue(db, user.id, "link", credentials.LINK_LIFETIME)[1]


def hash_password(password: str) -> str:
    if len(password) < SHORTEST_PASSWORD:
        raise InputError(f"A password needs at least {SHORTEST_PASSWORD} characters.")
    return PasswordHash.recommended().hash(unicodedata.normalize("NFKC", password))


@cache
def _decoy_hash() -> str:
    return hash_password("stands in for an unknown person")


def password_matches(user: User | None, password: str) -> bool:
    """Takes as long for an unknown name as for a wrong password."""
    stored = user.password_hash if user and not user.disabled else None
    typed = unicodedata.normalize("NFKC", password)
    return PasswordHash.recommended().verify(typed, stored or _decoy_hash()) and bool(stored)
