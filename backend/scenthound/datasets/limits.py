"""How much an import takes. Anything larger is refused before the work is done."""

from scenthound.errors import InputError

MAX_BYTES = 1_000_000_000
MAX_UNPACKED_BYTES = 2_000_000_000
MAX_FILES = 1_000
MAX_ROWS = 10_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = 500_000_000
# For workbooks, ARFF and SDF, whose libraries make a Python object of every cell.
MAX_CELLS_AS_OBJECTS = 50_000_000
MAX_LABELS = 5_000
MAX_MOLECULES = 500_000


def check(subject: str, count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise InputError(f"{subject} has {count:,} {unit}, and the limit is {limit:,}.")


def check_shape(subject: str, rows: int, columns: int, as_objects: bool = False) -> None:
    check(subject, columns, MAX_COLUMNS, "columns")
    check(subject, rows, MAX_ROWS, "rows")
    check(subject, rows * columns, MAX_CELLS_AS_OBJECTS if as_objects else MAX_CELLS, "cells")
