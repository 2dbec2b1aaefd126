"""Whether 1,234 is a little over one or over a thousand."""

import numpy as np
from numpy.typing import NDArray

from scenthound.datasets.numbers import (
    Mark,
    Numbers,
    may_group_digits,
    read_numbers,
    shows_decimal_point,
)
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.table import Cells, Table
from scenthound.errors import InputError


class DecimalMarks:
    """A column that does not show its decimal mark takes that of the others."""

    def __init__(self, table: Table, options: ImportOptions) -> None:
        self._table, self._chosen = table, options.decimal
        self._shown: set[Mark] | None = None
        self.with_comma: list[str] = []

    def _elsewhere(self) -> set[Mark]:
        if self._shown is None:
            self._shown = set()
            for cells in self._table.columns.values():
                sample = Cells(cells.distinct[:1_000], cells.codes[:0])
                numbers = read_numbers(sample)
                if numbers.is_number.mean() >= 0.5:
                    self._shown |= numbers.evident_marks
                    if shows_decimal_point(sample):
                        self._shown.add("point")
        return self._shown

    def read(self, name: str, numbers: Numbers) -> NDArray[np.float64]:
        cells = self._table.columns[name]
        if numbers.comma is None:
            if not may_group_digits(cells):
                return numbers.point
            if self._chosen == "point" or (
                self._chosen == "auto" and "comma" not in self._elsewhere()
            ):
                return numbers.point
            numbers = read_numbers(cells, with_comma=True)
        marks = (
            {self._chosen} if self._chosen != "auto" else numbers.evident_marks or self._elsewhere()
        )
        if len(marks) != 1 and numbers.ambiguous.any():
            row = int(np.argmax(numbers.ambiguous[cells.codes]))
            raise InputError(
                f"“{cells.cell(row)}” in row {self._table.row_numbers[row]} of column “{name}” "
                "could have a decimal mark or a thousands mark. "
                "Choose the decimal mark (--decimal point or comma)."
            )
        if "comma" in marks:
            self.with_comma.append(name)
        return numbers.read("comma" if "comma" in marks else "point")
