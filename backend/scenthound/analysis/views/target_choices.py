"""The values that the `target` setting may take on a dataset."""

from dataclasses import dataclass

import numpy as np

from scenthound.datasets.dataset import Dataset

# A column with more values than this names its rows more than it sorts them.
MAX_CATEGORIES = 50


@dataclass(frozen=True)
class Targets:
    labels: dict[str, int]  # each with its positives
    categories: dict[str, int]  # written column=value
    numbers: list[str]


def possible_targets(dataset: Dataset) -> Targets:
    """Descriptors computed from structures are left out: they explain, and are not explained."""
    columns = [c for c in dataset.columns if c.role in ("descriptor", "ignored") and not c.family]
    return Targets(
        labels={name: int(positives.sum()) for name, positives in dataset.labels.items()},
        categories={
            f"{column.name}={category}": int(np.count_nonzero(column.values == code))
            for column in columns
            if len(column.categories) <= MAX_CATEGORIES
            for code, category in enumerate(column.categories)
        },
        numbers=[column.name for column in columns if column.kind == "numeric"],
    )
