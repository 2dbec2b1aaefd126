"""The logs of many sessions, as JSON Lines or CSV."""

import json
from collections.abc import Iterable, Iterator

from scenthound.analysis.feedback import Pin
from scenthound.analysis.output.sheets import Sheet
from scenthound.sessions.journal import read_log
from scenthound.sessions.records import Entry
from scenthound.store.database import Store
from scenthound.store.history import Wanted, find_sessions
from scenthound.store.models import SessionRecord
from scenthound.store.schema import Document

Log = tuple[SessionRecord, list[Entry]]
_SCORES = ("support", "hits", "precision", "recall", "mean", "quality")
_COLUMNS = (
    *("session_id", "session", "dataset", "seq", "at", "user", "type", "step"),
    *("seen_step", "seen_seq", "rule_id", "rule", *_SCORES),
    *("reason", "column", "label", "condition", "undoes", "details"),
)


def logs_of(store: Store, wanted: Wanted) -> Iterator[Log]:
    """One at a time, so that years of them take little memory and hold no transaction open."""
    with store.read() as db:
        records = list(db.scalars(find_sessions(wanted)))
    for record in reversed(records):
        with store.read() as db:
            log = read_log(db, record.id)
        yield record, log


def _line(record: SessionRecord, entry: Entry) -> Document:
    where = {"session_id": record.id, "session": record.name, "dataset": record.dataset.name}
    return entry.public() | where


def _flat(record: SessionRecord, entry: Entry) -> Document:
    cells = _line(record, entry)
    if rule := entry.rule:
        cells |= {"rule": rule.text} | {name: getattr(rule, name) for name in _SCORES}
    if isinstance(entry.feedback, Pin):
        cells["condition"] = entry.feedback.condition.text
    if entry.details:
        cells["details"] = json.dumps(entry.details, ensure_ascii=False)
    return cells


def as_json_lines(logs: Iterable[Log]) -> Iterator[bytes]:
    for record, log in logs:
        yield "".join(json.dumps(_line(record, entry)) + "\n" for entry in log).encode()


def as_csv(logs: Iterable[Log]) -> Iterator[bytes]:
    header = Sheet(_COLUMNS, [])
    yield header.to_csv_file()
    for record, log in logs:
        sheet = Sheet.of((_flat(record, entry) for entry in log), _COLUMNS)
        yield sheet.to_csv().removeprefix(header.to_csv()).encode()
