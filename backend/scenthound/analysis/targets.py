"""Turns the target that a person names into a label, or a numeric column, of the dataset."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scenthound.datasets.dataset import Column, Dataset, Mask
from scenthound.errors import InputError, unknown_name


class Target(NamedTuple):
    dataset: Dataset  # in which the target is no descriptor
    name: str
    is_numeric: bool = False


def _spelt_as_in(names: list[str], name: str) -> str | None:
    if name in names:
        return name
    alike = [each for each in names if each.casefold() == name.strip().casefold()]
    return alike[0] if len(alike) == 1 else None


def _set_aside(dataset: Dataset, column: Column) -> Dataset:
    columns = (replace(each, role="label") if each is column else each for each in dataset.columns)
    return replace(dataset, columns=tuple(columns))


def _as_label(dataset: Dataset, column: Column, name: str, positives: Mask) -> Target:
    labels = {**dataset.labels, name: positives}
    return Target(replace(_set_aside(dataset, column), labels=labels), name)


def _whole_column(dataset: Dataset, column: Column) -> Target:
    if column.kind == "category":
        example = f"{column.name}={column.categories[0]}"
        raise InputError(f"“{column.name}” holds categories. Name one as the target: “{example}”.")
    if column.kind != "numeric":
        raise InputError(f"“{column.name}” holds text, so it cannot be the target.")
    values = np.unique(column.values[column.present])
    if len(values) < 2:
        raise InputError(f"“{column.name}” does not vary, so no rule can explain it.")
    if values.tolist() == [0, 1]:
        return _as_label(dataset, column, column.name, column.values == 1)
    rated = _set_aside(dataset, column)
    return Target(rated if column.present.all() else rated.take(column.present), column.name, True)


def _one_value(dataset: Dataset, column: Column, value: str) -> Target:
    if column.kind == "category":
        category = _spelt_as_in(list(column.categories), value)
        if category is None:
            raise unknown_name(f"value of “{column.name}”", value, column.categories)
        positives = column.values == column.categories.index(category)
        return _as_label(dataset, column, f"{column.name}={category}", positives)
    try:
        wanted = float(value) if column.kind == "numeric" else value
    except ValueError:
        raise InputError(f"“{column.name}” holds numbers, and “{value}” is not one.") from None
    return _as_label(dataset, column, f"{column.name}={value.strip()}", column.values == wanted)


def find_target(dataset: Dataset, target: str) -> Target:
    """A label, a column, or `column=value`; letter case matters only where it tells names apart."""
    columns = [column.name for column in dataset.columns]
    if name := _spelt_as_in(list(dataset.labels), target):
        return Target(dataset, name)
    if name := _spelt_as_in(columns, target):
        return _whole_column(dataset, dataset.column(name))
    # Names of columns may hold “=” themselves.
    for place in (place for place, sign in enumerate(target) if sign == "="):
        if name := _spelt_as_in(columns, target[:place]):
            return _one_value(dataset, dataset.column(name), target[place + 1 :])
    raise unknown_name("label or column", target, [*columns, *dataset.labels])
