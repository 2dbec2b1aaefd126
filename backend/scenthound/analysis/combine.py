"""A few rules that together explain one label."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from scenthound.analysis.batch import Batch, Stopped
from scenthound.analysis.combining.covering import check_combinable
from scenthound.analysis.combining.trade_offs import TradeOffs, find_trade_offs
from scenthound.analysis.fitting.candidates import Size
from scenthound.analysis.fitting.fit import Recipe, fit, rehearse_fit
from scenthound.analysis.goal import Goal
from scenthound.analysis.mine import OnStep
from scenthound.analysis.output.sheets import Sheet
from scenthound.analysis.output.shown import Shown
from scenthound.analysis.rule_set import RuleSet
from scenthound.analysis.rules import Rule
from scenthound.analysis.search import compile_kernels
from scenthound.analysis.settings import Settings
from scenthound.analysis.task import Task
from scenthound.analysis.validation.combinations import Runner, validate_combination
from scenthound.analysis.validation.groups import Grouped
from scenthound.analysis.validation.searches import TooSmall
from scenthound.analysis.validation.verdict import Validation
from scenthound.analysis.workbench.exports import Export
from scenthound.datasets.dataset import Dataset
from scenthound.datasets.report import listing
from scenthound.errors import InputError


@dataclass(frozen=True, repr=False)
class Combination(RuleSet, Shown):
    settings: Settings
    max_rules: int
    search_seconds: float
    size: Size | None = None  # the limits that held-out evidence chose
    validation: Validation | None = None
    notes: tuple[str, ...] = ()
    front: TradeOffs | None = None

    @property
    def judgement(self) -> list[str]:
        """The validation in plain words."""
        return self.validation.sentences(self.rules) if self.validation else []

    def trade_offs(self, more: Sequence[Rule] = (), on_step: OnStep | None = None) -> TradeOffs:
        """The Pareto front around this combination. It runs further searches."""
        known = [*self.rules, *more]
        return find_trade_offs(self.goal, self.settings, self.max_rules, known, on_step)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {
            "settings": self.settings.model_dump(mode="json"),
            "max_rules": self.max_rules,
            "search_seconds": self.search_seconds,
            "chosen_limits": self.size._asdict() if self.size else None,
            "validation": self.validation.model_dump(mode="json") if self.validation else None,
            "notes": list(self.notes),
            **({"front": self.front.to_json()} if self.front else {}),
        }

    def sheets(self, brief: bool = False) -> Iterator[Sheet]:
        fronts = list(self.front.sheets(brief)) if self.front else []
        yield from [self.sheet(), *fronts] if brief else [*fronts, self._export.rules()]
        if not brief:
            yield self._export.rows()

    @property
    def remarks(self) -> Sequence[str]:
        if not self.rules:
            return [*self.notes, "No rule was found. Try a lower minimum support."]
        searched = f"Searched for {self.search_seconds:.2f} s. These scores are on the mined rows."
        return [*self.notes, searched, *self.judgement]

    @property
    def reading_notes(self) -> Sequence[str]:
        return self.goal.dataset.notes

    def about(self) -> Sheet:
        return self._export.about()

    def to_html(self) -> str:
        return self._export.to_html()

    @property
    def _export(self) -> Export:
        source = {"name": "scenthound combine", "settings": self.settings.model_dump(mode="json")}
        return Export(self, note=" ".join([*self.notes, *self.judgement]), sources=[source])


def combine(
    dataset: Dataset,
    settings: Settings,
    max_rules: int = 3,
    should_stop: Callable[[], bool | None] = lambda: False,
    batch: Batch | None = None,
) -> Combination:
    """A union of rules chosen to hold on new rows; validated, unless the settings say not."""
    task = combining_task(dataset, settings, max_rules)
    compile_fit(settings)
    run = partial((batch or Batch()).run, dataset=task.dataset, threads=settings.threads)
    grouped = Grouped.of(task.dataset, settings.folds_by)
    return fit_and_validate(task, max_rules, grouped, should_stop, run)


def combining_task(dataset: Dataset, settings: Settings, max_rules: int) -> Task:
    """Raises InputError for what cannot be combined."""
    if settings.target is None:
        choices = f" The labels are {listing(dataset.labels)}." if dataset.labels else ""
        raise InputError(f"Combining needs a target: the label to explain.{choices}")
    if settings.measure not in (None, "f1") or settings.max_labels > 1:
        raise InputError("Rules are combined on one label, by F1.")
    check_combinable(Goal(dataset, [settings.target]), max_rules)
    return Task(dataset, settings.model_copy(update={"measure": "f1"}))


def compile_fit(settings: Settings) -> None:
    """Compiles, or loads from the cache, all that `combine` runs. A second call costs nothing."""
    compile_kernels(settings)
    rehearse_fit()


def fit_and_validate(
    task: Task,
    max_rules: int,
    grouped: Grouped,
    should_stop: Callable[[], bool | None],
    run: Runner,
) -> Combination:
    started, recipe = time.perf_counter(), Recipe(task.settings, max_rules)
    mined = fit(task.dataset, grouped.together, recipe, should_stop)
    seconds, goal = time.perf_counter() - started, Goal(task.dataset, task.labels)
    found = Combination(
        goal, mined.rules, task.settings, max_rules, seconds, mined.size, notes=tuple(task.notes)
    )
    if task.settings.no_validate or not mined.rules or should_stop():
        return found
    try:
        return replace(found, validation=validate_combination(task, grouped, recipe, mined, run))
    except (Stopped, TooSmall) as why:
        return replace(found, notes=(*found.notes, str(why)))
