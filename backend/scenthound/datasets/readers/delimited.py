"""CSV, TSV and their relatives, parsed by Arrow."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from scenthound.datasets import limits
from scenthound.datasets.files import File
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.readers.grid import build_table
from scenthound.datasets.readers.header import SAMPLE_ROWS, find_header
from scenthound.datasets.report import Report
from scenthound.datasets.table import Cells, Table, as_arrow
from scenthound.errors import InputError

_SAMPLE_CHARACTERS = 2_000_000
_BLOCK_BYTES = 8_000_000


def read_delimited(file: File, options: ImportOptions, report: Report) -> Table:
    text = file.text(options.encoding)
    separator = _separator(file.name, text[:_SAMPLE_CHARACTERS])
    if separator == " ":
        text = re.sub(r"(?m)^ +| +(?=\r?$)", "", text)
    if separator == " " or f'{separator} "' in text[:_SAMPLE_CHARACTERS]:
        # Arrow honours a quote only as a cell's first character.
        text = re.sub(rf'("[^"]*")|(?<=[{separator}]) +', r"\1", text)
    stream = io.StringIO(text[:_SAMPLE_CHARACTERS], newline="")
    sample = _sample(file.name, stream, separator, SAMPLE_ROWS)
    header, start = find_header(file.name, sample, options.header_row, report)
    widths = Counter(len(row) for row in sample[start:] if row)
    width = widths.most_common(1)[0][0] if widths else len(header)
    limits.check_shape(file.name, text.count("\n") - start, max(width, len(header)))
    if header and width > len(header):
        header = _widened(file.name, header, sample[start:], start)

    stream.seek(0)
    _sample(file.name, stream, separator, start)
    body = text[stream.tell() :].encode()
    del text
    if not body.strip():
        raise InputError(f"{file.name} has a header but no rows of data.")
    width = max(width, len(header))
    parsed, uneven = _parse(file.name, body, separator, width, report)
    ends_in_quote = body[-100:].rstrip().endswith(b'"')
    del body
    last = parsed[-1][-1].as_py() if len(parsed[-1]) else ""
    if last.endswith(("\n", "\r")) and not ends_in_quote:
        raise _open_quote(file.name, start + len(parsed[-1]) + len(uneven))
    mended = [_mend(file.name, row, separator, width, start) for row in uneven]
    columns = _columns(parsed, mended, [row.number - 1 for row in uneven], report)
    return build_table(file.name, header, columns, start + 1, report)


def _sample(
    name: str, stream: io.StringIO, separator: str, rows: int, trim: bool = False
) -> list[list[str]]:
    try:
        return list(islice(csv.reader(stream, delimiter=separator, skipinitialspace=trim), rows))
    except csv.Error:
        raise InputError(
            f"{name} has a cell of over {csv.field_size_limit():,} characters. "
            "Is a quotation mark left open?"
        ) from None


def _separator(name: str, head: str) -> str:
    """The one that cuts most rows into the same number of cells, and those the most."""
    if declared := re.match(r'"?sep=([,;|\t])', head):
        return declared[1]

    def regularity(separator: str) -> tuple[float, bool, int]:
        try:
            rows = _sample(name, io.StringIO(head, newline=""), separator, SAMPLE_ROWS, trim=True)
        except InputError:
            return 0, False, 0
        widths = [len(row) for row in rows if any(row)]
        width, count = max(
            Counter(each for each in widths if each > 1).items(),
            key=lambda item: item[::-1],
            default=(1, 0),
        )
        # Commas and semicolons also occur within cells, but then not in the header.
        first = rows[[len(row) for row in rows].index(width)] if count else []
        heads = not any(re.search(r"[\t;]|^\d+$", cell) for cell in first)
        if separator in ",;| " and widths and widths[0] == 1 and count < 0.6 * len(widths):
            return 0, False, 0
        return round(count / max(len(widths), 1), 2) + 0.5 * heads * bool(count), heads, width

    scores = {separator: regularity(separator) for separator in "\t;,|"}
    best = max(scores, key=scores.__getitem__)
    if scores[best][0]:
        return best
    return " " if regularity(" ")[0] >= 1.4 else "\t"


def _widened(name: str, header: list[str], rows: list[list[str]], start: int) -> list[str]:
    """The header for rows that are longer than it."""
    rows = [[cell.strip() for cell in row] for row in rows]
    rows_over = [number for number, row in enumerate(rows, start + 1) if any(row[len(header) :])]
    if not rows_over:
        return header
    firsts = [row[0] for row in rows if row]
    one_more = all(len(row) == len(header) + 1 for row in rows if row)
    counted = firsts == [str(number + 1) for number in range(len(firsts))]
    named = len(set(firsts)) == len(firsts) and not any(each.isdigit() for each in firsts)
    if one_more and (counted or named) and not re.fullmatch("(?i)name|smiles|id", header[0]):
        return ["", *header]  # R writes row names with no header above them.
    raise _too_many_cells(name, rows_over[0], len(rows[rows_over[0] - start - 1]), len(header))


def _parse(
    name: str, body: bytes, separator: str, width: int, report: Report
) -> tuple[list[pa.ChunkedArray], list[Any]]:
    """The columns of the rows that have `width` cells, and the rows that do not."""
    uneven: list[Any] = []

    def set_aside(row: Any) -> str:
        uneven.append(row)
        return "skip"

    titles = [str(position) for position in range(width)]
    batches: list[pa.RecordBatch] = []
    try:
        reader = arrow_csv.open_csv(
            pa.BufferReader(body),
            arrow_csv.ReadOptions(column_names=titles, use_threads=False, block_size=_BLOCK_BYTES),
            arrow_csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(titles, pa.string())),
        )
        for batch in reader:
            report.progress(f"Reading {name}", len(batches) * _BLOCK_BYTES / len(body))
            batches.append(batch)
    except pa.ArrowInvalid:
        raise _open_quote(name, None) from None
    return list(pa.Table.from_batches(batches, reader.schema).columns), uneven


def _mend(name: str, row: Any, separator: str, width: int, start: int) -> list[str]:
    """A row with its trailing empty cells left off, or with too many of them."""
    try:
        cells = next(csv.reader([row.text], delimiter=separator, strict="\n" in row.text), [])
    except csv.Error:
        raise _open_quote(name, start + row.number) from None
    if any(cell.strip() for cell in cells[width:]):
        raise _too_many_cells(name, start + row.number, len(cells), width)
    return (cells + [""] * width)[:width]


def _columns(
    parsed: list[pa.ChunkedArray], mended: list[list[str]], places: list[int], report: Report
) -> list[Cells]:
    width, even = len(parsed), len(parsed[0])
    appended = np.arange(even, even + len(places))
    order = np.insert(np.arange(even), np.array(places, int) - np.arange(len(places)), appended)
    columns = []
    for position in range(width):
        report.progress("Collecting columns", position / width)
        texts = parsed.pop(0)  # Popped, so that its memory is freed as we go.
        if mended:
            extra = as_arrow([row[position] for row in mended])
            texts = pa.chunked_array([*texts.chunks, extra]).take(order)
        columns.append(Cells.of(texts))
    return columns


def _open_quote(name: str, row: int | None) -> InputError:
    where = f"row {row} of {name}" if row else name
    return InputError(f"A quotation mark in {where} is opened and never closed.")


def _too_many_cells(name: str, row: int, cells: int, width: int) -> InputError:
    return InputError(
        f"Row {row} of {name} has {cells} cells, but there are {width} columns. "
        "A cell that holds the separator needs quotation marks around it."
    )
