"""Conditions by name: how they print, and which rows meet them."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Self, TypeAlias

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, model_validator

from scenthound.datasets.dataset import Column, Dataset, Kind, Mask
from scenthound.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

Rows: TypeAlias = "Dataset | pd.DataFrame"

# A name is quoted where it could be mistaken for the syntax around it.
_NEEDS_QUOTES = re.compile(
    r'^$|^\s|\s$|["≤≥≠→{},\n]|[<>!]=|->|(^|\s)([=<>]|and|in|is|not)(\s|$)', re.IGNORECASE
)


def quote(name: str) -> str:
    return '"' + name.replace('"', '""') + '"' if _NEEDS_QUOTES.search(name) else name


def format_number(value: float) -> str:
    """The shortest text that reads back as exactly this number."""
    return repr(value + 0.0).removesuffix(".0")


class _OnColumn(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", validate_by_name=True, serialize_by_alias=True
    )

    column: str

    def _column_of(self, dataset: Dataset, kind: Kind) -> Column:
        column = dataset.column(self.column)
        if column.kind != kind:
            raise InputError(
                f"The condition on “{self.column}” needs a {kind} column, "
                f"but this one is {column.kind}."
            )
        return column

    def _among(self, dataset: Dataset, values: Iterable[str], wanted: bool) -> Mask:
        column, named = self._column_of(dataset, "category"), set(values)
        # The last entry is the one that the missing code, -1, selects.
        meets = [(category in named) == wanted for category in column.categories] + [False]
        return np.asarray(np.array(meets)[column.values])

    def _listing(self, values: tuple[str, ...], one: str, several: str) -> str:
        if len(values) == 1:
            return f"{quote(self.column)} {one} {quote(values[0])}"
        return f"{quote(self.column)} {several} {{{', '.join(map(quote, values))}}}"


class Interval(_OnColumn):
    """Bounds are inclusive; None is open."""

    min: FiniteFloat | None = None
    max: FiniteFloat | None = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError(f"the lower bound of “{self.column}” is above its upper bound")
        return self

    @property
    def text(self) -> str:
        name = quote(self.column)
        if self.min is None:
            return (
                f"{name} is present" if self.max is None else f"{name} ≤ {format_number(self.max)}"
            )
        if self.max is None:
            return f"{name} ≥ {format_number(self.min)}"
        if self.min == self.max:
            return f"{name} = {format_number(self.min)}"
        return f"{format_number(self.min)} ≤ {name} ≤ {format_number(self.max)}"

    def matches(self, dataset: Dataset) -> Mask:
        values = self._column_of(dataset, "numeric").values
        low = -np.inf if self.min is None else self.min
        high = np.inf if self.max is None else self.max
        return np.asarray((values >= low) & (values <= high))


class OneOf(_OnColumn):
    values: tuple[str, ...] = Field(alias="in", min_length=1)

    @property
    def text(self) -> str:
        return self._listing(self.values, "=", "in")

    def matches(self, dataset: Dataset) -> Mask:
        return self._among(dataset, self.values, wanted=True)


class NoneOf(_OnColumn):
    values: tuple[str, ...] = Field(alias="not_in", min_length=1)

    @property
    def text(self) -> str:
        return self._listing(self.values, "≠", "not in")

    def matches(self, dataset: Dataset) -> Mask:
        return self._among(dataset, self.values, wanted=False)


Condition = Interval | OneOf | NoneOf


def kinds_needed(conditions: Iterable[Condition]) -> dict[str, Kind]:
    """By column, since a few new rows can make a category look like numbers, or like names."""
    return {c.column: "numeric" if isinstance(c, Interval) else "category" for c in conditions}


def _cover_of_frame(conditions: tuple[Condition, ...], frame: "pd.DataFrame") -> Mask:
    from scenthound.datasets.load import load

    if not hasattr(frame, "iloc"):
        raise InputError("Rules are matched with a loaded dataset or a pandas DataFrame.")
    dataset = load(frame, keep_rows=True, kinds=kinds_needed(conditions))
    cover = np.zeros(len(frame), dtype=np.bool_)
    cover[dataset.row_numbers - 1] = cover_of(conditions, dataset)  # empty rows are not read
    return cover


def cover_of(conditions: Iterable[Condition], dataset: Rows) -> Mask:
    """The rows that meet every condition. A missing value meets none."""
    if not isinstance(dataset, Dataset):
        return _cover_of_frame(tuple(conditions), dataset)
    cover = np.ones(dataset.rows, dtype=np.bool_)
    for condition in conditions:
        cover &= condition.matches(dataset)
    return cover
