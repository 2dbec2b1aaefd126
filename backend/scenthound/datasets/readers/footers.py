"""The rows under a table that are not data: totals, statistics and footnotes."""

import re

import numpy as np
from numpy.typing import NDArray

from scenthound.datasets.numbers import read_numbers
from scenthound.datasets.table import Table

_MOST_ROWS = 10
_SUMMARY = re.compile(r"(grand )?(totals?|sum|summe|mean|average|count|gesamt):?", re.IGNORECASE)
# These may also be names or codes, so they count only beside a summary.
_STATISTIC = re.compile(r"(sd|sem?|std|st\.? ?dev|median|min|max|n|%):?", re.IGNORECASE)
_REMARK = re.compile(r"(sources?|notes?|n\.?b\.?) ?:.+|[*†]+ ?\w+ .+", re.IGNORECASE)


def footer_rows(table: Table, filled: NDArray[np.int32]) -> list[int]:
    """`filled` counts each row's cells."""
    first, *others = table.columns.values()
    used = np.flatnonzero(filled)
    footer: list[int] = []
    doubtful: list[int] = []
    summarised = False
    for row in used[:0:-1][:_MOST_ROWS].tolist():
        text, once = first.cell(row), (first.codes == first.codes[row]).sum() < 2
        # A lone cell is a footnote after an empty row, or where it reads as one.
        lone = filled[row] == 1 and text and others and np.median(filled[used]) > 1
        footnote = lone and (not filled[max(row - 3, 0) : row].all() or _REMARK.fullmatch(text))
        if once and _SUMMARY.fullmatch(text):
            summarised = True
            footer.append(row)
        elif footnote or _holds_sums(table, row):
            footer.append(row)
        elif once and _STATISTIC.fullmatch(text):
            doubtful.append(row)
        else:
            break
    return footer + doubtful if summarised else footer


def _holds_sums(table: Table, row: int) -> bool:
    """Every filled cell is the sum of the numbers above it, and one is of several numbers."""
    several = False
    for cells in table.columns.values():
        if not cells.cell(row):
            continue
        if not cells.cell(row)[-1].isdigit():
            return False
        values = read_numbers(cells).read("point")[cells.codes[: row + 1]]
        above = np.nan_to_num(values[:-1], posinf=0, neginf=0)
        if not np.isclose(above.sum(), values[-1], rtol=1e-6, atol=0):
            return False
        several |= bool(np.count_nonzero(above) >= 3 and values[-1] > above.max())
    return several
