"""The features as commands, each from the start of its process to its exit."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from benchmarks.features.driver import Driver


class CommandLine(Driver):
    def help(self) -> None:
        assert "mine" in self._run("--help")

    def read_molecules(self) -> None:
        assert self._ask("describe", self.input.source)["labels"]

    def read_table(self) -> None:
        assert self._ask("describe", self.input.table)["rows"] == self.input.dataset.rows

    def search(self, **settings: Any) -> None:
        assert self._ask("mine", self._data, "--no-validate", **self.input.aimed(settings))["rules"]

    def validate(self) -> None:
        assert self._ask("mine", self._data, target=self.input.target)["validation"]

    def combine(self) -> None:
        options = ("--no-validate", "--front")
        assert self._ask("combine", self._data, *options, target=self.input.target)["front"]

    def validate_combination(self) -> None:
        assert self._ask("combine", self._data, target=self.input.target)["validation"]

    def atlas(self) -> None:
        assert len(self._ask("atlas", self.input.two_labels)["labels"]) == 2

    def whole_atlas(self) -> None:
        assert len(self._ask("atlas", self._data, min_positives=50)["labels"]) == 31

    def apply(self) -> None:
        applied = self._ask("apply", self.input.rule_file, self.input.other_table)
        assert len(applied["rows"]) == self.input.dataset.rows

    def transfer(self) -> None:
        files = (self.input.rule_file, self.input.other_table)
        assert self._ask("transfer", *files, mined_on=self.input.table)["scores"]

    def report(self) -> None:
        path = self.input.folder / "report.html"
        self._ask("combine", self._data, "--no-validate", target=self.input.target, report=path)
        assert "<svg" in path.read_text()

    @property
    def _data(self) -> Path:
        return self.input.source if self.input.reads_source else self.input.table

    def _ask(self, *words: object, **options: object) -> Any:
        flags = (f"--{name.replace('_', '-')}={value}" for name, value in options.items())
        return json.loads(self._run(*words, *flags, "--format=json"))

    def _run(self, *words: object) -> str:
        line = [sys.executable, "-m", "scenthound", *map(str, words)]
        with self.timing():
            done = subprocess.run(line, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout
