"""How a table was read, as a result to show or save."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from scenthound.analysis.output.sheets import Sheet
from scenthound.analysis.output.shown import Shown
from scenthound.datasets.dataset import Dataset


@dataclass(frozen=True, repr=False)
class Description(Shown):
    dataset: Dataset

    def to_json(self) -> dict[str, Any]:
        return self.dataset.describe()

    def sheets(self, brief: bool = False) -> Iterator[Sheet]:
        dataset, facts = self.dataset, self.to_json()
        keys = ["name", "kind", "role", "missing"]
        if any(column.definition for column in dataset.columns):
            keys.append("definition")
        columns = (
            each | {"definition": dataset.column(each["name"]).definition}
            for each in facts["columns"]
        )
        size = f"{dataset.rows:,} rows, {len(dataset.descriptors):,} descriptors"
        yield Sheet.of(columns, keys, size if brief else "Columns")
        yield Sheet(["label", "positives"], list(facts["labels"].items()), "Labels")

    @property
    def remarks(self) -> Sequence[str]:
        if self.dataset.labels:
            return ()
        return ["No labels were found. Name them with --labels, or mine with --target."]
