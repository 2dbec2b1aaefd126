"""Which of a file's first rows names the columns."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import takewhile, zip_longest
from statistics import median_high

from scenthound.datasets import names
from scenthound.datasets.numbers import is_no_value
from scenthound.datasets.report import Report
from scenthound.datasets.spelling import tidy
from scenthound.errors import InputError

SAMPLE_ROWS = 200
_TITLE_ROWS = 10
_NUMBER = re.compile(r"[-+−]?[\d.,]*\d([eE][-+]?\d+)?")
# Also with a unit, a spread or a limit of detection.
_MEASUREMENT = re.compile(r"[-+−<>≤≥=~(. ]*(\d|inf$)", re.IGNORECASE)
_UNIT = re.compile(
    r"[(\[{](?![\d.,]+\)).*[)\]}]|[^\s\d/]{1,6}/[^\s/]{1,6}|[01]/[01]|%|°[CF]?|Å[²³23]?|(?i:units?:?)"
    r"|k?Da|k?Pa|Hz|pp[mbt]|mmHg|a\.u\.|min|[kmµμun](g|[lLM]|m|s|V|mol)"
)


def find_header(
    name: str, sample: Sequence[Sequence[str]], chosen: int | None, report: Report
) -> tuple[list[str], int]:
    """The header's cells, and how many rows come before the data."""
    tidied = cache(tidy)  # A wide table has a million cells here, and few that differ.
    rows = [list(map(tidied, row)) for row in sample]
    if not any(map(any, rows)):
        raise InputError(f"{name} is empty.")
    if chosen == 0:
        return [], 0
    if chosen and chosen > len(rows):
        raise InputError(f"{name} has no row {chosen} to take the column names from.")
    rows[:_TITLE_ROWS] = map(_completed, rows[:_TITLE_ROWS], [[], *rows])
    position = chosen - 1 if chosen else _below_titles(rows, sample, _first_full_row(rows))
    header = rows[position]
    above = [number for number, row in enumerate(rows[:position], 1) if any(row)]
    report.add("note", f"Skipped above the header of {name}", above)
    if not chosen and _is_data(header, rows[position + 1 :]):
        if not any(map(names.looks_like_smiles, header)):
            raise InputError(
                f"Row {position + 1} of {name} holds numbers where the column names should be. "
                "Add a header, or give its row, 0 for none (--header-row)."
            )
        report.note(f"{name} has no header, so its columns are numbered")
        return [], position
    if _states_units(rows[position + 1 :]):
        report.add("note", f"Skipped the units under the header of {name}", [position + 2])
        return header, position + 2
    if not chosen and _numeric_columns(rows[position + 1 :]):
        text = f"Words above the numbers of {name} were taken for data, not names (--header-row)"
        report.add("note", text, [at + 1 for at in _rows_of_names(rows, position)])
    return header, position + 1


def _completed(row: list[str], upper: list[str]) -> list[str]:
    """In a header of two rows, a column that is in no group has its name in the upper one."""
    pairs = list(zip_longest(row, upper, fillvalue=""))
    grouped = any(own and not above for own, above in pairs) and sum(map(bool, upper)) > 1
    if not grouped or row[0] or _is_comment(upper) or any(map(_NUMBER.fullmatch, row + upper)):
        return row
    return [own or above for own, above in pairs]


