"""The JSON that `mine`, `combine` and the workbench write, read back and checked against data."""

import json
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, Field, ValidationError

from scenthound.analysis.conditions import Condition, kinds_needed
from scenthound.analysis.provenance import RULES_FORMAT, Computed, Provenance
from scenthound.analysis.rules import Rule
from scenthound.analysis.settings import MeasureName, Settings
from scenthound.datasets.dataset import Column, Dataset
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.report import listing
from scenthound.errors import InputError
from scenthound.options import first_fault, parse_options

MAX_BYTES = 50_000_000


class _Scoring(BaseModel):
    """The settings that a rule's quality depends on. The others may come and go."""

    target: str | None = None
    max_labels: int = Field(1, ge=1, le=1_000)
    measure: MeasureName | None = None
    x_beta: float | None = Field(None, ge=0)
    l_beta: float | None = Field(None, gt=0)


class RuleFile(Provenance):
    rules: tuple[Rule, ...]
    settings: _Scoring = _Scoring()

    @classmethod
    def read(cls, content: bytes | dict[str, Any]) -> Self:
        if isinstance(content, bytes) and len(content) > MAX_BYTES:
            raise InputError(f"A file of rules holds at most {MAX_BYTES // 10**6} MB.")
        try:
            # json.loads also takes the UTF-16 that PowerShell's redirection writes.
            document = json.loads(content) if isinstance(content, bytes) else content
        except (ValueError, RecursionError):
            raise InputError(
                "The rules are not JSON. Save or export them as a .json file."
            ) from None
        stated = document.get("format") if isinstance(document, dict) else None
        if isinstance(stated, int) and stated > RULES_FORMAT:
            raise InputError("These rules were saved by a newer Scenthound. Upgrade to use them.")
        try:
            file = cls.model_validate(document)
        except ValidationError as error:
            fault = first_fault(error.errors(), "its top level")
            raise InputError(f"This is not a file of rules ({fault}).") from None
        if not file.rules:
            raise InputError("The file holds no rules.")
        return file

    @classmethod
    def open(cls, path: str | PathLike[str]) -> Self:
        try:
            with Path(path).open("rb") as file:
                return cls.read(file.read(MAX_BYTES + 1))
        except OSError as error:
            raise InputError(f"The rules “{path}” cannot be read: {error.strerror}.") from None

    @property
    def conditions(self) -> list[Condition]:
        return [condition for rule in self.rules for condition in rule.conditions]

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(condition.column for condition in self.conditions))

    @property
    def scoring(self) -> Settings | None:
        return Settings(**self.settings.model_dump()) if self.settings.measure else None

    def import_options(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The given options of `load`, with what makes new data yield the rules' columns."""
        options = parse_options(ImportOptions, given)
        computed = self.computed or {}
        kinds = kinds_needed(each for each in self.conditions if each.column not in computed)
        needed: dict[str, Any] = {"kinds": kinds | options.kinds}
        if computed:
            from scenthound.datasets.chemistry.descriptors import OWN_FAMILY, RDKIT_FAMILY

            own = {name: c.smarts for name, c in computed.items() if c.family == OWN_FAMILY}
            needed["smarts"] = own | options.smarts
            needed["all_rdkit"] = any(each.family == RDKIT_FAMILY for each in computed.values())
        return dict(given) | needed

    def check(self, dataset: Dataset) -> None:
        """Refuses data in which a column of the rules is absent, or means something else."""
        if self.computed and dataset.structures is None:
            raise InputError(
                f"These rules use {listing(self.computed)}, computed from structures, "
                "and the data has no column of SMILES."
            )
        if self.computed and dataset.descriptor_set != self.descriptor_set:
            raise InputError(
                f"These rules were mined on the descriptor definitions “{self.descriptor_set}”, "
                f"and the data is described by “{dataset.descriptor_set}”. Thresholds do not "
                "carry between definitions: mine the rules again."
            )
        present = {column.name: column for column in dataset.columns}
        if absent := [name for name in self.columns if name not in present]:
            raise InputError(f"The data lacks columns that the rules use: {listing(absent)}.")
        if self.computed is not None:
            for name in self.columns:
                _check_same_meaning(self.computed.get(name), present[name])


def _check_same_meaning(then: Computed | None, now: Column) -> None:
    own = "a column of the table"
    if (then.family, then.smarts) == (now.family, now.smarts) if then else not now.family:
        return
    raise InputError(
        f"“{now.name}” is not defined as it was where the rules were mined "
        f"(there: {then.definition if then else own}; here: {now.definition or own}). "
        "Thresholds do not carry between definitions."
    )
