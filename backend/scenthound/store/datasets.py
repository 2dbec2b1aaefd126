"""Stored datasets, with those last used kept in memory."""

import gzip
import hashlib
import json
import threading
from collections import OrderedDict
from collections.abc import Sequence
from pathlib import Path

from sqlalchemy import delete, select

from scenthound.datasets.dataset import Dataset
from scenthound.store.database import Store
from scenthound.store.models import DatasetContent, DatasetFile, DatasetRecord, SessionRecord, User
from scenthound.store.refusals import NotFound

_KEPT_IN_MEMORY = 8


def _descriptor_key(dataset: Dataset) -> str:
    names = sorted(column.name for column in dataset.descriptors)
    return hashlib.sha256(json.dumps([dataset.descriptor_set, names]).encode()).hexdigest()


class Datasets:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._recent: OrderedDict[str, Dataset] = OrderedDict()
        self._lock = threading.Lock()

    def add(self, owner: User, dataset: Dataset, originals: Sequence[Path] = ()) -> DatasetRecord:
        from scenthound.datasets.storage import to_bytes

        files = {path.name: gzip.compress(path.read_bytes(), 1) for path in originals}
        content = to_bytes(dataset)
        record = DatasetRecord(
            owner_id=owner.id,
            name=dataset.name,
            rows=dataset.rows,
            model_labelled=dataset.model_labelled,
            descriptor_key=_descriptor_key(dataset),
            description=dataset.describe(),
        )
        with self._store.write() as db:
            db.add(record)
            db.flush()
            db.add(DatasetContent(dataset_id=record.id, content=content))
            for name, packed in files.items():
                db.add(DatasetFile(dataset_id=record.id, name=name, content=packed))
            db.refresh(record)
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
            db.execute(delete(DatasetRecord).filter_by(id=dataset_id))
        with self._lock:
            self._recent.pop(dataset_id, None)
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
