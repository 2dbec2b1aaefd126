"""Which rows must stay together, because one would give the other away."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenthound.datasets.dataset import Column, Dataset
from scenthound.datasets.spelling import known_name
from scenthound.datasets.subjects import holds_subjects
from scenthound.errors import InputError

FOLDS = 5
Groups = NDArray[np.intp]  # for each row, from 0 up in the order of first appearance
Grouping = str  # "molecule", "scaffold", or the name of a column
_COINCIDENCES = 0.01  # equal rows that chance may give each row, for equal rows to count as copies


class Grouped(NamedTuple):
    copies: Groups  # these trade labels together in a shuffle
    together: Groups  # these stay in one fold
    by: Grouping

    @classmethod
    def of(cls, dataset: Dataset, by: Grouping) -> "Grouped":
        column = _grouping_column(dataset, by)
        together = _groups(dataset, by, column)
        copies = _groups(dataset, "molecule", None) if by == "scaffold" else together
        return cls(copies, together, column.name if column else by)


def groups_of(dataset: Dataset, by: Grouping = "molecule") -> Groups:
    return _groups(dataset, by, _grouping_column(dataset, by))


def units(by: Grouping) -> str:
    """What the groups are called in a sentence."""
    return {"molecule": "rows", "scaffold": "scaffolds"}.get(by, f"values of “{by}”")


def identities(dataset: Dataset, across_imports: bool = False) -> list[str]:
    """Equal for the same molecule, stereochemistry aside; "" without a usable structure.

    An import writes canonical SMILES, so only those with stereochemistry are read again,
    unless they are to match those of another import, whose RDKit may have been another.
    """
    if dataset.structures is None:
        return [""] * dataset.rows
    from scenthound.datasets.chemistry.structures import has_stereo, parse_structures

    texts = dataset.structures.texts()
    again = [text for text in texts if across_imports or has_stereo(text)]
    known = {text: each.identity for text, each in zip(again, parse_structures(again), strict=True)}
    return [known.get(text, text) for text in texts]


def check_grouping(dataset: Dataset, by: Grouping) -> None:
    if by != "molecule":
        _grouping_column(dataset, by)


def _grouping_column(dataset: Dataset, by: Grouping) -> Column | None:
    if by == "scaffold" and dataset.structures is None:
        raise InputError("Holding out by scaffold needs a column of SMILES.")
    if by not in ("molecule", "scaffold"):
        return dataset.column(known_name("column", by, (each.name for each in dataset.columns)))
    return None if dataset.structures else _measured_again(dataset)


def _measured_again(dataset: Dataset) -> Column | None:
    """The column of subjects, or else of names, that ties rows together, if one does."""
    subjects = list(filter(holds_subjects, dataset.columns))
    # One that rules may use is less surely a subject.
    subjects.sort(key=lambda each: (each.role == "descriptor", len(_group_sizes(each))))
    named = [c for c in dataset.columns if c.name == dataset.name_column and c.role != "label"]
    for column in subjects + named:
        sizes = _group_sizes(column)
        # What most rows share, such as the name “unknown”, is not one individual.
        if len(sizes) >= FOLDS and 1 < sizes.max() <= dataset.rows / 2:
            distinct = len(set(_equal_descriptors(dataset)))
            # Where many rows are equal, the subjects had the same stimuli, and those repeat.
            return column if distinct > max(len(sizes), 0.9 * dataset.rows) else None
    return None


def _group_sizes(column: Column) -> NDArray[np.intp]:
    _, sizes = np.unique(column.values[column.present], return_counts=True)
    return np.pad(sizes, (0, int((~column.present).sum())), constant_values=1)


def _groups(dataset: Dataset, by: Grouping, column: Column | None) -> Groups:
    """A row without a scaffold, or without a value in the column, stays with its copies only."""
    keys: Sequence[Hashable] = identities(dataset)
    if by == "scaffold":
        from scenthound.datasets.chemistry.structures import scaffold_key

        keys = [scaffold_key(str(key)) or key for key in keys]
    if column:
        keys = [(text,) if text else key for text, key in zip(column.texts(), keys, strict=True)]
    if not all(keys):
        keys = [key or row for key, row in zip(keys, _equal_descriptors(dataset), strict=True)]
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.intp)


def _equal_descriptors(dataset: Dataset) -> list[int]:
    facts = (each for each in dataset.descriptors if not holds_subjects(each))
    return equal_rows((column.values for column in facts), dataset.rows)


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
