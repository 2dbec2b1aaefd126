"""Several rules taken together: a row is covered when any of them covers it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from scenthound.analysis.conditions import Rows
from scenthound.analysis.rules import Rule
from scenthound.datasets.dataset import Dataset, Mask


@dataclass(frozen=True)
class Counts:
    support: int
    hits: int
    positives: int

    @classmethod
    def of(cls, cover: Mask, positives: Mask) -> Self:
        return cls(*(int(np.count_nonzero(rows)) for rows in (cover, cover & positives, positives)))

    @property
    def precision(self) -> float:
        return self.hits / max(self.support, 1)

    @property
    def recall(self) -> float:
        return self.hits / max(self.positives, 1)

    @property
    def f1(self) -> float:
        return 2 * self.hits / max(self.support + self.positives, 1)

    def to_json(self) -> dict[str, float]:
        names = ("support", "hits", "positives", "precision", "recall", "f1")
        return {name: getattr(self, name) for name in names}


@dataclass(frozen=True)
class Region:
    """The rows that exactly these rules cover, and no other."""

    members: tuple[int, ...]
    hits: int
    false_alarms: int


def union_of(covers: Sequence[Mask], rows: int) -> Mask:
    union = np.zeros(rows, dtype=np.bool_)
    for cover in covers:
        union |= cover
    return union


def covered_by(rules: Iterable[Rule], dataset: Rows) -> Mask:
    rows = dataset.rows if isinstance(dataset, Dataset) else len(dataset)
    return union_of([rule.matches(dataset) for rule in rules], rows)


def regions(covers: Sequence[Mask], positives: Mask) -> list[Region]:
    """Every region of the rules' Venn diagram that holds a row, the largest first."""
    covered = union_of(covers, len(positives))
    if not covered.any():
        return []
    membership = np.column_stack([cover[covered] for cover in covers])
    # As one byte string a row, which sorts many times faster than rows of booleans.
    packed = np.packbits(membership, axis=1)
    keys = packed.view(f"V{packed.shape[1]}").ravel()
    _, firsts, places, sizes = np.unique(keys, True, True, True)
    hits = np.bincount(places[positives[covered]], minlength=len(sizes))
    found = [
        Region(tuple(np.flatnonzero(membership[first]).tolist()), hit, size - hit)
        for first, hit, size in zip(firsts, hits.tolist(), sizes.tolist(), strict=True)
    ]
    return sorted(found, key=lambda region: (-region.hits - region.false_alarms, region.members))
