"""Saved rules and combinations, and the log of what people do in the workbench."""

from collections.abc import Iterator

from sqlalchemy import ForeignKey, select
from sqlalchemy.orm import Mapped, Session, mapped_column, relationship

from scenthound.store.access import sessions_of
from scenthound.store.models import LATEST_FRAME_FIRST, FrameRecord, SessionRecord, User, part_of
from scenthound.store.refusals import NotFound
from scenthound.store.schema import Base, Created, Document, Id


class SavedRules(Base):
    """One rule, or several as a combination. Only their owner sees them."""

    __tablename__ = "saved_rules"

    id: Mapped[Id]
    owner_id: Mapped[str] = mapped_column(part_of("users"))
    dataset_id: Mapped[str] = mapped_column(part_of("datasets"), index=True)
    name: Mapped[str]
    note: Mapped[str]
    content: Mapped[Document]  # a file of rules, as `apply` reads it
    created_at: Mapped[Created]


class WorkbenchEntry(Base):
    """Entries are only ever added."""

    __tablename__ = "workbench_entries"

    id: Mapped[Id]
    dataset_id: Mapped[str] = mapped_column(part_of("datasets"), index=True)
    user_id: Mapped[str | None] = mapped_column(ForeignKey("users.id", ondelete="SET NULL"))
    session_id: Mapped[str | None]  # what the workbench was opened from, perhaps since deleted
    at: Mapped[Created]
    type: Mapped[str]
    content: Mapped[Document]

    user: Mapped[User | None] = relationship(lazy="joined")


def saved_by(db: Session, user: User, dataset_id: str) -> list[SavedRules]:
    query = select(SavedRules).filter_by(owner_id=user.id, dataset_id=dataset_id)
    return list(db.scalars(query.order_by(SavedRules.created_at.desc())))


def require_saved(db: Session, user: User, dataset_id: str, saved_id: str) -> SavedRules:
    saved = db.get(SavedRules, saved_id)
    if saved is None or (saved.owner_id, saved.dataset_id) != (user.id, dataset_id):
        raise NotFound("There are no such saved rules.")
    return saved


def entries_for(db: Session, user: User, dataset_id: str) -> list[WorkbenchEntry]:
    """A person's own, or for an admin everyone's, oldest first."""
    query = select(WorkbenchEntry).filter_by(dataset_id=dataset_id).order_by(WorkbenchEntry.at)
    return list(db.scalars(query if user.is_admin else query.filter_by(user_id=user.id)))


def session_rules(
    db: Session, user: User, dataset_id: str
) -> Iterator[tuple[SessionRecord, list[Document]]]:
    """Each session's rules as last stored, which wakes no session."""
    for session in sessions_of(db, user, dataset_id):
        frames = select(FrameRecord.content).filter_by(session_id=session.id)
        frame = db.scalar(frames.order_by(*LATEST_FRAME_FIRST).limit(1))
        if frame:
            yield session, [*frame["rules"], *frame["proposals"]]
