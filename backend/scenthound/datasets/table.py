"""A table of cells as they were written, before any is given a meaning."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from scenthound.datasets.dataset import Kind, Mask, Role
from scenthound.datasets.spelling import PADDING, known_name


# These two go through buffers: to convert a Python object, Arrow imports pandas, which takes 0.3 s.
def as_arrow(texts: Sequence[str]) -> pa.Array:
    encoded = list(map(str.encode, texts))
    ends = np.cumsum([0, *map(len, encoded)], dtype=np.int64)
    buffers = [None, pa.py_buffer(ends), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.large_string(), len(texts), buffers).cast(pa.string())


def only(texts: pa.Array, chosen: Mask) -> pa.Array:
    bits = pa.py_buffer(np.packbits(chosen, bitorder="little"))
    return texts.filter(pa.Array.from_buffers(pa.bool_(), len(chosen), [None, bits]))


def free_parsed_text() -> None:
    """Arrow keeps freed memory for itself, where numpy and the rest of a server cannot use it."""
    pa.default_memory_pool().release_unused()


def matching(texts: pa.Array, pattern: str) -> Mask:
    found = pc.match_substring_regex(texts, pattern).cast(pa.uint8())
    return np.from_dlpack(found).astype(np.bool_)


@dataclass(frozen=True, eq=False)
class Cells:
    """One column. Each distinct text is held, and later interpreted, once."""

    distinct: pa.StringArray  # trimmed; "" for an empty cell
    codes: NDArray[Any]  # each row's position in `distinct`

    @classmethod
    def of(cls, texts: pa.Array | pa.ChunkedArray | Sequence[str]) -> Self:
        if isinstance(texts, pa.ChunkedArray):
            texts = texts.combine_chunks()
        elif not isinstance(texts, pa.Array):
            texts = as_arrow(texts)
        if texts.null_count:
            texts = texts.fill_null("")
        encoded = pc.utf8_trim(texts, PADDING).dictionary_encode()
        narrowest = np.min_scalar_type(len(encoded.dictionary))
        return cls(encoded.dictionary, np.from_dlpack(encoded.indices).astype(narrowest))

    @cached_property
    def texts(self) -> list[str]:
        return list(self.distinct.to_pylist())

    def counts(self) -> NDArray[np.intp]:
        return np.bincount(self.codes, minlength=len(self.distinct))

    def values(self) -> NDArray[Any]:
        return np.asarray(np.array(self.texts, dtype=object)[self.codes])

    def cell(self, row: int) -> str:
        return str(self.distinct[int(self.codes[row])].as_py())

    def filled(self) -> Mask:
        return np.asarray((np.from_dlpack(pc.binary_length(self.distinct)) > 0)[self.codes])

    def equal_to(self, text: str) -> Mask:
        starts = np.from_dlpack(pc.starts_with(self.distinct, text).cast(pa.uint8())) > 0
        lengths = np.from_dlpack(pc.binary_length(self.distinct))
        return np.asarray((starts & (lengths == len(text.encode())))[self.codes])

    def take(self, rows: NDArray[np.intp]) -> "Cells":
        """Some of the rows; position -1 gives an empty cell."""
        if (rows < 0).any():
            return Cells.of(np.append(self.values(), "")[rows].tolist())
        codes = self.codes[rows]
        used = np.bincount(codes, minlength=len(self.distinct)) > 0
        if used.all():
            return Cells(self.distinct, codes)
        renumbered = (np.cumsum(used) - 1).astype(codes.dtype)
        return Cells(only(self.distinct, used), renumbered[codes])


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: dict[str, Cells]
    row_numbers: NDArray[np.int64]
    # What the format itself says of a column.
    kinds: dict[str, Kind] = field(default_factory=dict)
    roles: dict[str, Role] = field(default_factory=dict)
    # An atlas writes 0 for every word that its source did not use, so all zeros says nothing.
    zeros_are_silence: bool = False

    @property
    def rows(self) -> int:
        return len(self.row_numbers)

    def named(self, name: str) -> str:
        """The column that a user means by this name."""
        return known_name(f"column of {self.name}", name, self.columns)

    def take(self, rows: NDArray[np.intp]) -> Self:
        columns = {name: cells.take(rows) for name, cells in self.columns.items()}
        return replace(self, columns=columns, row_numbers=self.row_numbers[rows])

    def with_role(self, role: Role, names: Iterable[str]) -> Self:
        return replace(self, roles=self.roles | dict.fromkeys(names, role))
