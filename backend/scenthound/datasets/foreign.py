"""A stored dataset that comes from elsewhere, and so is checked before it is believed."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from scenthound.datasets import limits
from scenthound.datasets.dataset import Column, Dataset, Kind, Role
from scenthound.datasets.files import check_unpacked
from scenthound.datasets.report import Effect, Finding
from scenthound.datasets.storage import from_bytes
from scenthound.errors import InputError

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, MemoryError, RuntimeError)
_MISSHAPEN = (LookupError, TypeError, ValueError)


@contextmanager
def open_zip(content: bytes, refusal: str) -> Iterator[zipfile.ZipFile]:
    """Whatever shows the archive to be damaged or of another kind ends in `refusal`."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            check_unpacked("The file", archive)
            yield archive
    except InputError:
        raise
    except (*_DAMAGE, *_MISSHAPEN):
        raise InputError(f"{refusal}.") from None


def _all_text(*values: object) -> bool:
    return all(isinstance(value, str) for value in values)


def _is_vector(values: NDArray[Any], rows: int, dtype: type) -> bool:
    return bool(values.shape == (rows,) and values.dtype == dtype)


def _is_sound(column: Column, rows: int) -> bool:
    values = column.values
    words = (column.name, column.definition, column.family, column.smarts, *column.categories)
    known = column.kind in get_args(Kind) and column.role in get_args(Role)
    if not (known and _all_text(*words) and values.shape == (rows,)):
        return False
    if column.kind == "numeric":
        return bool(values.dtype == np.float64 and not np.isinf(values).any())
    if column.kind == "category":
        return bool(
            values.dtype == np.int32 and -1 <= values.min() <= values.max() < len(column.categories)
        )
    return column.role != "descriptor" and _all_text(*values)


def _is_finding(finding: Finding) -> bool:
    known = finding.effect in get_args(Effect) and isinstance(finding.count, int)
    return known and _all_text(finding.text, finding.rows)


def read_foreign(blob: bytes) -> Dataset:
    with open_zip(blob, "The dataset in this file is damaged"):
        dataset = from_bytes(blob)
        rows, names = dataset.rows, {column.name for column in dataset.columns}
        limits.check_shape("The dataset", rows, len(dataset.columns))
        masks = [*dataset.labels.values(), *dataset.unrecorded.values()]
        if not (
            _all_text(dataset.name, dataset.descriptor_set, *dataset.labels)
            and all(map(_is_finding, dataset.report))
            and isinstance(dataset.model_labelled, bool)
            and dataset.name_column in {"", *names}
            and len(names) == len(dataset.columns)
            and _is_vector(dataset.row_numbers, rows, np.int64)
            and all(_is_vector(mask, rows, np.bool_) for mask in masks)
            and all(_is_sound(column, rows) for column in dataset.columns)
        ):
            raise ValueError
    return dataset
