"""Tables that come with types: DataFrames and Parquet."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from scenthound.datasets import limits
from scenthound.datasets.dataset import Kind
from scenthound.datasets.files import File
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.readers.grid import build_table
from scenthound.datasets.report import Report
from scenthound.datasets.spelling import tidy
from scenthound.datasets.table import Cells, Table, as_arrow
from scenthound.errors import InputError

if TYPE_CHECKING:
    import pandas as pd


def read_frame(frame: "pd.DataFrame", report: Report) -> Table:
    name = "the DataFrame"
    limits.check_shape(name, *frame.shape)
    series = [frame.iloc[:, position] for position in range(frame.shape[1])]
    header = [str(title) for title in frame.columns]
    for level in reversed(range(frame.index.nlevels)):
        index = frame.index.get_level_values(level)
        if index.name or index.dtype.kind not in "iu":
            series.insert(0, index.to_series())
            header.insert(0, str(index.name or "index"))
    return _typed_table(name, header, [_from_pandas(each) for each in series], report)


def _from_pandas(series: "pd.Series") -> pa.Array:
    with suppress(pa.ArrowException, OverflowError):  # Sparse, or of mixed Python objects.
        array = pa.array(series, from_pandas=True)
        values = array.type.value_type if pa.types.is_dictionary(array.type) else array.type
        # Arrow would print the insides of periods, and of the intervals that pandas.cut gives.
        if not isinstance(values, pa.ExtensionType):
            return array
    return pa.array(series.astype(object).map(str, na_action="ignore"), from_pandas=True)


def read_parquet(file: File, options: ImportOptions, report: Report) -> Table:
    from pyarrow import parquet

    try:
        stored = parquet.ParquetFile(pa.BufferReader(file.content()))
        about = stored.metadata
        limits.check_shape(file.name, about.num_rows, about.num_columns)
        size = sum(about.row_group(group).total_byte_size for group in range(about.num_row_groups))
        limits.check(file.name, size, limits.MAX_UNPACKED_BYTES, "bytes when unpacked")
        table = stored.read()
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{file.name} is not a readable Parquet file: {error}") from None
    header = ["index" if each == "__index_level_0__" else each for each in table.column_names]
    return _typed_table(file.name, header, table.columns, report)


def _typed_table(name: str, header: list[str], arrays: list[pa.Array], report: Report) -> Table:
    table = build_table(name, header, [Cells.of(_as_text(each)) for each in arrays], 1, report)
    kinds: dict[str, Kind] = {
        tidy(title): "category"
        for title, array in zip(header, arrays, strict=True)
        if pa.types.is_dictionary(array.type)
    }
    return replace(table, kinds=kinds)


def _as_text(array: pa.Array) -> pa.Array:
    """Arrow prints the shortest text that reads back as the same number, so nothing is lost."""
    try:
        texts = array.cast(pa.string())
        if pa.types.is_floating(array.type):
            # A fourth decimal shows that the point in 1.234 does not group thousands.
            texts = pc.replace_substring_regex(texts, r"^(-?\d+\.\d{3})$", r"\10")
        return texts
    except pa.ArrowException:  # Lists of labels, mostly.
        cells = array.to_pylist()
        return as_arrow(
            [
                "" if cell is None else json.dumps(cell, default=str, ensure_ascii=False)
                for cell in cells
            ]
        )
