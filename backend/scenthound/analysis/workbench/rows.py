"""The rows behind a rule's counts, and why each does or does not meet the rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from scenthound.analysis.conditions import Condition, Interval
from scenthound.datasets.dataset import Dataset, Mask

FIRST_PAGE, LATER_PAGES = 12, 36

Outcome = Literal["hits", "false alarms", "misses", "near misses"]
Places = NDArray[np.intp]


@dataclass(frozen=True)
class Check:
    """One condition, tried on one row."""

    column: str
    condition: str
    value: str  # "" where missing
    met: bool


@dataclass(frozen=True)
class RowView:
    row: int  # as numbered in the file
    name: str
    smiles: str
    labels: list[str]
    words: dict[str, str]  # what the source says of the row in free text, by column
    checks: list[Check]


def outcomes(cover: Mask, positives: Mask) -> dict[Outcome, Places]:
    return {
        "hits": np.flatnonzero(cover & positives),
        "false alarms": np.flatnonzero(cover & ~positives),
        "misses": np.flatnonzero(~cover & positives),
    }


def near_misses(dataset: Dataset, conditions: Sequence[Condition], positives: Mask) -> Places:
    """The rows that fail exactly one condition: the positives first, then the nearest first."""
    failed = np.zeros(dataset.rows, dtype=np.int32)
    distance = np.zeros(dataset.rows)
    for condition in conditions:
        fails = ~condition.matches(dataset)
        failed += fails
        distance[fails] = _distance(dataset, condition)[fails]
    places = np.flatnonzero(failed == 1)
    return places[np.lexsort((distance[places], ~positives[places]))]


def _distance(dataset: Dataset, condition: Condition) -> NDArray[np.float64]:
    """How far outside the bounds each value is, in standard deviations; NaN sorts last."""
    column = dataset.column(condition.column)
    if not isinstance(condition, Interval) or not column.present.any():
        return np.where(column.present, 1.0, np.nan)
    with np.errstate(all="ignore"):
        outside = column.values - np.clip(column.values, condition.min, condition.max)
        return np.asarray(np.abs(outside) / (np.nanstd(column.values) or 1))


def checks_of(dataset: Dataset, conditions: Sequence[Condition]) -> list[list[Check]]:
    """For each row, every condition with the row's value."""
    found: list[list[Check]] = [[] for _ in range(dataset.rows)]
    for condition in conditions:
        values, text = dataset.column(condition.column).texts(), condition.text
        for checks, value, met in zip(found, values, condition.matches(dataset), strict=True):
            checks.append(Check(condition.column, text, value, bool(met)))
    return found


def view_rows(
    dataset: Dataset, places: Places, conditions: Sequence[Condition] = ()
) -> list[RowView]:
    shown = dataset.take(places)
    prose = shown.prose
    return [
        RowView(
            row=int(shown.row_numbers[at]),
            name=shown.row_names[at],
            smiles=shown.structures.values[at] if shown.structures else "",
            labels=shown.labels_of(at),
            words={column.name: column.values[at] for column in prose if column.values[at]},
            checks=checks,
        )
        for at, checks in enumerate(checks_of(shown, conditions))
    ]


def page_of(
    dataset: Dataset, places: Places, conditions: Sequence[Condition] = (), offset: int = 0
) -> dict[str, Any]:
    size = LATER_PAGES if offset else FIRST_PAGE
    return {"count": len(places), "rows": view_rows(dataset, places[offset:][:size], conditions)}
