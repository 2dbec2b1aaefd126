"""A dataset as bytes: a zip of one JSON manifest and plain .npy arrays, with no pickle."""

import io
import json
import zipfile
from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scenthound.datasets.dataset import Column, Dataset, Guess
from scenthound.datasets.report import Finding
from scenthound.errors import InputError

FORMAT_VERSION = 1
_DATASET_FIELDS = ("name", "descriptor_set", "model_labelled", "name_column")
_COLUMN_FIELDS = ("name", "kind", "role", "definition", "family", "smarts")


def to_bytes(dataset: Dataset) -> bytes:
    """Equal datasets give equal bytes."""
    manifest = {
        "version": FORMAT_VERSION,
        **{field: getattr(dataset, field) for field in _DATASET_FIELDS},
        "report": [asdict(finding) for finding in dataset.report],
        "labels": list(dataset.labels),
        "unrecorded": list(dataset.unrecorded),
        "guesses": [guess._asdict() for guess in dataset.guesses],
        "confirmed": dataset.confirmed,
        "columns": [
            {field: getattr(column, field) for field in (*_COLUMN_FIELDS, "categories")}
            for column in dataset.columns
        ],
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:

        def write(name: str, content: Any) -> None:
            with archive.open(name, "w", force_zip64=True) as member:
                if name.endswith(".json"):
                    member.write(json.dumps(content).encode())
                else:
                    np.save(member, content, allow_pickle=False)

        write("manifest.json", manifest)
        write("row_numbers.npy", dataset.row_numbers)
        write("labels.npy", np.array(list(dataset.labels.values()), dtype=np.bool_))
        write("unrecorded.npy", np.array(list(dataset.unrecorded.values()), dtype=np.bool_))
        for position, column in enumerate(dataset.columns):
            if column.kind in ("text", "structure"):
                write(f"columns/{position}.json", column.values.tolist())
            else:
                write(f"columns/{position}.npy", column.values)
    return buffer.getvalue()


def from_bytes(blob: bytes) -> Dataset:
    with zipfile.ZipFile(io.BytesIO(blob)) as archive:
        manifest = json.loads(archive.read("manifest.json"))
        if manifest["version"] > FORMAT_VERSION:
            raise InputError("This dataset was stored by a later release of Scenthound.")

        def read(name: str, as_text: bool = False) -> NDArray[Any]:
            if as_text:
                return np.array(json.loads(archive.read(f"{name}.json")), dtype=object)
            with archive.open(f"{name}.npy") as member:
                return np.asarray(np.lib.format.read_array(member, allow_pickle=False))

        columns = tuple(
            Column(
                **{field: stored[field] for field in _COLUMN_FIELDS},
                categories=tuple(stored["categories"]),
                values=read(f"columns/{position}", stored["kind"] in ("text", "structure")),
            )
            for position, stored in enumerate(manifest["columns"])
        )
        return Dataset(
            **{field: manifest[field] for field in _DATASET_FIELDS},
            columns=columns,
            labels=dict(zip(manifest["labels"], read("labels"), strict=True)),
            unrecorded=dict(zip(manifest["unrecorded"], read("unrecorded"), strict=True)),
            guesses=tuple(
                Guess(**{field: tuple(names) for field, names in guess.items()})
                for guess in manifest["guesses"]
            ),
            confirmed=tuple(manifest["confirmed"]),
            row_numbers=read("row_numbers"),
            report=tuple(Finding(**finding) for finding in manifest["report"]),
        )
