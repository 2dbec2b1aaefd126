"""Secrets that stand for a person: issued once, kept as digests, revocable."""

import hashlib
import secrets
from collections.abc import Collection
from datetime import timedelta
from typing import Literal

from sqlalchemy import ColumnElement, delete, or_, select
from sqlalchemy.orm import Session

from scenthound.store.models import Credential, User
from scenthound.store.schema import now

# sign-in: a browser's cookie. token: a script's. environment: SCENTHOUND_TOKEN.
# link: signs a browser in, once. invitation: sets a password, once.
Kind = Literal["sign-in", "token", "environment", "link", "invitation"]
BEARER_KINDS: tuple[Kind, ...] = ("token", "environment")
LINK_LIFETIME = timedelta(days=1)
INVITATION_LIFETIME = timedelta(days=7)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _unexpired() -> ColumnElement[bool]:
    return or_(Credential.expires_at.is_(None), Credential.expires_at > now())


def issue(
    db: Session,
    user_id: str,
    kind: Kind,
    lifetime: timedelta | None = None,
    label: str = "",
    secret: str | None = None,
) -> tuple[Credential, str]:
    db.execute(delete(Credential).where(~_unexpired()))
    secret = secret or secrets.token_urlsafe(32)
    credential = Credential(
        user_id=user_id,
        kind=kind,
        digest=_digest(secret),
        label=label,
        expires_at=now() + lifetime if lifetime else None,
    )
    db.add(credential)
    db.flush()
    return credential, secret


def _valid(db: Session, *which: ColumnElement[bool]) -> Credential | None:
    query = select(Credential).join(User).where(*which, _unexpired(), ~User.disabled)
    return db.scalar(query)


def find(db: Session, secret: str, kinds: Collection[Kind]) -> Credential | None:
    return _valid(db, Credential.digest == _digest(secret), Credential.kind.in_(kinds))


def refresh(db: Session, credential: Credential) -> Credential | None:
    """The credential as it is now; None once it has expired or been revoked."""
    return _valid(db, Credential.id == credential.id)


def held_by(db: Session, user_id: str, kind: Kind) -> list[Credential]:
    query = select(Credential).filter_by(user_id=user_id, kind=kind).where(_unexpired())
    return list(db.scalars(query.order_by(Credential.created_at.desc())))


def revoke(db: Session, user_id: str, *which: ColumnElement[bool]) -> bool:
    """Whether any was. With no condition: all but the environment's, which the operator sets."""
    which = which or (Credential.kind != "environment",)
    revoked = delete(Credential).where(Credential.user_id == user_id, *which)
    return bool(db.connection().execute(revoked).rowcount)
