"""Tries saved rules on new rows: which rule fired, and why."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from scenthound.analysis.conditions import Interval
from scenthound.analysis.output.sheets import Sheet, rule_sheet
from scenthound.analysis.output.shown import Shown
from scenthound.analysis.rule_file import RuleFile
from scenthound.analysis.rules import Rule
from scenthound.analysis.settings import Settings
from scenthound.analysis.workbench.exports import cells_of
from scenthound.datasets.dataset import Column, Dataset
from scenthound.datasets.load import Location, load
from scenthound.datasets.spelling import find_name
from scenthound.datasets.targets import find_target
from scenthound.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

    from scenthound.analysis.task import Task

Data: TypeAlias = "Dataset | Location | Sequence[Location] | pd.DataFrame"


@dataclass(frozen=True)
class _Outcome:
    fired: list[Rule]
    undecided: list[Rule]  # these fail on nothing but missing values

    @cached_property
    def prediction(self) -> str:
        said = (" ".join([r.direction or "", " + ".join(r.labels)]).strip() for r in self.fired)
        return "; ".join(dict.fromkeys(said)) or ("cannot tell" if self.undecided else "")

    @cached_property
    def reasons(self) -> str:
        return "\n".join(rule.text for rule in self.fired)


@dataclass(frozen=True, repr=False)
class Applied(Shown):
    file: RuleFile
    dataset: Dataset  # every row that was given
    rescored: Mapping[str, Rule]  # by id, for the rules whose labels the data has
    notes: list[str]

    @property
    def rules(self) -> list[Rule]:
        return [self.rescored.get(rule.id, rule) for rule in self.file.rules]

    @cached_property
    def _outcomes(self) -> list[_Outcome]:
        """For each row. Rows with the same outcome share it, as there are far fewer of those."""
        dataset, rules = self.dataset, self.file.rules
        fired = np.array([rule.matches(dataset) for rule in rules])
        possible = np.ones_like(fired)
        for rule, rows in zip(rules, possible, strict=True):
            for condition in rule.conditions:
                rows &= condition.matches(dataset) | ~dataset.column(condition.column).present

        @cache
        def outcome(states: bytes) -> _Outcome:
            """A state is 2 for a rule that fired, and 1 for one that was only possible."""
            by_state = ([r for r, s in zip(rules, states, strict=True) if s == n] for n in (2, 1))
            return _Outcome(*by_state)

        return [outcome(row.tobytes()) for row in (fired.astype(np.uint8) + possible).T]

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        dataset = self.dataset
        values = {name: dataset.column(name).texts() for name in self.file.columns}
        return [
            {
                **{key: cells[at] for key, cells in self._about.items()},
                "matches": [rule.id for rule in outcome.fired],
                "undecided": [rule.id for rule in outcome.undecided],
                "values": {name: texts[at] or None for name, texts in values.items()},
            }
            for at, outcome in enumerate(self._outcomes)
        ]

    @cached_property
    def _about(self) -> dict[str, Sequence[Any]]:
        dataset = self.dataset
        smiles = {"smiles": dataset.structures.texts()} if dataset.structures else {}
        return {"row": dataset.row_numbers.tolist(), "name": dataset.row_names, **smiles}

    def to_json(self) -> dict[str, Any]:
        return {
            "rules": [
                rule.model_dump(mode="json") | {"rescored": rule.id in self.rescored}
                for rule in self.rules
            ],
            "rows": self.rows,
            "notes": self.notes,
        }

    def sheets(self, brief: bool = False) -> Iterator[Sheet]:
        yield self._row_sheet(brief)
        rules = rule_sheet([rule.model_dump() for rule in self.rescored.values()], brief)
        if rules.rows:
            yield replace(rules, title="Rules, rescored on this data")

    @property
    def remarks(self) -> Sequence[str]:
        return self.notes

    def _row_sheet(self, brief: bool) -> Sheet:
        """A row for each row given. Unless brief, with the values that the rules looked at."""
        used = [] if brief else self.file.columns
        columns = [
            *((key, cells) for key, cells in self._about.items() if key != "smiles" or not brief),
            ("prediction", [each.prediction for each in self._outcomes]),
            ("rules that fired", [each.reasons for each in self._outcomes]),
            *((name, cells_of(self.dataset.column(name))) for name in used),
        ]
        return Sheet.of_columns(columns, "Rows")


def apply_rules(file: RuleFile, data: Data, options: Mapping[str, Any] | None = None) -> Applied:
    """`options` are those of `load`; what the rules' descriptors need is added to them."""
    reading = dict(options or {})
    every = read_for(file, data, reading | {"keep_rows": True})
    rescored = _rescored(file, every)
    notes = list(every.notes)
    if rescored and not isinstance(data, Dataset):
        # Repeats, and rows without a structure or a label, count here as they would in mining.
        aimed = {"target": file.settings.target} if len(rescored) == len(file.rules) else {}
        ordinary = read_for(file, data, aimed | reading)
        rescored = _rescored(file, ordinary)
        if ordinary.rows != every.rows:
            notes.append(
                f"All {every.rows:,} rows were tried. The rules are rescored on the "
                f"{ordinary.rows:,} that an import keeps."
            )
    if 0 < len(rescored) < len(file.rules):
        notes.append("Rules whose label this data lacks are not rescored.")
    if file.model_labelled:
        notes.append("These rules were made on model-labelled data.")
    return Applied(file, every, rescored, notes)


