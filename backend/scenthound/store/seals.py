"""Sealed test sets, and the log of each look at one."""

from sqlalchemy import ForeignKey, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from scenthound.store.models import DatasetRecord, part_of
from scenthound.store.refusals import Conflict
from scenthound.store.schema import Base, Created, Document


class SealRecord(Base):
    """The rows that a dataset lacks, because they were sealed when it was made from its source."""

    __tablename__ = "seals"

    dataset_id: Mapped[str] = mapped_column(part_of("datasets"), primary_key=True)
    source_id: Mapped[str] = mapped_column(unique=True)  # which may since be deleted
    source_was_mined: Mapped[bool]
    rows: Mapped[int]
    options: Mapped[Document]
    content: Mapped[bytes] = mapped_column(deferred=True)
    created_at: Mapped[Created]


class SealOpening(Base):
    """One look at a sealed set. Entries are only ever added."""

    __tablename__ = "seal_openings"

    dataset_id: Mapped[str] = mapped_column(
        ForeignKey("seals.dataset_id", ondelete="CASCADE"), primary_key=True
    )
    seq: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    at: Mapped[Created]
    user_name: Mapped[str]
    content: Mapped[Document]  # the rules and their scores


def openings(db: Session, dataset_id: str) -> list[SealOpening]:
    query = select(SealOpening).filter_by(dataset_id=dataset_id).order_by(SealOpening.seq)
    return list(db.scalars(query))


def refuse_while_sealed(db: Session, source: DatasetRecord) -> None:
    """A source still holds the sealed rows, so it is closed while a blind test is to come."""
    opened = select(SealOpening).filter_by(dataset_id=SealRecord.dataset_id).exists()
    blind = select(SealRecord.rows).filter_by(source_id=source.id, source_was_mined=False)
    if db.scalar(blind.where(~opened)):
        raise Conflict(
            f"Part of “{source.name}” is sealed as a test set, so work on its copy without those "
            "rows. This dataset opens again when the test set is opened or the copy is deleted."
        )
