"""The results of background work: atlases, and the validation of sessions."""

from sqlalchemy import select, update
from sqlalchemy.orm import Mapped, Session, mapped_column

from scenthound.store.database import Store
from scenthound.store.models import DatasetRecord, SessionRecord, part_of
from scenthound.store.schema import Base, Created, Document
from scenthound.store.seals import SealOpening, SealRecord
from scenthound.store.workbench import WorkbenchEntry


class CombinationRecord(Base):
    """One finished label of an atlas."""

    __tablename__ = "combinations"

    dataset_id: Mapped[str] = mapped_column(part_of("datasets"), primary_key=True)
    recipe: Mapped[str] = mapped_column(primary_key=True)  # the options that it depends on
    label: Mapped[str] = mapped_column(primary_key=True)
    content: Mapped[Document]
    created_at: Mapped[Created]


class SessionValidation(Base):
    """The latest validation of a session's search, which had then taken `step` steps."""

    __tablename__ = "session_validations"

    session_id: Mapped[str] = mapped_column(part_of("sessions"), primary_key=True)
    step: Mapped[int]
    content: Mapped[Document]


def was_mined(db: Session, dataset_id: str) -> bool:
    tables = (SessionRecord, CombinationRecord, WorkbenchEntry, SealOpening)
    uses = [select(table.dataset_id).filter_by(dataset_id=dataset_id).limit(1) for table in tables]
    deleted_work = select(DatasetRecord.id).filter_by(id=dataset_id, once_mined=True)
    return any(db.scalar(query) for query in (*uses, deleted_work))


def remember_mining(db: Session, dataset_id: str) -> None:
    """Call it before deleting work: its rows stay seen, also in a sealed copy's source."""
    if was_mined(db, dataset_id):
        source = db.scalar(select(SealRecord.source_id).filter_by(dataset_id=dataset_id))
        seen = DatasetRecord.id.in_([dataset_id, source or dataset_id])
        db.execute(update(DatasetRecord).where(seen).values(once_mined=True))


class StoredLabels:
    """The finished labels of one dataset's atlas, under one recipe."""

    def __init__(self, store: Store, dataset_id: str, recipe: str) -> None:
        self._store, self._key = store, {"dataset_id": dataset_id, "recipe": recipe}

    def read(self) -> dict[str, Document]:
        with self._store.read() as db:
            found = db.scalars(select(CombinationRecord).filter_by(**self._key))
            return {record.label: record.content for record in found}

    def add(self, label: str, entry: Document) -> None:
        with self._store.write() as db:
            db.merge(CombinationRecord(**self._key, label=label, content=entry))
