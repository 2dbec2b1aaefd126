"""An atlas as JSON, as a table, and as a map of labels by descriptors."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Any, Literal, NamedTuple

from scenthound.analysis.conditions import Condition, Interval
from scenthound.analysis.output.reports import render_report
from scenthound.analysis.output.sheets import Sheet
from scenthound.analysis.output.shown import Shown
from scenthound.analysis.provenance import provenance
from scenthound.analysis.rules import Rule, columns_of
from scenthound.analysis.validation.verdict import Validation
from scenthound.datasets.dataset import Dataset
from scenthound.resources import resource_folder

Entry = dict[str, Any]  # the JSON of `combine`, with its label
Lean = Literal["more", "less", "certain"]


class Cell(NamedTuple):
    """How one label's rules use one column."""

    lean: Lean
    conditions: list[str]
    folds: int | None  # in which the column came up again


class Line:
    """One label's entry, read."""

    def __init__(self, entry: Entry) -> None:
        self.label, self.counts = entry["label"], entry
        self.rules = [Rule.model_validate(rule) for rule in entry["rules"]]
        self.validation = entry["validation"] and Validation.model_validate(entry["validation"])

    @property
    def verdict(self) -> str:
        unjudged = "not validated" if self.rules else "no rule found"
        return str(self.validation.verdict) if self.validation else unjudged

    @property
    def is_chance(self) -> bool:
        return bool(self.validation) and not self.validation.above_noise_floor

    @cached_property
    def cells(self) -> dict[str, Cell]:
        cells = {}
        for column in columns_of(self.rules):
            used = [c for rule in self.rules for c in rule.conditions if c.column == column]
            lean, *others = set(map(_lean, used))
            folds = self.validation.column_recurrence.get(column, 0) if self.validation else None
            cells[column] = Cell("certain" if others else lean, [c.text for c in used], folds)
        return cells


def _lean(condition: Condition) -> Lean:
    if not isinstance(condition, Interval) or (condition.min is None) == (condition.max is None):
        return "certain"
    return "more" if condition.max is None else "less"


@dataclass(frozen=True, repr=False)
class Atlas(Shown):
    dataset: Dataset
    wanted: Sequence[str]
    entries: Mapping[str, Entry]  # by label; it may hold others too

    @property
    def labels(self) -> list[Entry]:
        return [self.entries[label] for label in self.wanted if label in self.entries]

    @property
    def unfinished(self) -> list[str]:
        return [label for label in self.wanted if label not in self.entries]

    @cached_property
    def lines(self) -> list[Line]:
        """The label that is best predicted comes first."""
        return sorted(map(Line, self.labels), key=lambda line: -_held_out(line.counts))

    @property
    def mean_cross_validated(self) -> float | None:
        """A label for which no rule was found counts as 0."""
        if not any(entry["validation"] for entry in self.labels):
            return None
        return fmean(map(_held_out, self.labels))

    @cached_property
    def map_columns(self) -> list[str]:
        """The descriptors in rules that beat chance, the most used first."""
        uses = Counter(name for line in self.lines if not line.is_chance for name in line.cells)
        return [name for name, _ in uses.most_common()]

    @property
    def summary(self) -> str:
        if (mean := self.mean_cross_validated) is None:
            return "Not validated: the scores are on the mined rows, and are not predictions."
        real = sum(bool(line.validation) and not line.is_chance for line in self.lines)
        return (
            f"Better than chance: {real} of {len(self.lines)}. "
            f"The mean F1 on held-out rows is {mean:.3f}."
        )

    def to_json(self) -> dict[str, Any]:
        rules = [rule for line in self.lines if not line.is_chance for rule in line.rules]
        return {
            **provenance(self.dataset, rules),
            "rules": [rule.model_dump(mode="json") for rule in rules],
            "labels": self.labels,
            "mean_cross_validated": self.mean_cross_validated,
            "unfinished": self.unfinished,
        }

    def sheets(self, brief: bool = False) -> Iterator[Sheet]:
        header = ["label", "positives", "mined f1", "held out", "chance", "verdict", "rules"]
        rows = [
            [
                line.label,
                line.counts["positives"],
                line.counts["f1"],
                line.validation and line.validation.cross_validated,
                line.validation and line.validation.noise_floor,
                line.verdict,
                "\n".join(rule.text for rule in line.rules),
            ]
            for line in self.lines
        ]
        yield Sheet(header, rows, "" if brief else "Atlas")

    @property
    def remarks(self) -> Sequence[str]:
        stopped = f"Stopped after {len(self.labels)} of {len(self.wanted)} labels."
        return [self.summary] * bool(self.labels) + [stopped] * bool(self.unfinished)

    @property
    def reading_notes(self) -> Sequence[str]:
        return self.dataset.notes

    def to_html(self) -> str:
        """A report that stands alone."""
        style = resource_folder("frontend") / "static" / "css" / "atlas.css"
        return render_report("atlas.html", atlas=self, style=style.read_text(encoding="utf-8"))


def _held_out(entry: Entry) -> float:
    return float(entry["validation"]["cross_validated"]) if entry["validation"] else 0.0
