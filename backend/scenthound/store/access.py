"""Who may see, steer and own what. Datasets and sessions are private until shared."""

from enum import IntEnum
from typing import Literal, TypeVar

from sqlalchemy import ColumnElement, delete, or_, select
from sqlalchemy.orm import Session, aliased

from scenthound.errors import InputError
from scenthound.store.models import DatasetRecord, DatasetShare, SessionRecord, SessionShare, User
from scenthound.store.refusals import Forbidden, NotFound
from scenthound.store.seals import refuse_while_sealed

Item = TypeVar("Item", DatasetRecord, SessionRecord)
ShareLevel = Literal["view", "steer"]


class Level(IntEnum):
    NONE = 0
    VIEW = 1
    STEER = 2  # on a dataset: start sessions
    OWN = 3


def _shares(item: DatasetRecord | SessionRecord) -> type[DatasetShare] | type[SessionShare]:
    return DatasetShare if isinstance(item, DatasetRecord) else SessionShare


def dataset_is_open_to(user: User) -> ColumnElement[bool]:
    # A session shows its dataset's rows, so a share opens those too, if their owner made it.
    session = aliased(SessionRecord)
    through_session = select(SessionShare).where(
        SessionShare.user_id == user.id,
        SessionShare.item_id == session.id,
        session.dataset_id == DatasetRecord.id,
        session.owner_id == DatasetRecord.owner_id,
    )
    shared = select(DatasetShare.item_id).where(DatasetShare.user_id == user.id)
    return or_(
        DatasetRecord.owner_id == user.id, DatasetRecord.id.in_(shared), through_session.exists()
    )


def _may_view_dataset(db: Session, user: User, dataset: DatasetRecord) -> bool:
    if user.is_admin or dataset.owner_id == user.id:
        return True
    query = select(DatasetRecord.id).filter_by(id=dataset.id).where(dataset_is_open_to(user))
    return db.scalar(query) is not None


def level_of(db: Session, user: User, item: DatasetRecord | SessionRecord) -> Level:
    """Admins view everything. Whoever loses a dataset loses its sessions, even their own."""
    dataset = item if isinstance(item, DatasetRecord) else item.dataset
    if not _may_view_dataset(db, user, dataset):
        return Level.NONE
    if item.owner_id == user.id:
        return Level.OWN
    shares = _shares(item)
    if shared := db.scalar(select(shares.level).filter_by(item_id=item.id, user_id=user.id)):
        return Level[shared.upper()]
    return Level.VIEW if user.is_admin or item is dataset else Level.NONE


def require(db: Session, user: User, kind: type[Item], item_id: str, needed: Level) -> Item:
    """What a person may not see is reported exactly as what does not exist."""
    noun = "dataset" if kind is DatasetRecord else "session"
    item = db.get(kind, item_id) if item_id.isalnum() else None
    level = level_of(db, user, item) if item else Level.NONE
    if item is None or level == Level.NONE:
        raise NotFound(f"There is no such {noun}, or it has not been shared with you.")
    if level < needed == Level.OWN:
        raise Forbidden(f"Only the owner of this {noun} can do that.")
    if level < needed:
        raise Forbidden(f"You may only view this {noun}. Its owner can share it to steer.")
    if isinstance(item, DatasetRecord) and needed < Level.OWN:
        refuse_while_sealed(db, item)
    return item


def datasets_of(db: Session, user: User) -> list[DatasetRecord]:
    """A person's own and those shared with them, newest first."""
    query = select(DatasetRecord).where(dataset_is_open_to(user))
    return list(db.scalars(query.order_by(DatasetRecord.created_at.desc())))


def sessions_of(db: Session, user: User, dataset_id: str | None = None) -> list[SessionRecord]:
    """A person's own and those shared with them, newest first."""
    shared = select(SessionShare.item_id).where(SessionShare.user_id == user.id)
    query = select(SessionRecord).where(
        or_(SessionRecord.owner_id == user.id, SessionRecord.id.in_(shared))
    )
    if not user.is_admin:
        query = query.join(DatasetRecord).where(dataset_is_open_to(user))
    if dataset_id is not None:
        query = query.where(SessionRecord.dataset_id == dataset_id)
    return list(db.scalars(query.order_by(SessionRecord.created_at.desc())))


def shares_of(db: Session, item: DatasetRecord | SessionRecord) -> list[tuple[User, str]]:
    shares = _shares(item)
    query = select(User, shares.level).join(shares).where(shares.item_id == item.id)
    return [(user, level) for user, level in db.execute(query.order_by(User.folded_name))]


def share(db: Session, item: DatasetRecord | SessionRecord, user: User, level: ShareLevel) -> None:
    if user.id == item.owner_id:
        raise InputError(f"{user.name} already owns this.")
    db.merge(_shares(item)(item_id=item.id, user_id=user.id, level=level))
    if isinstance(item, SessionRecord) and not _may_view_dataset(db, user, item.dataset):
        raise Forbidden(
            f"{user.name} cannot see the dataset “{item.dataset.name}”. "
            f"Ask {item.dataset.owner.name} to share it with them first."
        )


def unshare(db: Session, item: DatasetRecord | SessionRecord, user_id: str) -> None:
    db.execute(delete(_shares(item)).filter_by(item_id=item.id, user_id=user_id))
    if isinstance(item, DatasetRecord):
        # Otherwise a shared session would keep the dataset open.
        sessions = select(SessionRecord.id).filter_by(dataset_id=item.id)
        of_user = delete(SessionShare).filter_by(user_id=user_id)
        db.execute(of_user.where(SessionShare.item_id.in_(sessions)))
