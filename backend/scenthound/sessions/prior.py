"""A person's feedback in earlier sessions, for a new one to start from."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from scenthound.analysis.feedback import Feedback, Leaning, Rating
from scenthound.sessions.journal import read_log
from scenthound.sessions.standing import standing
from scenthound.store.access import sessions_of
from scenthound.store.models import DatasetRecord, EntryRecord, User

_MOST = 200


def prior_of(db: Session, user: User, dataset: DatasetRecord) -> list[Feedback]:
    """Their own standing ratings and leanings on the same descriptors, oldest first."""
    acted_in = set(db.scalars(select(EntryRecord.session_id).filter_by(user_id=user.id).distinct()))
    entries = [
        entry
        for session in sessions_of(db, user)
        if session.id in acted_in and session.dataset.descriptor_key == dataset.descriptor_key
        for entry in standing(read_log(db, session.id))
        if entry.user_id == user.id and isinstance(entry.feedback, Rating | Leaning)
    ]
    entries.sort(key=lambda entry: entry.at)
    # A branch repeats its parent's entries.
    distinct = dict.fromkeys(entry.feedback for entry in entries if entry.feedback)
    return list(distinct)[-_MOST:]
