"""From a grid of cells to a table: a name for every column, and only the rows of data."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from scenthound.datasets import limits
from scenthound.datasets.readers.footers import footer_rows
from scenthound.datasets.readers.header import SAMPLE_ROWS, find_header
from scenthound.datasets.report import Report, listing
from scenthound.datasets.spelling import tidy, unused_name
from scenthound.datasets.table import Cells, Table
from scenthound.errors import InputError


def table_from_rows(
    name: str, rows: Sequence[Sequence[str]], header_row: int | None, report: Report
) -> Table:
    header, start = find_header(name, rows[:SAMPLE_ROWS], header_row, report)
    body, width = rows[start:], max(map(len, rows))
    columns = [Cells.of([row[i] if i < len(row) else "" for row in body]) for i in range(width)]
    return build_table(name, header, columns, start + 1, report)


def build_table(
    name: str, header: list[str], columns: list[Cells], first_row: int, report: Report
) -> Table:
    """Names every column once, and drops the rows that are not data."""
    if not columns or not len(columns[0].codes):
        raise InputError(f"{name} has no rows of data.")
    limits.check_shape(name, len(columns[0].codes), len(columns))
    header = [tidy(each) for each in header] + [""] * (len(columns) - len(header))
    named: dict[str, Cells] = {}
    for number, (title, cells) in enumerate(zip(header, columns, strict=True), 1):
        if title or cells.filled().any():
            wanted = title or f"column {number}"
            named[unused_name(wanted, [*header, *named]) if wanted in named else wanted] = cells
    if repeated := [title for title, count in Counter(header).items() if title and count > 1]:
        report.note(f"Repeated column names were numbered to keep them apart: {listing(repeated)}")
    numbers = np.arange(first_row, first_row + len(columns[0].codes), dtype=np.int64)
    return _without_other_rows(Table(name, named, numbers), report)


def _without_other_rows(table: Table, report: Report) -> Table:
    filled = np.zeros(table.rows, dtype=np.int32)
    for cells in table.columns.values():
        filled += cells.filled()
    used = np.flatnonzero(filled)
    if not len(used):
        raise InputError(f"{table.name} has no rows of data.")
    keep = filled > 0
    where = f"of {table.name}"
    report.add(
        "note", f"Skipped empty rows {where}", table.row_numbers[: used[-1]][~keep[: used[-1]]]
    )

    (title, first), *others = table.columns.items()
    repeats = first.equal_to(title)
    for title, cells in others[:5]:
        repeats &= cells.equal_to(title)
    report.add("dropped", f"Dropped repeats of the header {where}", table.row_numbers[repeats])
    keep &= ~repeats

    footer = footer_rows(table, filled)
    report.add("dropped", f"Dropped totals and footnotes {where}", table.row_numbers[footer])
    keep[footer] = False
    if not keep.any():
        raise InputError(f"{table.name} has no rows of data.")
    return table if keep.all() else table.take(np.flatnonzero(keep))
