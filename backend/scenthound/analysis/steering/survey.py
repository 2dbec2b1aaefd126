"""What the preference model knows of a table: which columns are akin, and what rows are like."""

import re
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import numpy as np

from scenthound.analysis.conditions import quote
from scenthound.analysis.space import Space
from scenthound_miners.arrays import Flags, Floats, Ints
from scenthound_miners.guidance import RowValues

_CORRELATED = (0.5, 0.8)  # rank correlations from which columns count as one family
_VALUES_A_CATEGORY = 4  # the most frequent ones
_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W_]+|%")


class Family(NamedTuple):
    name: str
    members: Flags  # (columns,)


class Profile(NamedTuple):
    """One thing that can be said of every row."""

    column: int
    high: str
    low: str


class Survey:
    """All of it is worked out when first needed, so an unguided search pays nothing."""

    def __init__(self, space: Space) -> None:
        self.space, self.columns = space, space.coding.columns
        self._families: dict[int, list[Family]] = {}
        self._correlations: dict[int, Floats] = {}

    @cached_property
    def _profiled(self) -> tuple[list[Profile], RowValues]:
        index, rows = self.space.coding.index, self.space.task.dataset.rows
        profiles, values = [], []
        for place, column in enumerate(self.columns):
            name = quote(column.name)
            if column.kind == "numeric":
                starts = index.starts[place, : index.distinct[place] + 1].astype(np.float32)
                percentiles = np.append((starts[:-1] + starts[1:]) / (2 * max(starts[-1], 1)), 0.5)
                profiles.append(Profile(place, f"high {name}", f"low {name}"))
                values.append(percentiles.astype(np.float32)[index.ranks[place]])
                continue
            counts = np.bincount(column.values[column.present], minlength=len(column.categories))
            for code in np.argsort(-counts, kind="stable")[:_VALUES_A_CATEGORY]:
                value = quote(column.categories[code])
                profiles.append(Profile(place, f"{name} = {value}", f"{name} ≠ {value}"))
                values.append((column.values == code).astype(np.float32))
        return profiles, np.array(values, dtype=np.float32).reshape(-1, rows).T.copy()

    @property
    def profiles(self) -> list[Profile]:
        return self._profiled[0]

    @property
    def profile_values(self) -> RowValues:
        """(rows, profiles) from 0 to 1: a number's percentile, or whether a category is met."""
        return self._profiled[1]

    @cached_property
    def _standardised(self) -> RowValues:
        sample = self.profile_values[:: 1 + len(self.profile_values) // 2_000]
        centred = sample - sample.mean(axis=0)
        return np.asarray(centred / np.maximum(np.linalg.norm(centred, axis=0), 1e-6))

    @cached_property
    def _profile_columns(self) -> Ints:
        return np.array([profile.column for profile in self.profiles], dtype=np.int64)

    def correlations(self, column: int) -> Floats:
        """(columns,) how strongly each goes with this one, from 0 to 1."""
        if column not in self._correlations:
            own = self._standardised[:, self._profile_columns == column]
            by_profile = np.abs(np.einsum("ri,rj->ij", own, self._standardised))
            strengths = np.zeros(len(self.columns))
            np.maximum.at(strengths, self._profile_columns, by_profile.max(axis=0, initial=0))
            strengths[column] = 1
            self._correlations[column] = strengths.clip(0, 1)
        return self._correlations[column]

    @cached_property
    def _named_families(self) -> list[Family]:
        """The table's own families; for columns without one, those that their names suggest."""
        places: defaultdict[str, set[int]] = defaultdict(set)
        for place, column in enumerate(self.columns):
            if column.family:
                places[f"the family “{column.family}”"].add(place)
                continue
            for word in _WORDS.findall(column.name):
                places[f"columns named with “{word}”"].add(place)
            for length in (1, 2, 3):
                places[f"columns starting “{column.name[:length]}”"].add(place)
        shared = ((name, held) for name, held in places.items() if len(held) > 1)
        every = np.arange(len(self.columns))
        return [Family(name, np.isin(every, list(held))) for name, held in shared]

    def families_of(self, columns: list[int]) -> list[Family]:
        """The distinct families that hold one of these columns."""
        for column in set(columns) - self._families.keys():
            self._families[column] = self._find_families(column)
        families = [family for column in columns for family in self._families[column]]
        return list({family.members.tobytes(): family for family in reversed(families)}.values())

    def _find_families(self, column: int) -> list[Family]:
        families = [family for family in self._named_families if family.members[column]]
        name = f"{quote(self.columns[column].name)} and columns that go with it"
        families += [Family(name, self.correlations(column) >= bar) for bar in _CORRELATED]
        most = 0.6 * len(self.columns)
        return [family for family in families if 1 < family.members.sum() <= most]