def read_for(file: RuleFile, data: Data, options: Mapping[str, Any]) -> Dataset:
    """Refuses data in which the rules' columns are absent, or mean something else."""
    dataset = data if isinstance(data, Dataset) else load(data, **file.import_options(options))
    file.check(dataset)
    spellings = {
        (condition.column, value.casefold()): value
        for condition in file.conditions
        if not isinstance(condition, Interval)
        for value in condition.values
    }
    return replace(dataset, columns=tuple(_respelt(each, spellings) for each in dataset.columns))


def _respelt(column: Column, spellings: Mapping[tuple[str, str], str]) -> Column:
    """Categories take the rules' letter case, unless the data has that spelling too."""
    present = set(column.categories)
    wanted = [spellings.get((column.name, each.casefold()), each) for each in column.categories]
    pairs = zip(column.categories, wanted, strict=True)
    return replace(column, categories=tuple(old if new in present else new for old, new in pairs))


def _rescored(file: RuleFile, dataset: Dataset) -> dict[str, Rule]:
    # An import sets aside a column that does not vary, as in a few new rows it may not.
    used = set(file.columns)
    columns = (replace(c, role="descriptor") if c.name in used else c for c in dataset.columns)
    dataset = replace(dataset, columns=tuple(columns))

    @cache
    def task_for(target: str | None) -> "Task":
        rows, number = dataset, None
        if target:
            found = find_target(dataset, target, file.settings.max_labels > 1)
            rows = replace(found.dataset, unrecorded={})  # or the task asks for every other label
            number = found.name if found.is_numeric else None
        from scenthound.analysis.task import Task  # loads numba, which unlabelled rows do not need

        # A search needs a label that varies, but a count does not: known musks show recall.
        scoring = file.scoring or Settings(measure="mean-shift" if number else "f1")
        return Task(rows, scoring.model_copy(update={"target": number}))

    found = {}
    for rule in file.rules:
        # The rows count as they did in mining, which leaves out those that lack its target.
        own = rule.labels[0] if len(rule.labels) == 1 else None
        for_every_label = file.scoring and not file.settings.target and own in dataset.labels
        with suppress(InputError):  # the data lacks the label
            task = task_for(None if for_every_label else own or file.settings.target)
            labels = [find_name(label, task.dataset.labels) or label for label in rule.labels]
            scored = task.score(rule.conditions, labels, rule.direction)
            # Under its own labels, whatever their case here, since its id depends on them.
            found[rule.id] = scored.model_copy(update={"labels": rule.labels})
    return found
