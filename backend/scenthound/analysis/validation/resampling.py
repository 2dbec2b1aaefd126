"""Folds and shuffles that keep each group of rows whole."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from scenthound.analysis.task import Task
from scenthound.analysis.validation.groups import FOLDS, Groups
from scenthound.datasets.dataset import Dataset, Mask

SHUFFLES = 19  # the fewest for which a 95th percentile exists: it is the highest of them
_FOLDING, _SHUFFLING = range(2)  # separate random streams


def strata_of(task: Task) -> NDArray[np.intp]:
    """What folds share out evenly: the target, or else each row's rarest label."""
    if task.target is not None:
        return (~task.positives([task.target])).astype(np.intp)
    labels = sorted(task.dataset.labels.values(), key=np.count_nonzero)
    return np.asarray(np.argmax([*labels, np.ones(task.dataset.rows, dtype=np.bool_)], axis=0))


def held_out_rows(
    groups: Groups, strata: NDArray[np.intp], seed: int, folds: int = FOLDS
) -> list[Mask]:
    """For each fold. A group goes where its lowest stratum is scarcest, the largest group first."""
    _, groups, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    lowest = np.full(len(sizes), strata.max())
    np.minimum.at(lowest, groups, strata)
    weights = np.bincount(groups, strata == lowest[groups])
    luck = np.random.default_rng([seed, _FOLDING]).random(len(sizes))
    order = np.lexsort((luck, -weights, lowest))
    fold_of = np.zeros(len(sizes), dtype=np.intp)
    rows = [0] * folds
    for stratum in np.split(order, np.flatnonzero(np.diff(lowest[order])) + 1):
        loads = [[0, rows[fold], fold] for fold in range(folds)]
        chosen = []
        for weight, size in zip(weights[stratum].tolist(), sizes[stratum].tolist(), strict=True):
            load = min(loads)
            load[0], load[1] = load[0] + weight, load[1] + size
            chosen.append(load[2])
        fold_of[stratum], rows = chosen, [load[1] for load in loads]
    return [fold_of[groups] == fold for fold in range(folds)]


def shuffled_order(copies: Groups, seed: int, number: int) -> NDArray[np.intp]:
    """The row whose labels each row gets. Copies tend to share labels, so they trade as a group."""
    random = np.random.default_rng([seed, _SHUFFLING, number])
    sizes = np.bincount(copies)
    # A group of a rare size trades within a factor of two: rows are then left out or repeated.
    kinds = np.where(np.bincount(sizes)[sizes] < FOLDS, -np.log2(sizes).astype(np.intp), sizes)
    partners = np.empty(len(sizes), dtype=np.intp)
    partners[np.argsort(kinds, kind="stable")] = np.lexsort((random.permutation(len(sizes)), kinds))
    starts, rows = np.cumsum(sizes) - sizes, np.argsort(copies, kind="stable")
    # The rows of a group are mixed too, or each dose of a molecule would keep its effect.
    mixed = np.argsort(copies + random.random(len(copies)))
    group = copies[rows]
    place = (np.arange(len(rows)) - starts[group]) % sizes[partners[group]]
    order = np.empty(len(copies), dtype=np.intp)
    order[rows] = mixed[starts[partners[group]] + place]
    return order


def with_shuffled_target(task: Task, order: NDArray[np.intp]) -> Dataset:
    """All labels of a row move together, so their overlaps stay."""
    dataset = task.dataset
    if not task.is_numeric:
        return replace(dataset, labels={name: has[order] for name, has in dataset.labels.items()})
    columns = (
        replace(column, values=column.values[order]) if column.name == task.target else column
        for column in dataset.columns
    )
    return replace(dataset, columns=tuple(columns))
