"""Columns of dates. When a row was recorded says nothing about what it is."""

import numpy as np
from numpy.typing import NDArray

from scenthound.datasets import names
from scenthound.datasets.dataset import Column
from scenthound.datasets.numbers import NO_VALUE
from scenthound.datasets.table import Cells, matching

_MONTH = (  # in English, French, German or Spanish
    r"(?i:jan|ene|f[eé][bv]|m[aä]r|a[bpv]r|ma[iy]|ju[iln]|aug|ao[uû]|ago|sep|o[ck]t|nov|d[eéi][cz])"
    r"\pL{0,7}\.?"
)
_DAY = r"(0?[1-9]|[12]\d|3[01])"  # or month, in either order
_WRITTEN = (
    rf"^((19|20)\d\d[-/.]{_DAY}[-/.]{_DAY}|{_DAY}[-/.]{_DAY}[-/.](19|20)\d\d|{_DAY}/{_DAY}/\d\d"
    rf"|\d\d?\.?[ -]{_MONTH}[ -](19|20)\d\d|\d\d?-{_MONTH}-\d\d|{_MONTH} \d\d?, (19|20)\d\d)"
    r"([T ]\d\d?:\d\d.*)?$"
)
# A spreadsheet counts days from 1900. These are the years 1927 to 2050.
_FIRST_DAY, _LAST_DAY = 10_000, 55_000
_FIRST_IN_DIGITS = 1900_01_01


def holds_dates(column: Column, cells: Cells) -> bool:
    if column.kind == "numeric":
        return names.is_date(column.name) and _counts_days(column.values)
    sample = cells.distinct[:200]
    if not (dates := matching(sample, _WRITTEN).sum()):
        return False
    return bool(dates > 0.7 * (~matching(sample, NO_VALUE)).sum())


def _counts_days(values: NDArray[np.float64]) -> bool:
    """As 46094 or 20260313 does. “Date” is also an odor, with ratings, and a crop."""
    first, last = np.fmin.reduce(values), np.fmax.reduce(values)
    return bool(_FIRST_DAY <= first <= last <= _LAST_DAY or first >= _FIRST_IN_DIGITS)
