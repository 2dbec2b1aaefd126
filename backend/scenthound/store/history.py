"""Finding sessions across the whole lab, for its admins."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from scenthound.store.models import EntryRecord, SessionRecord


@dataclass(frozen=True)
class Wanted:
    """What is None matches everything."""

    person_id: str | None = None
    dataset_id: str | None = None
    session_id: str | None = None
    since: datetime | None = None
    before: datetime | None = None


def find_sessions(wanted: Wanted) -> Select[SessionRecord]:
    """Those that the person owns or acted in, and that were active then; latest first."""
    query = select(SessionRecord).order_by(SessionRecord.updated_at.desc(), SessionRecord.id)
    entries = select(EntryRecord.seq).where(EntryRecord.session_id == SessionRecord.id)
    if wanted.since:
        entries = entries.where(EntryRecord.at >= wanted.since)
    if wanted.before:
        entries = entries.where(EntryRecord.at < wanted.before)
    if person := wanted.person_id:
        entries = entries.where(
            (EntryRecord.user_id == person) | (SessionRecord.owner_id == person)
        )
    if wanted.dataset_id:
        query = query.filter_by(dataset_id=wanted.dataset_id)
    if wanted.session_id:
        query = query.filter_by(id=wanted.session_id)
    return query.where(entries.exists())


def count_sessions(db: Session, wanted: Wanted) -> int:
    return db.scalar(select(func.count()).select_from(find_sessions(wanted).subquery())) or 0
