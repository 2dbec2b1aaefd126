"""How a column's values are spread, among the rows of interest and among the others."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from scenthound.datasets.dataset import Column, Dataset, Mask
from scenthound.errors import InputError

BINS = 24
MAX_CATEGORIES = 30
_TAIL = 0.002
_HUGE = 1e300


@dataclass(frozen=True)
class Series:
    name: str
    counts: list[int]


@dataclass(frozen=True)
class Histogram:
    column: str
    definition: str
    missing: int
    series: list[Series]
    edges: list[float] | None = None
    discrete: bool = False  # one bin for each whole number
    categories: list[str] | None = None
    clipped: int = 0  # far-out values, counted in the end bins


def histogram(
    dataset: Dataset, column: str, positives: Mask | None = None, name: str = ""
) -> Histogram:
    """Counts for the `positives`, called `name`, and for the others; without them, for all rows."""
    shown = dataset.column(column)
    if shown.kind not in ("numeric", "category"):
        raise InputError(f"“{column}” holds {shown.kind}, which has no histogram.")
    present = shown.present
    groups = (
        [("all", present)] if positives is None else [(name, positives), ("others", ~positives)]
    )
    values = shown.values
    if shown.kind == "numeric":
        edges, discrete = _edges(values[present])
        categories = None
        clipped = int(np.count_nonzero((values < edges[0]) | (values > edges[-1])))
        values = values.clip(edges[0], edges[-1])
    else:
        values, categories = _commonest_first(shown)
        edges, discrete = np.arange(-0.5, len(categories), dtype=np.float64), False
    series = [
        Series(group, np.histogram(values[rows & present], edges)[0].tolist())
        for group, rows in groups
    ]
    missing = int((~present).sum())
    if categories is not None:
        return Histogram(column, shown.definition, missing, series, categories=categories)
    return Histogram(
        column, shown.definition, missing, series, edges.tolist(), discrete, clipped=clipped
    )


def bulk(values: NDArray[np.float64]) -> tuple[float, float]:
    """The range of the values, less any few so far out that they would squash all the others."""
    least, most = float(values.min()), float(values.max())
    low = float(np.quantile(values, _TAIL, method="lower"))
    high = float(np.quantile(values, 1 - _TAIL, method="higher"))
    far = (high - low) / 2 or np.inf
    return low if low - least > far else least, high if most - high > far else most


def _edges(values: NDArray[np.float64]) -> tuple[NDArray[np.float64], bool]:
    low, high = (values.min(), values.max()) if len(values) else (0.0, 0.0)
    if high <= low + 1.5 * BINS and (values == values.round()).all():
        return low - 0.5 + np.arange(high - low + 2), True
    low, high = bulk(values)
    grain = min((b - a for a, b in pairwise(np.unique(values).tolist())), default=math.inf)
    if 0 < (grains := (high - low) / grain) < 10 * BINS and max(-low, high) < _HUGE:
        # Coarsely measured values get whole grains to a bin, or some bins would stand empty.
        width = math.ceil(grains / (1.5 * BINS))
        return low + grain * (width * np.arange(round(grains) // width + 2) - 0.5), False
    if low == high:
        low, high = low - 0.5, high + 0.5
    # Weighted, not low + share × range, which overflows on huge values of both signs.
    share = np.linspace(0, 1, BINS + 1)
    return np.sort(low * (1 - share) + high * share), False


def _commonest_first(column: Column) -> tuple[NDArray[np.intp], list[str]]:
    """Each row's place among the categories; the rarest of many share the last place."""
    counts = np.bincount(column.values[column.present], minlength=len(column.categories))
    order = np.argsort(-counts, kind="stable")
    names = [column.categories[code] for code in order]
    if len(names) > MAX_CATEGORIES:
        names[MAX_CATEGORIES - 1 :] = [f"({len(names) - MAX_CATEGORIES + 1} others)"]
    places = np.append(np.argsort(order).clip(max=MAX_CATEGORIES - 1), -1)
    return places[column.values], names
