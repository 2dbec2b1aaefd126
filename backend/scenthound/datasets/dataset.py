"""The typed, unchanging table that everything else works on."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from scenthound.datasets.column_types import Kind as Kind
from scenthound.datasets.column_types import Role as Role
from scenthound.datasets.report import Finding, listing
from scenthound.errors import unknown_name

Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Kind
    role: Role
    # numeric: finite float64, NaN where missing. category: int32 positions in `categories`,
    # -1 where missing. text and structure (SMILES): str objects, "" where missing.
    values: NDArray[Any]
    categories: tuple[str, ...] = ()
    # These three are set on descriptors that were computed from structures.
    definition: str = ""
    family: str = ""
    smarts: str = ""

    @property
    def present(self) -> Mask:
        if self.kind == "numeric":
            return np.asarray(~np.isnan(self.values))
        return np.asarray(self.values >= 0 if self.kind == "category" else self.values != "")

    def texts(self) -> list[str]:
        """Each value as a person would write it; "" where missing."""
        values = self.values.tolist()
        if self.kind == "numeric":
            return ["" if value != value else repr(value).removesuffix(".0") for value in values]
        if self.kind == "category":
            return [self.categories[code] if code >= 0 else "" for code in values]
        return list(values)


class Guess(NamedTuple):
    """Columns that are labels until a target elsewhere shows them to be descriptors."""

    columns: tuple[str, ...]
    labels: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()  # the only targets that show it; any other, if there are none


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    columns: tuple[Column, ...]
    labels: Mapping[str, Mask]
    row_numbers: NDArray[np.int64]  # each row's number in the file, as a spreadsheet shows it
    # Names the definitions behind computed descriptors: thresholds do not carry between them.
    descriptor_set: str = ""
    model_labelled: bool = False
    report: tuple[Finding, ...] = ()
    name_column: str = ""  # the identifier that people know a row by
    # The rows that say neither yes nor no, for each label that has some.
    unrecorded: Mapping[str, Mask] = field(default_factory=dict)
    guesses: tuple[Guess, ...] = ()
    confirmed: tuple[str, ...] = ()  # columns whose use the person chose, which no target changes

    def __repr__(self) -> str:
        labels = listing(self.labels) or "none"
        size = f"{self.rows:,} rows, {len(self.descriptors):,} descriptors"
        return "\n".join([f"{self.name}: {size}. Labels: {labels}.", *self.notes])

    @property
    def rows(self) -> int:
        return len(self.row_numbers)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(finding.summary for finding in self.report)

    @property
    def descriptors(self) -> list[Column]:
        return [column for column in self.columns if column.role == "descriptor"]

    @property
    def structures(self) -> Column | None:
        return next((column for column in self.columns if column.kind == "structure"), None)

    @property
    def noun(self) -> str:
        """What pages call a row."""
        return "molecule" if self.structures else "row"

    @property
    def prose(self) -> list[Column]:
        """The source's own words on each row."""
        return [each for each in self.columns if (each.kind, each.role) == ("text", "ignored")]

    def labels_of(self, row: int) -> list[str]:
        return [label for label, positives in self.labels.items() if positives[row]]

    @cached_property
    def row_names(self) -> list[str]:
        """What to call each row on a page: its name, or else its number in the file."""
        names = self.column(self.name_column).texts() if self.name_column else [""] * self.rows
        numbers = self.row_numbers.tolist()
        return [name or f"row {number}" for name, number in zip(names, numbers, strict=True)]

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    def column(self, name: str) -> Column:
        if name not in self._by_name:
            raise unknown_name("column", name, self._by_name)
        return self._by_name[name]

    def recorded(self, label: str) -> Mask:
        return ~self.unrecorded.get(label, np.zeros(self.rows, dtype=np.bool_))

    def take(self, rows: Mask | NDArray[np.intp]) -> Self:
        """The same dataset on some of its rows."""
        return replace(
            self,
            columns=tuple(replace(column, values=column.values[rows]) for column in self.columns),
            labels={name: positives[rows] for name, positives in self.labels.items()},
            row_numbers=self.row_numbers[rows],
            unrecorded={name: silent[rows] for name, silent in self.unrecorded.items()},
        )

    def describe(self) -> dict[str, Any]:
        return {
            "rows": self.rows,
            "columns": [
                {
                    "name": column.name,
                    "kind": column.kind,
                    "role": column.role,
                    "missing": self.rows - int(column.present.sum()),
                }
                for column in self.columns
            ],
            "labels": {name: int(positives.sum()) for name, positives in self.labels.items()},
            "notes": list(self.notes),
            "report": [asdict(finding) for finding in self.report],
        }
