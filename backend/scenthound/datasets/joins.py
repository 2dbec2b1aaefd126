"""Puts two tables side by side, by a key or by row order."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from scenthound.datasets import names
from scenthound.datasets.numbers import is_no_value
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.report import Report, listing
from scenthound.datasets.spelling import find_name, tidy, unused_name
from scenthound.datasets.table import Cells, Table
from scenthound.errors import InputError


def keys_of(table: Table, column: str) -> list[str]:
    """Each row's key; "" for none. 126.0 is 126, and case counts only in SMILES."""
    cells, cased = table.columns[column], names.is_structure(column)
    texts = [re.sub(r"^(-?\d+)\.0+$", r"\1", tidy(text)) for text in cells.texts]
    keys = ["" if is_no_value(text) else text if cased else text.casefold() for text in texts]
    return list(np.array(keys, dtype=object)[cells.codes])


def positions_of(wanted: list[str], keys: list[str]) -> NDArray[np.intp]:
    """The first row that has each key, or -1."""
    first = {key: row for row, key in reversed(list(enumerate(keys))) if key}
    return np.array([first.get(key, -1) for key in wanted], dtype=np.intp)


def beside(left: Table, right: Table, rows: NDArray[np.intp], skip: str = "") -> Table:
    """`left`, with these rows of `right`. A column that both have with the same cells is one."""
    columns, kinds, roles = dict(left.columns), dict(left.kinds), dict(left.roles)
    for name, cells in right.columns.items():
        taken = cells.take(rows)
        if name == skip or (name in columns and _same(columns[name], taken)):
            continue
        new = unused_name(name, columns) if name in columns else name
        columns[new] = taken
        if name in right.kinds:
            kinds[new] = right.kinds[name]
        if name in right.roles:
            roles[new] = right.roles[name]
    return replace(left, columns=columns, kinds=kinds, roles=roles)


def _same(one: Cells, other: Cells) -> bool:
    return bool((one.values() == other.values()).all())


def join(left: Table, right: Table, options: ImportOptions, report: Report) -> Table:
    """Row numbers stay those of `left`, unless it is `right` whose keys repeat."""
    key = _key(left, right, options.join_on, report)
    if key is None:
        return _by_order(left, right, report)
    left_keys, right_keys = keys_of(left, key[0]), keys_of(right, key[1])
    if _repeated(right_keys):
        if _repeated(left_keys):
            raise InputError(
                f"{left.name} and {right.name} cannot be joined on “{key[0]}”: it repeats in both "
                f"(as {listing(_repeated(right_keys), 1)} does), so the rows cannot be paired."
            )
        left, right, left_keys, right_keys, key = right, left, right_keys, left_keys, key[::-1]
    rows = positions_of(left_keys, right_keys)
    if (rows < 0).all():
        raise InputError(
            f"No “{key[0]}” of {left.name} is a “{key[1]}” of {right.name}. "
            "Choose another column to join on (--join-on)."
        )
    report.note(f"{right.name} was joined on “{key[0]}”; row numbers are those of {left.name}")
    unused = np.setdiff1d(np.arange(right.rows), rows)
    report.add("note", f"In {right.name}, left out as unmatched", right.row_numbers[unused])
    joined = beside(left, right, rows, skip=key[1])
    if not names.is_structure(key[0]) and key[0] not in joined.roles:
        joined = joined.with_role("identifier", [key[0]])
    unmatched = left.row_numbers[rows < 0]
    if options.keep_rows:
        report.add("changed", f"Kept, although unmatched in {right.name}", unmatched)
        return joined
    report.add("dropped", f"Dropped, as unmatched in {right.name}", unmatched)
    return joined.take(np.flatnonzero(rows >= 0))


def _repeated(keys: list[str]) -> list[str]:
    first = positions_of(keys, keys)
    return [key for row, key in enumerate(keys) if key and first[row] != row]


def _key(left: Table, right: Table, chosen: str | None, report: Report) -> tuple[str, str] | None:
    shared = {name: found for name in left.columns if (found := find_name(name, right.columns))}
    report.choices["join_on"] = list(shared)
    if chosen:
        ours, _, theirs = (chosen, "", "") if chosen in shared else chosen.partition("=")
        if theirs and not find_name(ours, left.columns):
            ours, theirs = theirs, ours
        return left.named(ours), right.named(theirs or ours)
    if len(shared) == len(left.columns) == len(right.columns):
        raise InputError(
            f"{left.name} and {right.name} have the same columns. Tables are joined side by side; "
            "to import the rows of both, put them in one file."
        )
    tests = (names.is_identifier, names.is_name, names.is_structure, names.may_count_rows)
    likely = [name for test in tests for name in shared if test(name)]
    if likely or len(shared) == 1:
        name = (likely or list(shared))[0]
        return name, shared[name]
    keyed = [[n for n in t.columns if any(test(n) for test in tests)] for t in (left, right)]
    if shared or all(keyed):
        example = next(iter(shared)) if shared else f"{keyed[0][0]}={keyed[1][0]}"
        raise InputError(
            f"Which column matches the rows of {left.name} with those of {right.name}? "
            f"Name the column to join on (--join-on), as in “{example}”."
        )
    return None


def _by_order(left: Table, right: Table, report: Report) -> Table:
    if left.rows != right.rows:
        raise InputError(
            f"{left.name} has {left.rows:,} rows and {right.name} has {right.rows:,}. They share "
            "no key, so they are joined by row order and must have the same number of rows."
        )
    report.note(f"{left.name} and {right.name} share no key, and were joined by row order")
    return beside(left, right, np.arange(left.rows))
