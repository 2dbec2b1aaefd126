"""Stored datasets, with those last used kept in memory."""

import gzip
import hashlib
import json
import threading
from collections import OrderedDict
from collections.abc import Sequence
from pathlib import Path

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from scenthound.datasets.dataset import Dataset
from scenthound.store.database import Store
from scenthound.store.models import DatasetContent, DatasetFile, DatasetRecord, SessionRecord, User
from scenthound.store.refusals import NotFound
from scenthound.store.validation import remember_mining

_KEPT_IN_MEMORY = 8


def _descriptor_key(dataset: Dataset) -> str:
    names = sorted(column.name for column in dataset.descriptors)
    return hashlib.sha256(json.dumps([dataset.descriptor_set, names]).encode()).hexdigest()


class Packed:
    """A dataset ready to store, so that the slow part holds up no other writer."""

    def __init__(self, dataset: Dataset, originals: Sequence[Path] = ()) -> None:
        from scenthound.datasets.storage import to_bytes

        self._files = {path.name: gzip.compress(path.read_bytes(), 1) for path in originals}
        self._content = to_bytes(dataset)
        self._columns = {
            "name": dataset.name,
            "rows": dataset.rows,
            "model_labelled": dataset.model_labelled,
            "descriptor_key": _descriptor_key(dataset),
            "description": dataset.describe(),
        }

    def find(self, db: Session, owner: User) -> DatasetRecord | None:
        """An equal one that this person already has."""
        query = select(DatasetRecord).filter_by(owner_id=owner.id, name=self._columns["name"])
        return db.scalar(query.join(DatasetContent).filter_by(content=self._content).limit(1))

    def insert(self, db: Session, owner: User) -> DatasetRecord:
        db.add(record := DatasetRecord(owner_id=owner.id, **self._columns))
        db.flush()
        db.add(DatasetContent(dataset_id=record.id, content=self._content))
        for name, packed in self._files.items():
            db.add(DatasetFile(dataset_id=record.id, name=name, content=packed))
        db.refresh(record)
        return record


class Datasets:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._recent: OrderedDict[str, Dataset] = OrderedDict()
        self._lock = threading.Lock()

    def add(self, owner: User, dataset: Dataset, originals: Sequence[Path] = ()) -> DatasetRecord:
        packed = Packed(dataset, originals)
        with self._store.write() as db:
            record = packed.insert(db, owner)
        self._remember(record.id, dataset)
        return record

    def get(self, dataset_id: str) -> Dataset:
        return self._remember(dataset_id, self._recent.get(dataset_id) or self._read(dataset_id))

    def original_names(self, dataset_id: str) -> list[str]:
        with self._store.read() as db:
            return sorted(db.scalars(select(DatasetFile.name).filter_by(dataset_id=dataset_id)))

    def original(self, dataset_id: str, name: str) -> bytes:
        with self._store.read() as db:
            file = db.get(DatasetFile, (dataset_id, name))
        if file is None:
            raise NotFound("This dataset was not made from a file of that name.")
        return gzip.decompress(file.content)

    def delete(self, dataset_id: str) -> list[str]:
        """Its sessions and their logs go with it. Answers with the ids of those sessions."""
        with self._store.write() as db:
            sessions = list(db.scalars(select(SessionRecord.id).filter_by(dataset_id=dataset_id)))
            remember_mining(db, dataset_id)
            db.execute(delete(DatasetRecord).filter_by(id=dataset_id))
        with self._lock:
            self._recent.pop(dataset_id, None)
        self._store.purge_deleted()
        return sessions

    def _read(self, dataset_id: str) -> Dataset:
        from scenthound.datasets.storage import from_bytes

        with self._store.read() as db:
            stored = db.get(DatasetContent, dataset_id)
        if stored is None:
            raise NotFound("This dataset has been deleted.")
        return from_bytes(stored.content)

    def _remember(self, dataset_id: str, dataset: Dataset) -> Dataset:
        with self._lock:
            self._recent[dataset_id] = dataset
            self._recent.move_to_end(dataset_id)
            if len(self._recent) > _KEPT_IN_MEMORY:
                self._recent.popitem(last=False)
        return dataset
