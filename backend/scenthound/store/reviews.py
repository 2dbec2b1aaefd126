"""Rules sent to a colleague for review, and what the two say about them."""

from typing import Literal

from sqlalchemy import ColumnElement, Select, func, or_, select
from sqlalchemy.orm import Mapped, Session, mapped_column, relationship

from scenthound.errors import InputError
from scenthound.store.access import Level, dataset_is_open_to, level_of, share
from scenthound.store.models import DatasetRecord, User, part_of
from scenthound.store.refusals import Conflict, Forbidden, NotFound
from scenthound.store.schema import Base, Created, Document, Id, now

RemarkType = Literal["comment", "accept", "reject", "edit"]
_STATE_AFTER = {"accept": "accepted", "reject": "rejected", "edit": "edited"}


class Review(Base):
    __tablename__ = "reviews"

    id: Mapped[Id]
    dataset_id: Mapped[str] = mapped_column(part_of("datasets"), index=True)
    sender_id: Mapped[str] = mapped_column(part_of("users"), index=True)
    reviewer_id: Mapped[str] = mapped_column(part_of("users"), index=True)
    title: Mapped[str]
    content: Mapped[Document]  # a file of rules, as `apply` reads it
    state: Mapped[str] = mapped_column(default="open")  # or the latest verdict
    unread_by: Mapped[str | None]  # whichever of the two has not seen the latest remark
    created_at: Mapped[Created]
    updated_at: Mapped[Created]

    dataset: Mapped[DatasetRecord] = relationship(lazy="selectin")
    sender: Mapped[User] = relationship(lazy="joined", foreign_keys=sender_id)
    reviewer: Mapped[User] = relationship(lazy="joined", foreign_keys=reviewer_id)


class Remark(Base):
    """Remarks are only ever added, so a changed verdict leaves the earlier one to read."""

    __tablename__ = "remarks"

    id: Mapped[Id]
    review_id: Mapped[str] = mapped_column(part_of("reviews"), index=True)
    author_id: Mapped[str] = mapped_column(part_of("users"), index=True)
    at: Mapped[Created]
    type: Mapped[str]
    text: Mapped[str]
    content: Mapped[Document]  # for an edit, its file of rules; otherwise empty

    author: Mapped[User] = relationship(lazy="joined")


def admit_reviewer(
    db: Session, sender: User, reviewer: User, dataset: DatasetRecord, may_share: bool
) -> None:
    """A review shows the dataset's rows, and only its owner's express word opens those."""
    if reviewer.id == sender.id:
        raise InputError("Choose someone other than yourself.")
    if reviewer.disabled:
        raise InputError(f"The account of {reviewer.name} is disabled.")
    if level_of(db, reviewer, dataset) >= Level.VIEW:
        return
    closed = f"{reviewer.name} cannot see the dataset “{dataset.name}”."
    if sender.id != dataset.owner_id:
        raise Forbidden(f"{closed} Ask {dataset.owner.name} to share it with them first.")
    if not may_share:
        raise Conflict(f"{closed} To review, they need to view all its rows, structures and files.")
    share(db, dataset, reviewer, "view")


def _visible_to(user: User) -> Select[Review]:
    """Whoever loses a dataset loses its reviews."""
    query = select(Review).join(DatasetRecord)
    return query if user.is_admin else query.where(_involves(user), dataset_is_open_to(user))


def _involves(user: User) -> ColumnElement[bool]:
    return or_(Review.sender_id == user.id, Review.reviewer_id == user.id)


def require_review(db: Session, user: User, review_id: str) -> Review:
    review = db.scalar(_visible_to(user).where(Review.id == review_id))
    if review is None:
        raise NotFound("There is no such review, or its dataset is no longer shared with you.")
    return review


def reviews_of(db: Session, user: User) -> list[Review]:
    """Sent and received, the latest active first."""
    query = _visible_to(user).where(_involves(user))
    return list(db.scalars(query.order_by(Review.updated_at.desc())))


def count_waiting(db: Session, user: User) -> int:
    """Those that the person has yet to answer, or that hold news for them."""
    unanswered = (Review.reviewer_id == user.id) & (Review.state == "open")
    waiting = _visible_to(user).where(unanswered | (Review.unread_by == user.id))
    return db.scalar(waiting.with_only_columns(func.count(Review.id))) or 0


def remarks_on(db: Session, review: Review) -> list[Remark]:
    return list(db.scalars(select(Remark).filter_by(review_id=review.id).order_by(Remark.at)))


def send_review(
    db: Session, sender: User, reviewer: User, dataset_id: str, title: str, content: Document
) -> Review:
    """The same again, such as a retry or a double click, is the one that is still unanswered."""
    columns = {
        "dataset_id": dataset_id,
        "sender_id": sender.id,
        "reviewer_id": reviewer.id,
        "title": title,
    }
    unanswered = db.scalars(select(Review).filter_by(state="open", **columns))
    review = next((each for each in unanswered if each.content == content), None)
    if review is None:
        db.add(review := Review(content=content, unread_by=reviewer.id, **columns))
        db.flush()
    return review


def add_remark(
    db: Session, review: Review, author: User, kind: RemarkType, text: str, content: Document
) -> None:
    """A repeat of the latest remark adds nothing."""
    if author.id not in (review.sender_id, review.reviewer_id):
        raise Forbidden("Only the sender and the reviewer can write in a review.")
    if kind != "comment" and author.id != review.reviewer_id:
        raise Forbidden(f"Only {review.reviewer.name} can answer this review.")
    said = {"author_id": author.id, "type": kind, "text": text, "content": content}
    for latest in remarks_on(db, review)[-1:]:
        if all(getattr(latest, name) == value for name, value in said.items()):
            return
    db.add(Remark(review_id=review.id, **said))
    review.state = _STATE_AFTER.get(kind, review.state)
    review.unread_by = review.reviewer_id if author.id == review.sender_id else review.sender_id
    review.updated_at = now()
