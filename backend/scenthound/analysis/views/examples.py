"""The rows behind a rule's counts, by name."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scenthound.analysis.workbench.rows import outcomes
from scenthound.datasets.dataset import Column, Dataset, Mask

MAX_LISTED = 240


@dataclass(frozen=True)
class Example:
    row: int  # as numbered in the file
    name: str
    labels: list[str]
    value: float | None  # of a numeric target


@dataclass(frozen=True)
class Group:
    name: str
    count: int
    rows: list[Example]  # the first MAX_LISTED


def label_examples(dataset: Dataset, cover: Mask, positives: Mask) -> list[Group]:
    return [_group(dataset, name, rows) for name, rows in outcomes(cover, positives).items()]


def numeric_examples(dataset: Dataset, cover: Mask, target: Column, high: bool) -> list[Group]:
    """The covered rows and the others, each with the most extreme in the rule's direction first."""
    order = np.argsort(-target.values if high else target.values, kind="stable")
    order = order[target.present[order]]
    return [
        _group(dataset, "covered", order[cover[order]], target),
        _group(dataset, "not covered", order[~cover[order]], target),
    ]


def _group(
    dataset: Dataset, name: str, rows: NDArray[np.intp], target: Column | None = None
) -> Group:
    examples = [
        Example(
            row=int(dataset.row_numbers[row]),
            name=dataset.row_names[row],
            labels=dataset.labels_of(row),
            value=float(target.values[row]) if target else None,
        )
        for row in rows[:MAX_LISTED]
    ]
    return Group(name, len(rows), examples)
