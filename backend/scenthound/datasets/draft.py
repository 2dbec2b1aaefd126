"""A dataset in the making, whose rows can still be dropped or merged."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from scenthound.datasets.dataset import Column, Mask
from scenthound.datasets.labels.build import Labels
from scenthound.datasets.report import Effect, Report
from scenthound.errors import InputError


@dataclass
class Draft:
    columns: dict[str, Column]
    labels: Labels
    row_numbers: NDArray[np.int64]
    report: Report

    def with_role(self, role: str) -> list[Column]:
        return [column for column in self.columns.values() if column.role == role]

    def set_aside(self, names: list[str]) -> None:
        for name in names:
            self.columns[name] = replace(self.columns[name], role="ignored")

    def tell(self, effect: Effect, text: str, rows: Mask) -> None:
        self.report.add(effect, text, self.row_numbers[rows])

    def remove(self, effect: Effect, reasons: dict[str, Mask]) -> NDArray[np.intp]:
        """Takes rows out, each under the first reason that holds. Returns those that stay."""
        gone = np.zeros(len(self.row_numbers), dtype=np.bool_)
        for text, rows in reasons.items():
            self.tell(effect, text, rows & ~gone)
            gone |= rows
        if gone.all():
            causes = [each.summary for each in self.report.findings if each.effect == "dropped"]
            raise InputError(" ".join(["No row is left.", *causes]))
        kept = np.flatnonzero(~gone)
        if gone.any():
            for name, column in self.columns.items():
                self.columns[name] = replace(column, values=column.values[kept])
            self.labels, self.row_numbers = self.labels.take(kept), self.row_numbers[kept]
        return kept
