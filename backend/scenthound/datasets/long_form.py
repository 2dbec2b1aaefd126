"""Ratings and label words given a row each, turned into one row a stimulus."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from scenthound.datasets import limits, names
from scenthound.datasets.columns import type_columns
from scenthound.datasets.dataset import Kind
from scenthound.datasets.joins import keys_of, positions_of
from scenthound.datasets.labels.words import word_list_evidence
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.report import Report, listing
from scenthound.datasets.spelling import fold, tidy, unused_name
from scenthound.datasets.table import Cells, Table

_MEASURE = re.compile(r"measurement ?(value|type)?|attribute|variable|term|word", re.IGNORECASE)
_VALUE = re.compile(r"(.*[ _])?(value|rating|score|response|applicability)s?", re.IGNORECASE)


def widen_if_long(table: Table, options: ImportOptions, report: Report) -> Table:
    """For a table of nothing but a key, a word, its rating, and perhaps who gave it."""
    rest = [name for name in table.columns if not names.is_trial(name)]
    if len(rest) != 3 or options.keep_rows:
        return table
    key, word, value = rest
    keyed = names.is_identifier(key) or names.is_name(key) or names.is_structure(key)
    repeats = len(table.columns[key].distinct) <= table.rows / 2
    if keyed and repeats and _names_measures(word) and _VALUE.fullmatch(value):
        return one_row_each(table, key, options, report)
    return table


def _names_measures(name: str) -> bool:
    return names.is_label_words(name) or bool(_MEASURE.fullmatch(name))


def one_row_each(table: Table, key: str, options: ImportOptions, report: Report) -> Table:
    """A row for each key, numbered as its first; numbers averaged, and words pooled."""
    keys = keys_of(table, key)
    first = positions_of(keys, keys)
    if (first == np.arange(table.rows))[first >= 0].all():
        return table
    report.add("dropped", f"Dropped, having no “{key}”", table.row_numbers[first < 0])
    table = table.take(np.flatnonzero(first >= 0))
    firsts, group = np.unique(first[first >= 0], return_inverse=True)
    firsts = np.searchsorted(np.flatnonzero(first >= 0), firsts)
    rest = {
        name: cells
        for name, cells in table.columns.items()
        if name != key and not names.is_trial(name)
    }
    word = next(filter(_names_measures, rest), None)
    value = next((name for name in rest if name != word and _VALUE.fullmatch(name)), None)
    if word and not value and len(rest) == 2 and not word_list_evidence(word, rest[word]):
        value = next((name for name in rest if name != word and not names.is_name(name)), None)
    kinds: dict[str, Kind] = {value: "numeric"} if word and value else {}
    typed = type_columns(replace(table, columns=rest, kinds=kinds, roles={}), options, report)

    columns = {key: table.columns[key].take(firsts)}
    labels = []
    if word and value and typed[value].present.any():
        spellings: dict[str, str] = {}
        titles = [spellings.setdefault(fold(text), tidy(text)) for text in rest[word].texts]
        limits.check(f"Column “{word}”", len(spellings), limits.MAX_LABELS, "different labels")
        limits.check_shape(table.name, len(firsts), len(spellings))
        order = {title: position for position, title in enumerate(spellings.values())}
        place = np.array([order[title] for title in titles])[rest[word].codes] * len(firsts) + group
        means = _means(place, typed[value].values, len(order) * len(firsts))
        for title, ratings in zip(order, means.reshape(len(order), -1), strict=True):
            if title and not np.isnan(ratings).all():
                labels.append(unused_name(title, columns))
                columns[labels[-1]] = _as_cells(ratings)
        done = f"“{value}” was averaged for each “{key}” and “{word}”"
    else:
        for name, column in typed.items():
            if column.kind == "numeric":
                columns[name] = _as_cells(_means(group, column.values, len(firsts)))
            else:
                columns[name] = _pooled(rest[name], group, len(firsts))
        done = f"numbers were averaged and words pooled for each “{key}”"
    left_out = [name for name in table.columns if name not in (*columns, word, value)]
    report.note(
        f"The {table.rows:,} rows of {table.name} became {len(firsts):,}, numbered by their first: "
        + done
        + (f", over {listing(left_out)}" if left_out else "")
    )
    return Table(table.name, columns, table.row_numbers[firsts]).with_role("label", labels)


def _means(group: NDArray[np.intp], values: NDArray[np.float64], size: int) -> NDArray[np.float64]:
    given = ~np.isnan(values)
    counts = np.bincount(group[given], minlength=size)
    return np.bincount(group[given], values[given], size) / np.where(counts > 0, counts, np.nan)


def _as_cells(values: NDArray[np.float64]) -> Cells:
    return Cells.of(["" if value != value else f"{value:.12g}" for value in values.tolist()])


def _pooled(cells: Cells, group: NDArray[np.intp], size: int) -> Cells:
    words: list[dict[str, None]] = [{} for _ in range(size)]
    for position, text in zip(group.tolist(), cells.values(), strict=True):
        if text:
            words[position][text] = None
    return Cells.of(["; ".join(each) for each in words])
