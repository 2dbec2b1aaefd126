"""The account of an import: what was done, and to which rows of the file."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

# Told what is being done, and the share of that stage that is finished.
Progress = Callable[[str, float], None]
# dropped and merged findings take rows out of the dataset, each row once; the others do not.
Effect = Literal["dropped", "merged", "changed", "note"]


@dataclass(frozen=True)
class Finding:
    effect: Effect
    text: str
    count: int = 0
    rows: str = ""  # every row concerned, as "2–5, 9"

    @property
    def summary(self) -> str:
        if not self.count:
            return f"{self.text}."
        spans = self.rows.split(", ", 8)
        shown = ", ".join(spans[:8]) + (f", … ({self.count:,} in all)" if len(spans) > 8 else "")
        return f"{self.text}: row{'s' if self.count > 1 else ''} {shown}."


@dataclass
class Report:
    progress: Progress = lambda stage, share: None
    findings: list[Finding] = field(default_factory=list)
    # What else the user could have chosen, by option: the sheets, the join keys.
    choices: dict[str, list[str]] = field(default_factory=dict)

    def note(self, text: str) -> None:
        self.findings.append(Finding("note", text))

    def add(self, effect: Effect, text: str, row_numbers: ArrayLike) -> None:
        """Records a finding, if it concerns any row."""
        rows = np.unique(np.asarray(row_numbers, dtype=np.int64))
        if len(rows):
            breaks = np.diff(rows) > 1
            firsts, lasts = rows[np.r_[True, breaks]].tolist(), rows[np.r_[breaks, True]].tolist()
            spans = (f"{a}–{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))
            self.findings.append(Finding(effect, text, len(rows), ", ".join(spans)))


def listing(names: Iterable[str], most: int = 6) -> str:
    """Some names in quotes, and how many more there are."""
    every = list(names)
    shown = ", ".join(f"“{name if len(name) <= 60 else name[:59] + '…'}”" for name in every[:most])
    return shown + (f" and {len(every) - most:,} more" if len(every) > most else "")
