"""The features as calls of the Python API, on a dataset that is already loaded."""

import subprocess
import sys
from typing import Any

import scenthound
from benchmarks.features.driver import Driver
from scenthound.datasets.chemistry import descriptors

FIRST_USE = """
import scenthound
assert scenthound.mine(scenthound.load("demo"), target="musk", no_validate=True).rules
"""


class Library(Driver):
    def launch(self) -> None:
        with self.timing():
            subprocess.run([sys.executable, "-c", FIRST_USE], check=True)

    def read_molecules(self) -> None:
        descriptors._readable_values.cache_clear()
        with self.timing():
            self.input.dataset = scenthound.load(self.input.source)
        assert self.input.dataset.structures

    def read_table(self) -> None:
        table = self.input.table
        with self.timing():
            dataset = scenthound.load(table)
        assert dataset.labels.keys() == self.input.dataset.labels.keys()

    def search(self, **settings: Any) -> None:
        assert self._call(scenthound.mine, no_validate=True, **self.input.aimed(settings)).rules

    def validate(self) -> None:
        assert self._call(scenthound.mine, target=self.input.target).validation

    def combine(self) -> None:
        dataset = self.input.dataset
        with self.timing():
            found = scenthound.combine(dataset, target=self.input.target, no_validate=True)
            assert found.trade_offs().front.points

    def validate_combination(self) -> None:
        assert self._call(scenthound.combine, target=self.input.target).validation

    def atlas(self) -> None:
        dataset = scenthound.load(self.input.two_labels)
        with self.timing():
            assert len(scenthound.atlas(dataset).labels) == 2

    def apply(self) -> None:
        rules, table = self.input.rule_file, self.input.other_table
        with self.timing():
            assert len(scenthound.apply(rules, table).to_frame()) == self.input.dataset.rows

    def transfer(self) -> None:
        rules, table = self.input.rule_file, self.input.other_table
        with self.timing():
            assert scenthound.transfer(rules, table, self.input.table).to_json()["scores"]

    def seal(self) -> None:
        assert self._call(scenthound.seal).data.rows < self.input.dataset.rows

    def _call(self, function: Any, **options: Any) -> Any:
        dataset = self.input.dataset
        with self.timing():
            return function(dataset, **options)
