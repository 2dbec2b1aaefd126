"""The tables of people, datasets, mining sessions and their logs."""

from datetime import datetime

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from scenthound.store.schema import Base, Created, Document, Id


def part_of(table: str) -> ForeignKey:
    return ForeignKey(f"{table}.id", ondelete="CASCADE")


class User(Base):
    __tablename__ = "users"

    id: Mapped[Id]
    name: Mapped[str]
    folded_name: Mapped[str] = mapped_column(unique=True)
    role: Mapped[str]  # member or admin
    password_hash: Mapped[str | None]
    disabled: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[Created]

    @property
    def is_admin(self) -> bool:
        return self.role == "admin"


class Credential(Base):
    """A secret that stands for a person. Only its digest is kept."""

    __tablename__ = "credentials"

    id: Mapped[Id]
    user_id: Mapped[str] = mapped_column(part_of("users"), index=True)
    kind: Mapped[str]
    digest: Mapped[str] = mapped_column(unique=True)
    label: Mapped[str]
    created_at: Mapped[Created]
    expires_at: Mapped[datetime | None]

    user: Mapped[User] = relationship(lazy="joined")


class DatasetRecord(Base):
    __tablename__ = "datasets"

    id: Mapped[Id]
    owner_id: Mapped[str] = mapped_column(part_of("users"), index=True)
    name: Mapped[str]
    rows: Mapped[int]
    model_labelled: Mapped[bool]
    descriptor_key: Mapped[str]  # equal for datasets with the same descriptors
    description: Mapped[Document]
    once_mined: Mapped[bool] = mapped_column(default=False)  # in work that has been deleted
    created_at: Mapped[Created]

    owner: Mapped[User] = relationship(lazy="joined")

    @property
    def noun(self) -> str:
        kinds = {column["kind"] for column in self.description["columns"]}
        return "molecule" if "structure" in kinds else "row"


class DatasetContent(Base):
    """Apart from its record, so that a list of datasets reads no table of theirs."""

    __tablename__ = "dataset_contents"

    dataset_id: Mapped[str] = mapped_column(part_of("datasets"), primary_key=True)
    content: Mapped[bytes]


class DatasetFile(Base):
    """A file as it was uploaded, gzipped."""

    __tablename__ = "dataset_files"

    dataset_id: Mapped[str] = mapped_column(part_of("datasets"), primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    content: Mapped[bytes]


class SessionRecord(Base):
    __tablename__ = "sessions"
    __table_args__ = (UniqueConstraint("owner_id", "key"),)

    id: Mapped[Id]
    owner_id: Mapped[str] = mapped_column(part_of("users"))
    dataset_id: Mapped[str] = mapped_column(part_of("datasets"), index=True)
    parent_id: Mapped[str | None]  # what it was branched from, which may since be deleted
    key: Mapped[str | None]  # the creator's, so that a retry makes no second session
    name: Mapped[str]
    settings: Mapped[Document]
    created_at: Mapped[Created]
    # The rest repeats the latest frame, for lists.
    state: Mapped[str]
    step: Mapped[int]
    best_rule: Mapped[str | None]
    updated_at: Mapped[Created]

    owner: Mapped[User] = relationship(lazy="joined")
    # A join would parse a dataset's description again for each of its sessions.
    dataset: Mapped[DatasetRecord] = relationship(lazy="selectin")


class EntryRecord(Base):
    """One entry of a session's log. Entries are only ever added."""

    __tablename__ = "entries"
    __table_args__ = (UniqueConstraint("session_id", "key"),)

    session_id: Mapped[str] = mapped_column(part_of("sessions"), primary_key=True)
    seq: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    at: Mapped[datetime]
    user_id: Mapped[str | None] = mapped_column(ForeignKey("users.id", ondelete="SET NULL"))
    type: Mapped[str]
    key: Mapped[str | None]
    content: Mapped[Document]


class FrameRecord(Base):
    """A session as it looked after the log entries up to `seq`, and after `step` steps."""

    __tablename__ = "frames"

    session_id: Mapped[str] = mapped_column(part_of("sessions"), primary_key=True)
    seq: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    step: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    content: Mapped[Document]


LATEST_FRAME_FIRST = FrameRecord.seq.desc(), FrameRecord.step.desc()


class Share(Base):
    __abstract__ = True

    user_id: Mapped[str] = mapped_column(part_of("users"), primary_key=True, index=True)
    level: Mapped[str]  # view or steer


class DatasetShare(Share):
    __tablename__ = "dataset_shares"

    item_id: Mapped[str] = mapped_column(part_of("datasets"), primary_key=True)


class SessionShare(Share):
    __tablename__ = "session_shares"

    item_id: Mapped[str] = mapped_column(part_of("sessions"), primary_key=True)
