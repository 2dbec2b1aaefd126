"""The public tables that benchmarks run on, and the task set on each."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scenthound.datasets.dataset import Dataset
from scenthound.datasets.load import load

MAX_CONDITIONS = 5


@dataclass(frozen=True)
class Table:
    name: str
    target: str
    min_support: int
    # From earlier runs: the best quality that any search, any peer and SubDisc have reached,
    # and the diverse top 10 of a search for each next rule under the overlap limit.
    best_known: float
    peer_record: float
    subdisc_record: float
    diverse_reference: float
    measure: str = "wracc"
    wide: bool = False
    categorical: bool = False

    def load(self, data: Path) -> Dataset:
        return load(data / "benchmarks" / f"{self.name}.csv", labels=[self.target])

    def options(self, **others: Any) -> dict[str, Any]:
        """The table's task as search settings."""
        return {
            "target": self.target,
            "measure": self.measure,
            "min_support": self.min_support,
            "max_conditions": MAX_CONDITIONS,
        } | others


TABLES = {
    table.name: table
    for table in (
        Table("breast_cancer", "Benign", 10, 0.2113, 0.2098, 0.2083, 0.1116),
        Table("cal500", "Angry-Agressive", 10, 0.0450, 0.0450, 0.0450, 0.0416, wide=True),
        Table("emotions", "amazed-suprised", 10, 0.1211, 0.1187, 0.1187, 0.1097, wide=True),
        Table("ionosphere", "Good", 10, 0.2070, 0.2026, 0.2026, 0.1292, wide=True),
        Table("iris", "Iris-setosa", 10, 0.2222, 0.2222, 0.2222, 0.1222),
        Table("mushroom", "poisonous", 30, 0.1938, 0.1938, 0.1938, 0.1002, categorical=True),
        Table("nursery", "priority", 50, 0.0764, 0.0764, 0.0764, 0.0409, categorical=True),
        Table("tictactoe", "positive", 10, 0.0696, 0.0696, 0.0696, 0.0345, categorical=True),
        Table("yeast", "Class1", 20, 0.0843, 0.0811, 0.0811, 0.0777, wide=True),
        Table("olfaction", "musk", 15, 0.6316, 0.6170, 0.6170, 0.5532, measure="f1", wide=True),
    )
}
