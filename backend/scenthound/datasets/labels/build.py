"""From label columns, in any of their forms, to one mask a label."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from scenthound.datasets import limits, names
from scenthound.datasets.dataset import Column, Mask
from scenthound.datasets.labels.flags import as_flags
from scenthound.datasets.labels.words import is_unrecorded, split_words, word_list_evidence
from scenthound.datasets.numbers import is_no_value
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.report import Report, listing
from scenthound.datasets.spelling import fold, known_name, tidy
from scenthound.datasets.table import Cells, Table
from scenthound.errors import InputError

_TOP_SHARE = 0.2


@dataclass
class Labels:
    positives: dict[str, Mask] = field(default_factory=dict)
    known: dict[str, Mask] = field(default_factory=dict)  # the rows where it was recorded
    rated: set[str] = field(default_factory=set)  # the columns of ratings
    sources: dict[str, list[str]] = field(default_factory=dict)  # the labels that each column added
    _spellings: dict[str, str] = field(default_factory=dict)

    def add(self, name: str, positives: Mask, known: Mask) -> None:
        name = self._spellings.setdefault(fold(name), name)
        if name in self.positives:
            positives, known = positives | self.positives[name], known | self.known[name]
        self.positives[name], self.known[name] = positives, known

    def merge(self, old: str, new: str) -> Mask:
        """Returns the rows that had the old label."""
        found = known_name("label", old, self.positives)
        positives = self.positives.pop(found)
        del self._spellings[fold(found)]
        self.add(new, positives, self.known.pop(found))
        return positives

    def take(self, rows: NDArray[np.intp]) -> Self:
        return replace(
            self,
            positives={name: mask[rows] for name, mask in self.positives.items()},
            known={name: mask[rows] for name, mask in self.known.items()},
        )


def build_labels(
    table: Table, columns: list[Column], options: ImportOptions, report: Report
) -> Labels:
    labels = Labels()
    forms: dict[str, list[str]] = defaultdict(list)
    for column in columns:
        before = len(labels.positives)
        form = _add_column(labels, table, column, options, report, alone=len(columns) == 1)
        forms[form].append(column.name)
        labels.sources[column.name] = list(labels.positives)[before:]
    limits.check(table.name, len(labels.positives), limits.MAX_LABELS, "different labels")
    for form, sources in forms.items():
        report.note(f"Labels were taken from {listing(sources)}, as {form}")
    return labels


def _add_column(
    labels: Labels,
    table: Table,
    column: Column,
    options: ImportOptions,
    report: Report,
    alone: bool,
) -> str:
    """Adds the labels of one column, and says what form they had."""
    cells, form = table.columns[column.name], options.label_form
    rated = column.kind == "numeric" and (form == "ratings" or options.threshold is not None)
    flags = as_flags(column)
    if flags is not None and not (rated and form == "ratings"):
        labels.add(column.name, flags == 1, ~np.isnan(flags))
        return "yes or no"
    if column.kind == "numeric":
        distinct = np.unique(column.values[column.present])
        if rated or (form == "auto" and (len(distinct) != 2 or table.zeros_are_silence)):
            return _add_ratings(labels, column, options.threshold)
        _check_count(table, column.name, len(distinct))
        for value in distinct:
            labels.add(f"{column.name}={value:g}", column.values == value, column.present)
        return "categories"
    if form == "ratings":
        raise InputError(f"Column “{column.name}” holds words, so it cannot be read as ratings.")
    if form == "words" or (form == "auto" and _lists_words(column.name, cells)):
        split = split_words(cells.texts, form == "words" or names.is_label_words(column.name))
        _add_words(labels, table, column.name, split, report)
        return "lists of words"
    titled = names.is_label_words(column.name)
    split = [
        [] if is_unrecorded(column.name, text) or (titled and is_no_value(text)) else [tidy(text)]
        for text in cells.texts
    ]
    coded = all(len(text) < 2 or not any(map(str.isalpha, text)) for text in cells.texts)
    # Among several label columns, a bare "high" would not say of what.
    if coded or (len(column.categories) == 2 and not titled and not alone):
        split = [[f"{column.name}={word}" for word in words] for words in split]
    _add_words(labels, table, column.name, split, report)
    return "categories"


def _lists_words(name: str, cells: Cells) -> bool:
    separated = any(mark in text for text in cells.texts for mark in ",;|")
    return separated or word_list_evidence(name, cells) > 0


def rating_threshold(column: Column, chosen: float | None) -> float:
    if chosen is not None:
        return chosen
    ratings = np.sort(column.values[column.present])
    if not len(ratings) or ratings[0] == ratings[-1]:
        return np.inf
    # The lowest rating never gives the label, however many rows share it.
    top = ratings[-max(1, round(_TOP_SHARE * len(ratings)))]
    return float(max(top, ratings[ratings > ratings[0]][0]))


def _add_ratings(labels: Labels, column: Column, threshold: float | None) -> str:
    labels.rated.add(column.name)
    labels.add(column.name, column.values >= rating_threshold(column, threshold), column.present)
    if threshold is None:
        return "ratings, where the top fifth of each column has the label"
    return f"ratings, where {threshold:g} or more has the label"


def _add_words(
    labels: Labels, table: Table, name: str, split: list[list[str]], report: Report
) -> None:
    cells = table.columns[name]
    holders: dict[str, list[int]] = defaultdict(list)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for code, (words, count) in enumerate(zip(split, cells.counts().tolist(), strict=True)):
        for word in words:
            key = fold(word)
            holders[key].append(code)
            spellings[key][word] += count
    _check_count(table, name, len(holders))
    # With a single word the column only ticks the positives. "[]" and "none" do say something.
    said = [
        len(holders) == 1 or bool(words) or not is_no_value(text) or text.lower() == "none"
        for words, text in zip(split, cells.texts, strict=True)
    ]
    known, respelt = np.array(said)[cells.codes], set()
    # In "Musk, sweet" the capital only opens the cell.
    later = [word for words in split for word in words[1:]]
    sentence_case = bool(later) and not any(word[0].isupper() for word in later)
    for key in sorted(holders):
        counts = spellings[key]
        usual = max(counts, key=lambda word: (counts[word], word))  # Lower case wins a tie.
        if sentence_case and len(usual) > 2 and usual[1:].islower():
            usual = usual.lower()
        respelt |= set(counts) - {usual}
        held = np.zeros(len(split), dtype=np.bool_)
        held[holders[key]] = True
        labels.add(usual, held[cells.codes], known)
    changed = np.array([not respelt.isdisjoint(words) for words in split])[cells.codes]
    text = f"Case and spacing were evened out in “{name}”: {listing(sorted(respelt))}"
    report.add("changed", text, table.row_numbers[changed])


def _check_count(table: Table, name: str, count: int) -> None:
    limits.check(f"Column “{name}”", count, limits.MAX_LABELS, "different labels")
    limits.check(f"Column “{name}”", count * table.rows, limits.MAX_CELLS, "labels × rows")
