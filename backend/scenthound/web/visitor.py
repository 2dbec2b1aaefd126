"""Who is looking at a page. Someone with no colleagues is offered no sharing and no review."""

from contextlib import suppress
from typing import NamedTuple

from fastapi import Request
from sqlalchemy import select

from scenthound.store.database import OUTAGES
from scenthound.store.models import User
from scenthound.store.reviews import count_waiting


class Visitor(NamedTuple):
    user: User | None
    has_colleagues: bool = False
    waiting_reviews: int = 0


def visitor_of(request: Request) -> Visitor:
    user: User | None = getattr(request.state, "user", None)
    if user:
        # The page that reports an outage has a masthead too.
        with suppress(*OUTAGES), request.app.state.services.store.read() as db:
            colleague = db.scalar(select(User.id).where(User.id != user.id).limit(1))
            return Visitor(user, colleague is not None, count_waiting(db, user))
    return Visitor(user)
