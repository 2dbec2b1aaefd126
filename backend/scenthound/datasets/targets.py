"""Turns the target that a person names into a label, or a numeric column, of the dataset.

An import that is told the target ends with this step, and a search on any other import starts with
it, so both mine the same rows and columns.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scenthound.datasets import names
from scenthound.datasets.dataset import Column, Dataset, Mask, Role
from scenthound.datasets.labels.copies import copies_of_labels
from scenthound.datasets.labels.flags import as_flags, meaning_of
from scenthound.datasets.labels.words import is_unrecorded, split_words, word_list_evidence
from scenthound.datasets.report import Finding, Report, listing
from scenthound.datasets.spelling import find_name, fold, known_name
from scenthound.datasets.table import Cells
from scenthound.datasets.unlabelled import fully_labelled
from scenthound.errors import InputError, unknown_name


class Target(NamedTuple):
    dataset: Dataset  # the rows that record the target, which is no descriptor there
    name: str
    is_numeric: bool
    findings: list[Finding]  # what that took


class _Meant(NamedTuple):
    name: str
    recorded: Mask
    positives: Mask | None = None  # None for a number
    column: Column | None = None  # None for a label that the dataset has
    value: str = ""


def target_column(columns: Collection[str], target: str | None) -> str | None:
    """The column that a target names, alone or as column=value. Names may hold “=” themselves."""
    if not target:
        return None
    heads = [target] + [target[:at] for at, letter in enumerate(target) if letter == "="]
    return next(filter(None, (find_name(head, columns) for head in heads)), None)


def find_target(dataset: Dataset, target: str, in_sets: bool = False) -> Target:
    """A label, a column, `column=value`, or a word that a column holds.

    `in_sets` says that rules may conclude on other labels beside it.
    """
    meant, report = _interpret(dataset, target), Report()
    dataset = _settle_guesses(dataset, meant, report)
    left_out = {f"Left out, as “{meant.name}” is not recorded": ~meant.recorded}
    if meant.column:
        dataset = _take_up(dataset, meant, meant.column, report)
        left_out["Left out, having no usable structure"] = meant.recorded & _undescribed(dataset)
    for text, rows in left_out.items():
        report.add("dropped", text, dataset.row_numbers[rows])
    if (gone := np.logical_or.reduce(list(left_out.values()))).any():
        dataset = dataset.take(~gone)
    if in_sets and meant.positives is not None:
        dataset, findings = fully_labelled(dataset, meant.name)
        report.findings += findings
    if meant.positives is None and len(np.unique(dataset.column(meant.name).values)) < 2:
        raise InputError(f"“{meant.name}” does not vary, so no rule can explain it.")
    return Target(dataset, meant.name, meant.positives is None, report.findings)


def _interpret(dataset: Dataset, target: str) -> _Meant:
    if name := find_name(target, dataset.labels):
        return _Meant(name, dataset.recorded(name), dataset.labels[name])
    columns = [column.name for column in dataset.columns]
    if name := find_name(target, columns):
        return _whole_column(dataset.column(name))
    if name := target_column(columns, target):
        return _one_value(dataset, dataset.column(name), target.split("=", name.count("=") + 1)[-1])
    holding = [meant for column in dataset.columns if (meant := _word_in(column, target))]
    if len(holding) > 1:
        choices = listing(f"{each.column.name}={each.name}" for each in holding if each.column)
        raise InputError(f"Several columns hold “{target}”. Name one as the target: {choices}.")
    if not holding:
        raise unknown_name("label or column", target, [*columns, *dataset.labels])
    return holding[0]


def _whole_column(column: Column) -> _Meant:
    if (flags := as_flags(column)) is not None:
        return _Meant(column.name, ~np.isnan(flags), flags == 1, column)
    if column.categories:
        choices = listing(f"{column.name}={category}" for category in column.categories)
        raise InputError(f"“{column.name}” holds categories. Name one as the target: {choices}.")
    if column.kind != "numeric":
        raise InputError(f"“{column.name}” holds text, so it cannot be the target.")
    return _Meant(column.name, column.present, None, column)


def _one_value(dataset: Dataset, column: Column, value: str) -> _Meant:
    def meant(value: str, recorded: Mask, positives: Mask) -> _Meant:
        return _Meant(f"{column.name}={value}", recorded, positives, column, value)

    value = value.strip()
    if (flags := as_flags(column)) is not None and (yes := meaning_of(value)) is not None:
        has = dataset.labels.get(column.name, flags == 1)
        return meant(value, has | ~np.isnan(flags), has == yes)
    if column.kind == "numeric":
        try:
            return meant(value, column.present, column.values == float(value))
        except ValueError:
            raise InputError(f"“{column.name}” holds numbers, and “{value}” is not one.") from None
    if column.role == "label" and (label := find_name(value, dataset.labels)):
        return meant(label, dataset.recorded(label), dataset.labels[label])
    if word := _word_in(column, value):
        return meant(word.name, word.recorded, np.asarray(word.positives))
    texts = np.array(column.texts(), dtype=object)
    found = known_name(f"value of “{column.name}”", value, dict.fromkeys(filter(None, texts)))
    return meant(found, column.present, texts == found)


def _word_in(column: Column, word: str) -> _Meant | None:
    """The rows whose category is this word, or whose list of words has it."""
    unread = column.kind == "text" and column.role == "ignored" and not names.is_prose(column.name)
    if column.kind != "category" and not unread:
        return None
    cells = Cells.of(column.texts())
    if word_list_evidence(column.name, cells):
        split = split_words(cells.texts, by_space=names.is_label_words(column.name))
    else:
        split = [[text] if text and not unread else [] for text in cells.texts]
    alike = [each for words in split for each in words if fold(each) == fold(word)]
    if not alike:
        return None
    # Categories were merged at import, and two that are still alike differ on purpose: Co, CO.
    spelt = word if word in alike else alike[0]
    meant = {spelt} if len(word) <= 2 else set(alike)
    has = np.array([not meant.isdisjoint(words) for words in split])
    silent = np.array([is_unrecorded(column.name, text) for text in cells.texts]) & ~has
    return _Meant(spelt, ~silent[cells.codes], has[cells.codes], column, spelt)


def _with_role(dataset: Dataset, role: Role, columns: Collection[str]) -> Dataset:
    changed = (replace(c, role=role) if c.name in columns else c for c in dataset.columns)
    return replace(dataset, columns=tuple(changed))


def _settle_guesses(dataset: Dataset, meant: _Meant, report: Report) -> Dataset:
    """Columns that were labels for want of a target become descriptors."""
    if not dataset.guesses:
        return dataset
    source = meant.column.name if meant.column else meant.name
    wrong = [
        guess
        for guess in dataset.guesses
        if source not in (*guess.columns, *guess.labels)
        if not guess.rivals or source in guess.rivals
    ]
    columns = [dataset.column(name) for guess in wrong for name in guess.columns]
    usable = [column.name for column in columns if column.kind != "text"]
    if usable:
        report.note(f"With this target, taken as descriptors, not labels: {listing(usable)}")
    gone = {label for guess in wrong for label in guess.labels}
    dataset = _with_role(dataset, "ignored", [column.name for column in columns])
    labels = {name: has for name, has in dataset.labels.items() if name not in gone}
    return replace(_with_role(dataset, "descriptor", usable), labels=labels, guesses=())


def _take_up(dataset: Dataset, meant: _Meant, column: Column, report: Report) -> Dataset:
    """The column stops being a descriptor, and so does any other form of it."""
    if meant.positives is not None:
        # The same label under another name would pair up with it in sets of labels.
        twins = (column.name, meant.value) if column.role == "label" else ()
        labels = {name: has for name, has in dataset.labels.items() if name not in twins}
        dataset = replace(dataset, labels=labels | {meant.name: meant.positives})
    if column.role == "label":
        return dataset
    dataset = _with_role(dataset, "label", [column.name])
    others = [c for c in dataset.descriptors if not c.family and c.name not in dataset.confirmed]
    label = {} if meant.positives is None else {meant.name: meant.positives}
    if copies := copies_of_labels(others, label, [column.name, meant.value]):
        report.note(f"Set aside, as the target in another form: {listing(copies)}")
    return _with_role(dataset, "ignored", copies)


def _undescribed(dataset: Dataset) -> Mask:
    """Rows that an import kept without a structure, for the sake of what is now the target."""
    structures = dataset.structures
    has_own = any(not column.family for column in dataset.descriptors)
    if structures is None or has_own or structures.name in dataset.confirmed:
        return np.zeros(dataset.rows, dtype=np.bool_)
    return ~structures.present
