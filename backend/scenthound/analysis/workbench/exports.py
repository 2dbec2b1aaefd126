"""A rule or a combination as a file to keep: JSON, CSV, Excel or a report."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from scenthound.analysis.output.sheets import Sheet
from scenthound.analysis.output.shown import Shown
from scenthound.analysis.rule_set import RuleSet
from scenthound.analysis.rules import columns_of
from scenthound.datasets.dataset import Column

Format = Literal["json", "csv", "rows.csv", "xlsx", "html"]
Cell = float | str | None
_OUTCOMES = np.array(["correct rejection", "miss", "false alarm", "hit"])


@dataclass(frozen=True, repr=False)
class Export(Shown):
    found: RuleSet
    name: str = ""
    note: str = ""
    # Where the rules came from: each has a `name` and, if it was a search, its `settings`.
    sources: Sequence[Mapping[str, Any]] = ()

    def to_json(self) -> dict[str, Any]:
        about = {"name": self.name, "note": self.note, "sources": list(self.sources)}
        return about | self.found.to_json()

    def sheets(self, brief: bool = False) -> Iterator[Sheet]:
        yield self.rules()
        yield self.rows()

    def to_html(self) -> str:
        from scenthound.analysis.workbench.report import rule_report

        return rule_report(self)

    def to_bytes(self, form: str) -> bytes:
        return self.rows().to_csv_file() if form == "rows.csv" else super().to_bytes(form)

    @property
    def columns(self) -> list[Column]:
        return [self.found.goal.dataset.column(name) for name in columns_of(self.found.rules)]

    def rules(self) -> Sheet:
        return replace(self.found.sheet(), title="Rules")

    def rows(self) -> Sheet:
        """Every row of the dataset: its outcome, the rules that cover it, and their columns."""
        goal, dataset = self.found.goal, self.found.goal.dataset
        outcomes = _OUTCOMES[2 * self.found.cover + goal.positives]
        beside = [c for c in dataset.columns if c.kind == "structure" or c.name in goal.labels]
        columns = [
            ("row", dataset.row_numbers.tolist()),
            ("name", dataset.row_names),
            ("outcome", outcomes.tolist()),
            *((r.text, r.matches(dataset).astype(int).tolist()) for r in self.found.rules),
            *((column.name, cells_of(column)) for column in (*self.columns, *beside)),
        ]
        return Sheet.of_columns(columns, "Rows")

    def about(self) -> Sheet:
        dataset = self.found.goal.dataset
        facts: list[tuple[str, Cell]] = [
            ("name", self.name),
            ("note", self.note),
            ("dataset", dataset.name + (" (model-labelled)" if dataset.model_labelled else "")),
            ("rows", dataset.rows),
            ("scores", "on the rows that the rules were made from: not a prediction"),
            ("descriptor definitions", dataset.descriptor_set),
            *((column.name, column.definition) for column in self.columns),
            *(("import", note) for note in dataset.notes),
            *(("source", _source_text(source)) for source in self.sources),
        ]
        return Sheet(["about", "value"], [fact for fact in facts if fact[1]], "About")


def _source_text(source: Mapping[str, Any]) -> str:
    settings = (source.get("settings") or {}).items()
    given = ", ".join(f"{name} = {value}" for name, value in settings if value not in (None, []))
    return f"{source['name']}: {given}" if given else str(source["name"])


def cells_of(column: Column) -> list[Cell]:
    """Numbers stay numbers, and a missing value is an empty cell."""
    if column.kind != "numeric":
        return [text or None for text in column.texts()]
    values, cells = column.values, column.values.astype(object)
    whole = (values == values.round()) & (np.abs(values) < 2**53)
    cells[whole], cells[~column.present] = values[whole].astype(np.int64), None
    return list(cells.tolist())
