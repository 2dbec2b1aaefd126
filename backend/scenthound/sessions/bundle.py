"""A session with its dataset as one file: a zip of session.json and dataset.zip."""

import io
import json
import zipfile
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import AwareDatetime, BaseModel, Field, ValidationError, model_validator

from scenthound.datasets.dataset import Dataset
from scenthound.datasets.foreign import open_zip, read_foreign
from scenthound.datasets.storage import to_bytes
from scenthound.errors import InputError
from scenthound.options import first_fault
from scenthound.sessions.actions import Count
from scenthound.sessions.creation import Name
from scenthound.sessions.records import Entry, Frame, readable
from scenthound.sessions.standing import standing
from scenthound.store.schema import Document

FORMAT = 1
MAX_LOG_BYTES = 100_000_000
_LOG, _DATASET = "session.json", "dataset.zip"


class _Entry(Entry):
    at: AwareDatetime
    step: Count
    type: Annotated[str, Field(pattern=r"^[a-z_-]{1,40}$")]


class Bundle(BaseModel):
    kind: Literal["scenthound session"] = "scenthound session"
    format: int = FORMAT
    name: Name
    owner: str
    settings: Document
    log: list[Entry] = Field(min_length=1)
    frames: list[Frame] = Field(min_length=1)

    def to_bytes(self, dataset: Dataset) -> bytes:
        local = {"log": {"__all__": {"user_id", "key"}}}
        text = json.dumps(self.model_dump(mode="json", exclude=local, exclude_none=True))
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            archive.writestr(_LOG, text, zipfile.ZIP_DEFLATED)
            archive.writestr(_DATASET, to_bytes(dataset))
        return buffer.getvalue()


class _Arriving(Bundle):
    """Holds a file to what a server's own sessions can be trusted to be."""

    @model_validator(mode="after")
    def _is_one_history(self) -> Self:
        log, moments = self.log, [(frame.seq, frame.step) for frame in self.frames]
        in_force: set[int | None] = set()
        for place, entry in enumerate(log, 1):
            _Entry.model_validate(dict(entry))
            if entry.seq != place:
                raise ValueError(f"entry {place} of the log is out of order")
            if entry.undoes is not None and entry.undoes not in in_force:
                raise ValueError(f"entry {place} is an undo of nothing that stood")
            if entry.feedback:
                in_force.add(place)
            in_force.discard(entry.undoes)
        if log[0].origin is None or log[0].step != 0:
            raise ValueError("the log has no start")
        if any(a.step > b.step for a, b in pairwise(log)) or moments != sorted(set(moments)):
            raise ValueError("its steps are out of order")
        if not {(entry.seq, entry.step) for entry in log} <= set(moments):
            raise ValueError("an entry of the log has no frame")
        if moments[-1][0] != len(log) or not all(0 <= n < 2**31 for pair in moments for n in pair):
            raise ValueError("a frame belongs to no entry of the log")
        standing(log)  # raises on the undo of a mere repeat
        return self


def read_bundle(content: bytes) -> tuple[Bundle, Dataset]:
    refusal = "This is not a session as Scenthound exports it, or it is damaged"
    with open_zip(content, refusal) as archive:
        if (size := archive.getinfo(_LOG).file_size) > MAX_LOG_BYTES:
            raise InputError(
                f"The session's log has {size:,} bytes; the limit is {MAX_LOG_BYTES:,}."
            )
        document = json.loads(archive.read(_LOG))
        if document["format"] > FORMAT:
            raise InputError(
                "This session was exported by a newer Scenthound. Upgrade to import it."
            )
        for stored in (*document["log"], *document["frames"]):
            readable(stored)
        stored_dataset = archive.read(_DATASET)
    try:
        bundle = _Arriving.model_validate(document)
    except ValidationError as error:
        raise InputError(f"{refusal} ({first_fault(error.errors(), _LOG)}).") from None
    return bundle, read_foreign(stored_dataset)
