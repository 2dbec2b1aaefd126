"""From a grid of cells to a table: which row is the header, and which rows are not data."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median_high

import numpy as np

from scenthound.datasets import limits, names
from scenthound.datasets.readers.footers import footer_rows
from scenthound.datasets.report import Report, listing
from scenthound.datasets.spelling import tidy, unused_name
from scenthound.datasets.table import Cells, Table
from scenthound.errors import InputError

SAMPLE_ROWS = 200
_NUMBER = re.compile(r"[-+−]?[\d.,]*\d([eE][-+]?\d+)?")


def find_header(
    name: str, sample: Sequence[Sequence[str]], chosen: int | None, report: Report
) -> tuple[list[str], int]:
    """The header's cells, and how many rows come before the data."""
    rows = [[tidy(cell) for cell in row] for row in sample]
    if not any(map(any, rows)):
        raise InputError(f"{name} is empty.")
    if chosen == 0:
        return [], 0
    if chosen and chosen > len(rows):
        raise InputError(f"{name} has no row {chosen} to take the column names from.")
    position = chosen - 1 if chosen else _first_full_row(rows)
    header = rows[position]
    above = [number for number, row in enumerate(rows[:position], 1) if any(row)]
    report.add("note", f"Skipped above the header of {name}", above)
    if not chosen and _is_data(header, rows[position + 1 :]):
        if not any(map(names.looks_like_smiles, header)):
            raise InputError(
                f"Row {position + 1} of {name} holds numbers where the column names should be. "
                "Add a header, or say which row it is (--header-row; 0 for none)."
            )
        report.note(f"{name} has no header, so its columns are numbered")
        return [], position
    return header, position + 1


def _first_full_row(rows: list[list[str]]) -> int:
    filled = [0 if _is_comment(row) else sum(map(bool, row)) for row in rows]
    if not any(filled):
        return next(position for position, row in enumerate(rows) if any(row))
    usual = median_high([count for count in filled if count][-50:])
    if usual == 1 and max(filled) > 1:
        usual = 2  # A short table under a long title, or one whose cells are mostly empty.
    for position, (row, count) in enumerate(zip(rows, filled, strict=True)):
        # Exported row names have no header of their own.
        if count >= usual or (count and count + 1 == usual and not row[0]):
            return position
        if count > max(1, usual // 2) and _heads_numbers(row, rows[position + 1 :]):
            return position
    raise AssertionError("some row is at least as full as the median")


def _is_comment(row: list[str]) -> bool:
    return bool(row) and row[0].startswith("# ") and not re.match(r"# (of )?\w+$", row[0])


def _heads_numbers(row: list[str], below: list[list[str]]) -> bool:
    following = next((each for each in below if any(each)), [])
    return not any(map(_NUMBER.fullmatch, row)) and any(map(_NUMBER.fullmatch, following))


def _is_data(header: list[str], below: list[list[str]]) -> bool:
    cells = [cell for cell in header if cell]
    if all(map(_NUMBER.fullmatch, cells)):
        return cells != [str(position) for position in range(len(cells))]
    if any(map(names.is_structure, cells)):
        return False
    # C, N and CO head columns more often than they are molecules.
    sure = len(cells) == 1 or any(map(_NUMBER.fullmatch, cells))
    for position, cell in enumerate(header):
        column = [row[position] for row in below if position < len(row) and row[position]]
        if (
            names.looks_like_smiles(cell)
            and (sure or len(cell) > 2)
            and (column or len(cells) == 1)
        ):
            smiles = sum(map(names.looks_like_smiles, column))
            if smiles >= 0.7 * len(column):
                return True
    return False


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
