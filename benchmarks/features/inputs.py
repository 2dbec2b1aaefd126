"""The data that features are timed on, and the files that are derived from it."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import scenthound
from scenthound.datasets.dataset import Dataset

# Written before a SMILES, each hangs a group on its first atom.
GROUPS = ("FC", "ClC", "BrC", "NC", "SC", "N#CC", "FC(F)", "FCC", "NCC", "CSC", "CNC", "COCC")


@dataclass
class Input:
    source: Path  # as its owner has it
    target: str
    folder: Path  # for the derived files
    reads_source: bool = False  # on the command line, where `table` usually stands in

    @property
    def files(self) -> list[Path]:
        return sorted(self.source.iterdir()) if self.source.is_dir() else [self.source]

    @cached_property
    def dataset(self) -> Dataset:
        return scenthound.load(self.source)

    @cached_property
    def table(self) -> Path:
        """The dataset's descriptors and labels as numbers, with no structures to describe."""
        # Two-valued descriptors beside the labels would be taken for labels.
        columns = sorted(self.dataset.descriptors, key=lambda c: len(np.unique(c.values)) > 2)
        values = {column.name: column.values for column in (columns[-1], *columns)}
        labels = {name: mask.astype(int) for name, mask in self.dataset.labels.items()}
        return self._written("table.csv", pd.DataFrame(values | labels))

    @cached_property
    def other_table(self) -> Path:
        """As many rows, none of which `table` has."""
        rows = pd.read_csv(self.table)
        rows["molecular weight"] += 0.0001
        return self._written("other.csv", rows)

    @cached_property
    def two_labels(self) -> Path:
        """`table` with only its two commonest labels."""
        labels = self.dataset.labels
        rarer = sorted(labels, key=lambda name: labels[name].sum())[:-2]
        return self._written("two labels.csv", pd.read_csv(self.table).drop(columns=rarer))

    @cached_property
    def rule_file(self) -> Path:
        found = scenthound.combine(self.table, target=self.target, no_validate=True)
        found.save(path := self.folder / "rules.json")
        return path

    @property
    def rules(self) -> list[dict[str, Any]]:
        return list(json.loads(self.rule_file.read_bytes())["rules"])

    def aimed(self, settings: dict[str, Any]) -> dict[str, Any]:
        """With this target, unless the settings name another, or None for every label."""
        settings = {"target": self.target} | settings
        return {name: value for name, value in settings.items() if value is not None}

    def _written(self, name: str, rows: pd.DataFrame) -> Path:
        rows.to_csv(self.folder / name, index=False)
        return self.folder / name


def tenfold(molecules: Path, path: Path) -> Path:
    """Ten times the thesis's atlas: each molecule and four derivatives, which keep its odors."""
    rows = pd.read_csv(molecules)[["smiles", "odor_labels_filtered"]]
    random = np.random.default_rng(0)
    smiles = [
        group + parent
        for parent in rows["smiles"]
        for group in ("", *random.choice(GROUPS, 4, replace=False))
    ]
    odors = rows["odor_labels_filtered"].repeat(5).to_numpy()
    pd.DataFrame({"smiles": smiles, "odors": odors}).to_csv(path, index=False)
    return path


def long_table(path: Path) -> Path:
    """100,000 rows of 30 measurements, three of which explain the label."""
    random = np.random.default_rng(0)
    values = random.normal(size=(100_000, 30)).round(3)
    hit = values[:, :3].sum(axis=1) + random.normal(size=len(values)) > 2.5
    pd.DataFrame(values).add_prefix("x").assign(hit=hit.astype(int)).to_csv(path, index=False)
    return path


def prepare(name: str, data: Path, folder: Path) -> Input:
    archives = data / "pyrfume"
    leffingwell = archives / "leffingwell" / "leffingwell_data.csv"
    match name:
        case "small":
            return Input(archives / "keller_2016", "Garlic", folder)
        case "large":
            return Input(leffingwell, "woody", folder)
        case "tenfold":
            return Input(tenfold(leffingwell, folder / "molecules.csv"), "woody", folder)
        case "olfaction":
            return Input(data / "benchmarks" / "olfaction.csv", "musk", folder, reads_source=True)
        case "Arctander":
            return Input(archives / "arctander_1960", "musky", folder, reads_source=True)
        case "100,000 rows":
            return Input(long_table(folder / "long.csv"), "hit", folder)
        case _:
            return Input(Path("demo"), "musk", folder, reads_source=True)
