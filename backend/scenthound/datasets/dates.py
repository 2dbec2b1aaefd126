"""Columns of dates. When a row was recorded says nothing about what it is."""

import numpy as np
from numpy.typing import NDArray

from scenthound.datasets import names
from scenthound.datasets.dataset import Column
from scenthound.datasets.numbers import NO_VALUE
from scenthound.datasets.table import Cells, matching

_MONTH = r"[A-Za-zäéû]{3,9}\.?"
_WRITTEN = (
    r"^((19|20)\d\d[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](19|20)\d\d|\d\d?/\d\d?/\d\d"
    rf"|\d\d?\.?[ -]{_MONTH}[ -](19|20)\d\d|\d\d?-{_MONTH}-\d\d|{_MONTH} \d\d?, (19|20)\d\d)"
    r"([T ]\d\d?:\d\d.*)?$"
)
# A spreadsheet counts days from 1900. These are the years 2000 to 2039.
_FIRST_DAY, _LAST_DAY = 36_526, 51_135
_LONGEST_STUDY_IN_DAYS = 1_500


def holds_dates(column: Column, cells: Cells) -> bool:
    if column.kind == "numeric":
        return _counts_days(column.name, column.values)
    sample = cells.distinct[:200]
    if not (dates := matching(sample, _WRITTEN).sum()):
        return False
    return bool(dates > 0.7 * (~matching(sample, NO_VALUE)).sum())


def _counts_days(header: str, values: NDArray[np.float64]) -> bool:
    """As 46094 or 20260313 does. Under another header, only whole days within a few years."""
    first, last = np.fmin.reduce(values), np.fmax.reduce(values)
    if names.is_date(header):
        return bool(first > 10_000)  # “Date” is also an odor, with ratings.
    in_one_study = _FIRST_DAY <= first < last <= min(_LAST_DAY, first + _LONGEST_STUDY_IN_DAYS)
    return bool(in_one_study and not (values % 1 > 0).any())
