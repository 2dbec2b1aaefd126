"""Which columns hold the labels. The target has no say: see `targets` for what it changes."""

from fnmatch import fnmatchcase
from itertools import takewhile

import numpy as np

from scenthound.datasets import names
from scenthound.datasets.dataset import Column, Guess
from scenthound.datasets.labels.flags import as_flags
from scenthound.datasets.labels.words import split_words, word_list_evidence
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.spelling import find_name, fold
from scenthound.datasets.table import Cells, Table
from scenthound.errors import unknown_name

# The label columns, and those among them that a target may show to be descriptors.
Choice = tuple[list[str], list[Guess]]
# Among this many rows, some label would occur twice.
_ROWS_TO_REPEAT = 8


def matching_columns(pattern: str, table: Table) -> list[str]:
    """The columns meant by a name, a glob, or names with commas between them."""
    if found := find_name(pattern, table.columns):
        return [found]
    if globbed := [name for name in table.columns if fnmatchcase(name.lower(), pattern.lower())]:
        return globbed
    listed = [find_name(part, table.columns) for part in pattern.split(",")]
    if None in listed:
        raise unknown_name("column or file", pattern, table.columns)
    return [name for name in listed if name]


def choose_label_columns(
    table: Table, columns: dict[str, Column], options: ImportOptions
) -> Choice:
    named = [name for name, column in columns.items() if column.role == "label"]
    chosen, guesses = (named, []) if named else _detect(table, columns)
    rated = find_name(options.target or "", columns) if options.threshold is not None else None
    if rated and rated not in chosen and columns[rated].kind == "numeric":
        chosen.append(rated)
    return chosen, [] if options.merge_labels else guesses


def _detect(table: Table, columns: dict[str, Column]) -> Choice:
    # A yes/no column named “solvent” is an odor.
    setup = [name for name in columns if names.is_setup(name) and not _is_flag(columns[name])]
    free = [name for name in columns if name not in table.roles and name not in setup]
    worded = [name for name in free if columns[name].kind in ("category", "text")]
    evidence = {name: word_list_evidence(name, table.columns[name]) for name in worded}
    words = max(evidence, key=evidence.__getitem__, default="")
    usable = _candidates([columns[name] for name in columns if evidence.get(name, 0) < 2], free)
    described = any(column.kind == "structure" for column in columns.values())
    run, guesses = _runs(usable, free, described)
    flags = [name for name in run if as_flags(columns[name]) is not None]

    def guessed(name: str) -> Choice:
        sole = described and all(column.name == name for column in usable)
        return [name], [] if sole else [Guess((name,))]

    if words and evidence[words] > 1:
        vocabulary = {fold(w) for each in split_words(table.columns[words].texts) for w in each}
        return [words, *flags] if vocabulary & set(map(fold, flags)) else [words], []
    if words and evidence[words] and not flags:
        return guessed(words)
    # Beside structures and nothing else that could be labels, "notes" on most rows are a
    # perfumer's. On a few, they are remarks.
    notes = [n for n in worded if fold(n) == "notes" and table.columns[n].filled().mean() > 0.5]
    titled = [n for n in worded if names.is_label_words(n) or (described and n in notes)]
    titled = [name for name in titled if not _names_each_row(table.columns[name])]
    last = usable[-1] if len(usable) > (0 if described else 1) and usable[-1].name in free else None
    ends_run = bool(run) and last is not None and last.name == run[-1]
    if flags or ends_run or (run and not titled):
        return run, guesses
    if titled:
        return guessed(titled[-1])
    # Classes are often coded 1 and 2. Any other two numbers are more likely a count.
    if last and _count_values(last) == 2 and (as_flags(last) is None or _is_titled(last)):
        return guessed(last.name)
    return [], []


def _names_each_row(cells: Cells) -> bool:
    """“Odor” also heads the odorants' names."""
    return len(cells.distinct) == len(cells.codes) >= _ROWS_TO_REPEAT


def _candidates(columns: list[Column], free: list[str]) -> list[Column]:
    """The columns among which a run is sought. One that the user set aside still breaks a run."""
    usable = [
        column
        for column in columns
        if column.role == "descriptor" or column.name not in free
        if column.kind in ("numeric", "category") and column.present.any()
    ]

    def idle(column: Column) -> bool:
        # A key beside the table fills a few cells, each with other words.
        legend = len(column.categories) == column.present.sum() < len(column.values) / 2
        unused = legend or column.role != "descriptor" or _count_values(column) < 2
        return unused and as_flags(column) is None

    for end in (0, -1):
        while usable and idle(usable[end]):
            usable.pop(end)
    return usable


def _count_values(column: Column) -> int:
    flags = as_flags(column)
    return len(np.unique(column.values[column.present] if flags is None else flags[flags >= 0]))


def _is_titled(column: Column) -> bool:
    return names.is_label_words(column.name)


def _is_flag(column: Column) -> bool:
    return as_flags(column) is not None


def _is_two_valued(column: Column) -> bool:
    return _is_flag(column) or len(column.categories) == 2


def _runs(columns: list[Column], free: list[str], described: bool) -> Choice:
    """The unbroken runs of two-valued columns at the table's ends, if descriptors remain."""
    for fits in (_is_two_valued, _is_flag):
        end = list(takewhile(fits, reversed(columns)))[::-1]
        if len(end) < len(columns) or described:
            break
    else:
        return [], []
    start = list(takewhile(fits, columns[: len(columns) - len(end)]))
    # A constant column is no label, but breaks no run.
    start, end = (
        [column for column in run if column.name in free and _count_values(column) == 2]
        for run in (start, end)
    )
    start_flags, end_flags = (tuple(c.name for c in run if _is_flag(c)) for run in (start, end))
    guesses = []
    if start_flags and end_flags:
        guesses.append(Guess(end_flags, rivals=start_flags))
    # A class at the end outweighs one column at the start, which is more often a descriptor.
    if (end_flags and len(start) == 1) or (columns and _is_titled(columns[-1])):
        start = []
    elif start_flags and end:
        guesses.append(Guess(start_flags))
    guesses += [Guess((column.name,)) for column in start + end if not _is_flag(column)]
    return [column.name for column in start + end], guesses
