"""A first look at a dataset: which labels go together, and its rows."""

from dataclasses import dataclass

import numpy as np

from scenthound.datasets.dataset import Dataset, Mask
from scenthound.errors import unknown_name

MOST_LABELS = 25
PAGE_ROWS = 48


@dataclass(frozen=True)
class Cooccurrence:
    labels: list[str]
    counts: list[list[int]]  # rows with both labels


@dataclass(frozen=True)
class Row:
    number: int
    name: str
    labels: list[str]
    text: str  # the source's own words


@dataclass(frozen=True)
class Rows:
    total: int
    rows: list[Row]


def positives_of(dataset: Dataset, label: str) -> Mask:
    if label not in dataset.labels:
        raise unknown_name("label", label, dataset.labels)
    return dataset.labels[label]


def cooccurrence(dataset: Dataset) -> Cooccurrence:
    """Among the commonest labels."""
    names = sorted(dataset.labels, key=lambda name: -dataset.labels[name].sum())[:MOST_LABELS]
    masks = [dataset.labels[name] for name in names]
    return Cooccurrence(names, [[int(np.count_nonzero(a & b)) for b in masks] for a in masks])


def find_rows(dataset: Dataset, labels: list[str], name: str, offset: int) -> Rows:
    """A page of the rows that have all these labels, and this text in their name."""
    wanted, text = np.ones(dataset.rows, dtype=np.bool_), name.casefold()
    for label in labels:
        wanted &= positives_of(dataset, label)
    if text:
        wanted &= np.array([text in each.casefold() for each in dataset.row_names])
    prose = dataset.prose
    page = [
        Row(
            int(dataset.row_numbers[row]),
            dataset.row_names[row],
            dataset.labels_of(row),
            " · ".join(filter(None, (column.values[row] for column in prose))),
        )
        for row in np.flatnonzero(wanted)[offset : offset + PAGE_ROWS]
    ]
    return Rows(int(wanted.sum()), page)
