"""Mining sessions in the database."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, insert, literal, select, update
from sqlalchemy.orm import Session

from scenthound.analysis.settings import Settings
from scenthound.sessions.records import Entry, Frame, readable
from scenthound.sessions.session import Journal, MiningSession
from scenthound.store.database import Store
from scenthound.store.datasets import Datasets
from scenthound.store.models import LATEST_FRAME_FIRST, EntryRecord, FrameRecord, SessionRecord
from scenthound.store.refusals import NotFound
from scenthound.store.schema import Document, now

_FRAMES_SEARCHED = 100
_ENTRY_COLUMNS = ("seq", "at", "user_id", "type", "key")


def read_log(db: Session, session_id: str) -> list[Entry]:
    query = select(EntryRecord).filter_by(session_id=session_id).order_by(EntryRecord.seq)
    return [
        Entry.model_validate(
            readable(row.content) | {name: getattr(row, name) for name in _ENTRY_COLUMNS}
        )
        for row in db.scalars(query)
    ]


def read_frames(db: Session, session_id: str, last: int | None = None, **at: int) -> list[Frame]:
    """Oldest first. `at` narrows them to a `step` or a `seq`, and `last` to so many."""
    query = select(FrameRecord.content).filter_by(session_id=session_id, **at)
    query = query.order_by(*LATEST_FRAME_FIRST).limit(last)
    return [Frame.model_validate(readable(content)) for content in db.scalars(query)][::-1]


def _until(session_id: str, seq: int, step: int) -> tuple[ColumnElement[bool], ...]:
    return FrameRecord.session_id == session_id, FrameRecord.seq <= seq, FrameRecord.step <= step


def frame_until(db: Session, session_id: str, seq: int, step: int) -> Frame:
    """The last that was stored by then."""
    query = select(FrameRecord.content).where(*_until(session_id, seq, step))
    return Frame.model_validate(
        readable(db.scalars(query.order_by(*LATEST_FRAME_FIRST).limit(1)).one())
    )


def copy_frames(db: Session, source_id: str, target_id: str, seq: int, step: int) -> None:
    """Those that were stored by then."""
    frames = select(literal(target_id), FrameRecord.seq, FrameRecord.step, FrameRecord.content)
    frames = frames.where(*_until(source_id, seq, step))
    db.execute(insert(FrameRecord).from_select(["session_id", "seq", "step", "content"], frames))


def frame_index(db: Session, session_id: str) -> list[Document]:
    content = FrameRecord.content
    query = select(
        FrameRecord.step,
        FrameRecord.seq,
        content["state"].as_string().label("state"),
        content["round"].as_integer().label("round"),
        content[("rules", 0, "quality")].as_float().label("quality"),
        content[("rules", 0, "text")].as_string().label("best_rule"),
    )
    query = query.filter_by(session_id=session_id).order_by(FrameRecord.seq, FrameRecord.step)
    return [dict(row) for row in db.execute(query).mappings()]


def _summary(frame: Frame) -> Document:
    best = frame.rules[0].text if frame.rules else None
    return {"state": frame.state, "step": frame.step, "best_rule": best, "updated_at": now()}


def _entry_row(session_id: str, entry: Entry) -> EntryRecord:
    content = entry.model_dump(mode="json", exclude=set(_ENTRY_COLUMNS), exclude_none=True)
    columns = {name: getattr(entry, name) for name in _ENTRY_COLUMNS}
    return EntryRecord(session_id=session_id, content=content, **columns)


def _frame_row(session_id: str, frame: Frame) -> FrameRecord:
    content = frame.model_dump(mode="json", exclude_none=True)
    return FrameRecord(session_id=session_id, seq=frame.seq, step=frame.step, content=content)


def insert_session(
    db: Session, log: Iterable[Entry], frames: Iterable[Frame], **columns: object
) -> SessionRecord:
    """A whole session, with the `columns` of its record. The last frame is its present."""
    ordered = sorted(frames, key=lambda frame: (frame.seq, frame.step))
    record = SessionRecord(**_summary(ordered[-1]), **columns)
    db.add(record)
    db.flush()
    db.add_all(_entry_row(record.id, entry) for entry in log)
    db.add_all(_frame_row(record.id, frame) for frame in ordered)
    db.refresh(record)
    return record


class SaveFailed(Exception):
    """Its cause is the database's error. Whether the commit went through is unknown."""


class StoredJournal(Journal):
    def __init__(self, store: Store, session_id: str) -> None:
        self._store, self._id = store, session_id

    def save(self, entry: Entry | None, frame: Frame, seen: Frame | None = None) -> None:
        try:
            with self._store.write() as db:
                db.execute(update(SessionRecord).filter_by(id=self._id).values(_summary(frame)))
                if entry:
                    db.add(_entry_row(self._id, entry))
                    db.add(_frame_row(self._id, frame))
                # What was on screen may have been stored by an earlier entry.
                if (shown := seen if entry else frame) and not self._holds(db, shown):
                    db.add(_frame_row(self._id, shown))
        except Exception as error:
            raise SaveFailed from error

    def frames_at(self, step: int | None) -> Iterable[Frame]:
        with self._store.read() as db:
            at = {} if step is None else {"step": step}
            return reversed(read_frames(db, self._id, _FRAMES_SEARCHED, **at))

    def _holds(self, db: Session, frame: Frame) -> bool:
        query = select(FrameRecord.seq).filter_by(session_id=self._id, seq=frame.seq)
        return db.scalar(query.filter_by(step=frame.step)) is not None


def require_record(db: Session, session_id: str) -> SessionRecord:
    if record := db.get(SessionRecord, session_id):
        return record
    raise NotFound("This session has been deleted.")


def read_whole(
    store: Store, session_id: str, last_frames: int | None = None
) -> tuple[SessionRecord, list[Entry], list[Frame]]:
    with store.read() as db:
        record = require_record(db, session_id)
        return record, read_log(db, session_id), read_frames(db, session_id, last_frames)


def open_session(store: Store, datasets: Datasets, session_id: str) -> MiningSession:
    record, log, [frame] = read_whole(store, session_id, last_frames=1)
    dataset, settings = datasets.get(record.dataset_id), Settings.parse(record.settings)
    return MiningSession(dataset, settings, log, frame, StoredJournal(store, session_id))
