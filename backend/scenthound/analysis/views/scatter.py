"""The rows on two numeric columns, by what a rule makes of them."""

from dataclasses import dataclass

import numpy as np

from scenthound.analysis.goal import Goal
from scenthound.analysis.workbench.rows import Places, outcomes
from scenthound.datasets.dataset import Dataset, Mask
from scenthound.errors import InputError

# SVG points that a browser draws without a visible pause: once, and again at each edit.
BACKDROP_POINTS, OUTCOME_POINTS = 2_400, 400


@dataclass(frozen=True)
class Cloud:
    name: str
    count: int  # more than the points, where these are a sample
    rows: list[int]
    names: list[str]
    x: list[float]
    y: list[float]


def backdrop(goal: Goal, x: str, y: str) -> Cloud:
    """The rows without the label, which no edit of a rule changes."""
    return _cloud(goal.dataset, "others", np.flatnonzero(~goal.positives), x, y, BACKDROP_POINTS)


def outcome_clouds(goal: Goal, cover: Mask, x: str, y: str) -> list[Cloud]:
    """In the order of drawing, with the hits on top."""
    groups = reversed(outcomes(cover, goal.positives).items())
    return [_cloud(goal.dataset, name, rows, x, y, OUTCOME_POINTS) for name, rows in groups]


def _cloud(dataset: Dataset, name: str, rows: Places, x: str, y: str, most: int) -> Cloud:
    """The rows that have both values, or an even sample of them."""
    across, up = dataset.column(x), dataset.column(y)
    if across.kind != "numeric" or up.kind != "numeric":
        raise InputError("A scatter plot needs two numeric columns.")
    places = rows[(across.present & up.present)[rows]]
    size = min(len(places), most)
    sample = places[np.arange(size) * len(places) // max(size, 1)]
    names = [dataset.row_names[place] for place in sample]
    values = (column.values[sample].tolist() for column in (across, up))
    return Cloud(name, len(places), dataset.row_numbers[sample].tolist(), names, *values)