def _first_full_row(rows: list[list[str]]) -> int:
    filled = [0 if _is_comment(row) else sum(map(bool, row)) for row in rows]
    if not any(filled):
        return next(position for position, row in enumerate(rows) if any(row))
    usual = median_high([count for count in filled if count][-50:])
    if usual == 1 and max(filled) > 1:
        usual = 2  # A short table under a long title, or one whose cells are mostly empty.
    for position, (row, count) in enumerate(zip(rows, filled, strict=True)):
        # Exported row names have no header of their own.
        if count >= usual or (count and count + 1 == usual and not row[0]):
            return position
        if count > max(1, usual // 2) and _heads_numbers(row, rows[position + 1 :]):
            return position
    raise AssertionError("some row is at least as full as the median")


def _rows_of_names(rows: list[list[str]], first: int) -> list[int]:
    """The rows between `first` and the data that could name the columns as well."""
    numeric = _numeric_columns(rows[first + 1 :])
    filled = [at for at in range(first + 1, len(rows)) if any(rows[at])]
    above_data = takewhile(
        lambda at: not _holds_numbers(rows[at], numeric), filled[: _TITLE_ROWS if numeric else 1]
    )
    return [at for at in above_data if _could_name_columns(rows[at], rows[at + 1 :])]


def _below_titles(rows: list[list[str]], sample: Sequence[Sequence[str]], first: int) -> int:
    """A title can have as many cells as the table. Without a sign of one, `first` is the header."""
    best = first
    for at in _rows_of_names(rows, first):
        upper, lower = rows[best], rows[at]
        familiar = any(map(names.is_familiar, lower)) and not any(map(names.is_familiar, upper))
        # Exported row names have no header of their own.
        names_more = len({*lower} - {""}) > len({*upper} - {""}) + (not upper[0])
        set_apart = not any(rows[at - 1]) or _is_sentence(sample[best]) > _is_sentence(sample[at])
        if familiar or ((names_more or set_apart) and _numeric_columns(rows[at + 1 :])):
            best = at
    return best


def _is_sentence(row: Sequence[str]) -> bool:
    """Split at its commas, each of which had a space after it."""
    return all(cell.startswith(" ") for cell in row[1:] if cell)


def _numeric_columns(rows: list[list[str]]) -> list[int]:
    columns = (list(filter(None, each)) for each in zip_longest(*rows[: _TITLE_ROWS * 3]))
    return [
        position
        for position, cells in enumerate(columns)
        if 2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in cells) > len(cells)
    ]


def _holds_numbers(row: list[str], numeric: list[int]) -> bool:
    count = sum(bool(_MEASUREMENT.match(row[at])) for at in numeric if at < len(row))
    return 2 * count >= max(len(numeric), 1)


def _could_name_columns(row: list[str], below: list[list[str]]) -> bool:
    """Different words, none of which its column repeats, over all the columns that are in use."""
    cells = list(filter(None, row))
    widest = max((sum(map(bool, each)) for each in below), default=len(cells) + 1)
    return (
        len(set(cells)) >= widest
        and not any(map(_NUMBER.fullmatch, cells))
        and not any(is_no_value(cell) or _UNIT.fullmatch(cell) for cell in cells)
        and not any(a and a == b for each in below for a, b in zip(row, each, strict=False))
    )


def _states_units(rows: list[list[str]]) -> bool:
    """The first of these rows has nothing but units, and one of them stands above numbers."""
    first = rows[0] if rows else []
    units = [at for at, cell in enumerate(first) if not is_no_value(cell)]
    return all(_UNIT.fullmatch(first[at]) for at in units) and any(
        at in units for at in _numeric_columns(rows[1:])
    )


def _is_comment(row: list[str]) -> bool:
    return bool(row) and row[0].startswith("# ") and not re.match(r"# (of )?\w+$", row[0])


def _heads_numbers(row: list[str], below: list[list[str]]) -> bool:
    following = next((each for each in below if any(each)), [])
    return not any(map(_NUMBER.fullmatch, row)) and any(map(_NUMBER.fullmatch, following))


def _is_data(header: list[str], below: list[list[str]]) -> bool:
    cells = [cell for cell in header if cell]
    if all(map(_NUMBER.fullmatch, cells)):
        return cells != [str(position) for position in range(len(cells))]
    if any(map(names.is_structure, cells)):
        return False
    # C, N and CO head columns more often than they are molecules.
    sure = len(cells) == 1 or any(map(_NUMBER.fullmatch, cells))
    for position, cell in enumerate(header):
        if names.looks_like_smiles(cell) and (sure or len(cell) > 2):
            column = [row[position] for row in below if position < len(row) and row[position]]
            smiles = sum(map(names.looks_like_smiles, column))
            if (column or len(cells) == 1) and smiles >= 0.7 * len(column):
                return True
    return False
