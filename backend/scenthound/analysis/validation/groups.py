"""Which rows must stay together, because one would give the other away."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenthound.datasets.dataset import Dataset
from scenthound.errors import InputError

Groups = NDArray[np.intp]  # for each row, from 0 up in the order of first appearance
Grouping = Literal["molecule", "scaffold"]
_COINCIDENCES = 0.01  # equal rows that chance may give each row, for equal rows to count as copies


class Grouped(NamedTuple):
    copies: Groups  # these trade labels together in a shuffle
    together: Groups  # these stay in one fold

    @classmethod
    def of(cls, dataset: Dataset, by: Grouping) -> "Grouped":
        copies = groups_of(dataset)
        return cls(copies, copies if by == "molecule" else groups_of(dataset, by))


def identities(dataset: Dataset) -> list[str]:
    """Equal for the same molecule, stereochemistry aside; "" without a usable structure."""
    if dataset.structures is None:
        return [""] * dataset.rows
    from scenthound.datasets.chemistry.structures import parse_structures

    return [each.identity for each in parse_structures(dataset.structures.values)]


def check_grouping(dataset: Dataset, by: Grouping) -> None:
    if by == "scaffold" and dataset.structures is None:
        raise InputError("Holding out by scaffold needs a column of SMILES.")


def groups_of(dataset: Dataset, by: Grouping = "molecule") -> Groups:
    """Molecules without a ring have no scaffold, so each stays with its own copies only."""
    check_grouping(dataset, by)
    keys: Sequence[Hashable] = identities(dataset)
    if by == "scaffold":
        from scenthound.datasets.chemistry.structures import scaffold_key

        keys = [scaffold_key(str(key)) or key for key in keys]
    if not all(keys):
        rows = equal_rows((column.values for column in dataset.descriptors), dataset.rows)
        keys = [key or row for key, row in zip(keys, rows, strict=True)]
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.intp)


def equal_rows(columns: Iterable[NDArray[Any]], rows: int) -> list[int]:
    """Without structures, rows with equal descriptors are copies, unless that may be chance.

    In a table of a few coarse columns many different things have equal rows.
    """
    numbers, chance_of_equal = np.zeros(rows, dtype=np.int64), 1.0
    for values in columns:
        _, ranks, counts = np.unique(values, return_inverse=True, return_counts=True)
        chance_of_equal *= float(((counts / rows) ** 2).sum())
        numbers = np.unique(numbers * len(counts) + ranks, return_inverse=True)[1]
        if numbers.max() == rows - 1:
            break
    telling = chance_of_equal * rows < _COINCIDENCES
    return list(numbers.tolist() if telling else range(rows))
