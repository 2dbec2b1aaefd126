"""Which columns hold the labels."""

from collections.abc import Collection
from fnmatch import fnmatchcase

import numpy as np

from scenthound.datasets import names
from scenthound.datasets.dataset import Column
from scenthound.datasets.labels.flags import as_flags
from scenthound.datasets.labels.words import split_words, word_list_evidence
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.table import Table, find_name, fold
from scenthound.errors import unknown_name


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


def target_column(columns: Collection[str], target: str | None) -> str | None:
    """The column that a target names, alone or as column=value."""
    if not target:
        return None
    heads = [target] + [target[:at] for at, letter in enumerate(target) if letter == "="]
    return next(filter(None, (find_name(head, columns) for head in heads)), None)


def choose_label_columns(
    table: Table, columns: dict[str, Column], options: ImportOptions
) -> list[str]:
    chosen = [name for name, column in columns.items() if column.role == "label"]
    target = target_column(columns, options.target)
    if not chosen:
        chosen = _detect(table, columns, target)
    if target and target not in chosen:
        column = columns[target]
        whole = fold(target) == fold(options.target or "")
        rated = column.kind == "numeric" and options.threshold is not None
        if whole and (rated or as_flags(column) is not None):
            chosen.append(target)
    elif options.target and not target:
        # The target may be a word in a column that nothing else marks as labels.
        holding = [name for name in columns if _holds(table, columns[name], options.target)]
        if not set(holding) & set(chosen):
            chosen += [name for name in holding if name not in table.roles][:1]
    return chosen


def _holds(table: Table, column: Column, word: str) -> bool:
    cells = table.columns[column.name]
    listed = column.kind == "text" and (
        names.is_label_words(column.name) or word_list_evidence(column.name, cells)
    )
    if column.kind != "category" and not listed:
        return False
    texts = cells.distinct[:20_000].to_pylist()
    return any(fold(each) == fold(word) for words in split_words(texts) for each in words)


def _detect(table: Table, columns: dict[str, Column], target: str | None) -> list[str]:
    free = [name for name in columns if name not in table.roles]
    worded = [name for name in free if columns[name].kind in ("category", "text")]
    evidence = {name: word_list_evidence(name, table.columns[name]) for name in worded}
    words = max(evidence, key=evidence.__getitem__, default="")
    usable = _candidates([columns[name] for name in columns if evidence.get(name, 0) < 2], free)
    described = any(column.kind == "structure" for column in columns.values())
    run = [name for name in _run_of_flags(usable, target, described) if name in free]
    if words and evidence[words] > (1 if run or target else 0):
        vocabulary = {fold(w) for each in split_words(table.columns[words].texts) for w in each}
        return [words, *run] if vocabulary & set(map(fold, run)) else [words]
    if run or target:
        return run
    # Beside structures and nothing else that could be labels, "notes" are a perfumer's.
    titled = [n for n in worded if names.is_label_words(n) or (described and fold(n) == "notes")]
    if titled:
        return titled[-1:]
    if len(usable) > (0 if described else 1) and _count_values(usable[-1]) == 2:
        return [usable[-1].name] if usable[-1].name in free else []
    return []


def _candidates(columns: list[Column], free: list[str]) -> list[Column]:
    """The columns among which a run is sought. One that the user set aside still breaks a run."""
    usable = [
        column
        for column in columns
        if column.role == "descriptor" or column.name not in free
        if column.kind in ("numeric", "category") and column.present.any()
    ]

    def idle(column: Column) -> bool:
        unused = column.role != "descriptor" or _count_values(column) < 2
        return unused and as_flags(column) is None

    for end in (0, -1):
        while usable and idle(usable[end]):
            usable.pop(end)
    return usable


def _count_values(column: Column) -> int:
    return len(np.unique(column.values[column.present]))


def _run_of_flags(columns: list[Column], target: str | None, described: bool) -> list[str]:
    """The unbroken run of yes/no columns at the end of the table, or else at its start."""

    def run(ordered: list[Column]) -> dict[str, bool]:
        """Whether each has both values: a constant column is no label, but breaks no run."""
        varies = {}
        for column in ordered:
            if (flags := as_flags(column)) is None:
                break
            varies[column.name] = bool((flags == 1).any() and (flags == 0).any())
        return varies

    trailing = run(columns[::-1])
    last = [name for name in reversed(trailing) if trailing[name]]
    if len(trailing) == len(columns) and not described:
        # All columns are yes/no, so their form cannot tell labels from descriptors.
        return [] if target or len(columns) < 2 else last[-1:]
    first = [name for name, varies in run(columns).items() if varies]
    if target in first and target not in last:
        return first
    ends_in_class = columns and (
        columns[-1].name == target or names.is_label_words(columns[-1].name)
    )
    return last if last or ends_in_class else first
