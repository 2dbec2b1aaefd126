"""A test set that is set aside before any work, for rules that a person steers or edits."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple, Protocol

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from scenthound.analysis.rules import Rule
from scenthound.analysis.validation.groups import Grouping, groups_of
from scenthound.analysis.validation.trial import Trial, try_rules
from scenthound.datasets.dataset import Column, Dataset, Mask
from scenthound.datasets.report import Finding
from scenthound.errors import InputError

_FEWEST_ROWS = 5
SEEN_BEFORE = "No longer blind: the sealed set had been opened before these rules were tested."
_MINED_ON_ALL = (
    "Not blind: these rules were counted on the sealed rows too. Mine the seal's `data`."
)


class SealOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    share: float = Field(0.2, ge=0.05, le=0.5, description="Of the rows. Default: 0.2.")
    folds_by: Grouping = Field("molecule", description="What is sealed whole, as in a fold.")
    seed: int = Field(0, ge=0, lt=2**53, description="The same seed seals the same rows.")


def sealed_rows(dataset: Dataset, options: SealOptions) -> Mask:
    """Whole groups, drawn without a look at any label."""
    groups = groups_of(dataset, options.folds_by)
    sizes, room = np.bincount(groups).tolist(), round(options.share * dataset.rows)
    chosen = np.zeros(len(sizes), dtype=np.bool_)
    for group in np.random.default_rng(options.seed).permutation(len(sizes)).tolist():
        if sizes[group] <= room:
            chosen[group], room = True, room - sizes[group]
    if (count := int(chosen[groups].sum())) < _FEWEST_ROWS:
        raise InputError(
            f"Only {count} of {dataset.rows} rows could be sealed: too few for a test."
        )
    return chosen[groups]


def split_off(dataset: Dataset, options: SealOptions) -> tuple[Dataset, Dataset]:
    """The rows to work on, which keep no trace of the others, and the sealed rows."""
    sealed = sealed_rows(dataset, options)
    rest = dataset.take(~sealed)
    note = f"{int(sealed.sum()):,} more rows of “{dataset.name}” are sealed as a test set"
    rest = replace(
        rest,
        name=f"{dataset.name} (test set sealed)",
        columns=tuple(map(_without_unused_categories, rest.columns)),
        report=(Finding("note", note),),
    )
    return rest, dataset.take(sealed)


def _without_unused_categories(column: Column) -> Column:
    if column.kind != "category":
        return column
    used = np.unique(column.values[column.present])
    codes = np.where(column.present, np.searchsorted(used, column.values), -1).astype(np.int32)
    return replace(column, values=codes, categories=tuple(column.categories[at] for at in used))


def seen(trial: Trial, why: str = SEEN_BEFORE) -> Trial:
    return replace(trial, blind=False, notes=(*trial.notes, why))


class HasRules(Protocol):
    @property
    def rules(self) -> Sequence[Rule]: ...


class Opening(NamedTuple):
    at: datetime
    trial: Trial


class Seal:
    """Work on `data`. `open` tests rules on the sealed rows, and `log` keeps each such look."""

    def __init__(self, dataset: Dataset, options: SealOptions) -> None:
        self.data, self._sealed = split_off(dataset, options)
        self.log: list[Opening] = []

    def __repr__(self) -> str:
        return f"{self._sealed.rows:,} rows are sealed, and {self.data.rows:,} are in `data`."

    def open(self, found: Rule | Sequence[Rule] | HasRules) -> Trial:
        given = [found] if isinstance(found, Rule) else found
        rules = given if isinstance(given, Sequence) else given.rules
        trial = try_rules(rules, self._sealed)
        if self.log:
            trial = seen(trial)
        elif any(map(self._counts_sealed_rows, rules)):
            trial = seen(trial, _MINED_ON_ALL)
        self.log.append(Opening(datetime.now(UTC), trial))
        return trial

    def _counts_sealed_rows(self, rule: Rule) -> bool:
        """A rule that was mined on the whole dataset betrays it by its support."""
        beyond = rule.support - rule.matches(self.data).sum()
        return bool(0 < beyond <= rule.matches(self._sealed).sum())
