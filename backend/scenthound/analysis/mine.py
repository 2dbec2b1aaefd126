"""One unguided search, from start to result."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from scenthound.analysis.batch import Batch, Stopped
from scenthound.analysis.output.sheets import Sheet, rule_sheet
from scenthound.analysis.output.shown import Shown
from scenthound.analysis.provenance import provenance
from scenthound.analysis.rules import Rule
from scenthound.analysis.search import Search, compile_kernels
from scenthound.analysis.settings import Settings
from scenthound.analysis.task import Task
from scenthound.analysis.validation.searches import Effort, TooSmall, validate_search
from scenthound.analysis.validation.verdict import Validation
from scenthound.datasets.dataset import Dataset, Mask

OnStep = Callable[[Search], bool | None]  # returns True to stop the search


@dataclass(frozen=True, repr=False)
class Result(Shown):
    task: Task
    rules: list[Rule]  # best first; their scores are on the rows that were mined
    search_seconds: float
    iterations: int
    steps: int
    complete: bool
    validation: Validation | None = None  # of the best rule
    why_not_validated: str = ""  # where it was wanted

    @property
    def notes(self) -> list[str]:
        if self.rules:
            return [*self.task.notes, *filter(None, [self.why_not_validated])]
        least = min((self.task.goal([label]).min_support for label in self.task.labels), default=0)
        limit = f" (now {least} of {self.task.dataset.rows} rows)" if least else ""
        return [*self.task.notes, f"No rule was found. Try a lower minimum support{limit}."]

    @property
    def judgement(self) -> list[str]:
        """The validation in plain words."""
        if self.validation is None:
            return []
        sentences = self.validation.sentences(self.rules[:1])
        doubtful = sum(not self.validation.beats_chance(rule.quality) for rule in self.rules)
        if 0 < doubtful < len(self.rules):
            last = f"The last {doubtful} rules are" if doubtful > 1 else "The last rule is"
            sentences.append(f"{last} no better than chance.")
        return sentences

    def to_json(self) -> dict[str, Any]:
        return {
            **provenance(self.task.dataset, self.rules),
            "settings": self.task.settings.model_dump(mode="json"),
            "rules": [rule.model_dump(mode="json") for rule in self.rules],
            "search_seconds": self.search_seconds,
            "iterations": self.iterations,
            "complete": self.complete,
            "validation": self.validation.model_dump(mode="json") if self.validation else None,
            "notes": self.notes,
        }

    def sheets(self, brief: bool = False) -> Iterator[Sheet]:
        yield rule_sheet([rule.model_dump() for rule in self.rules], brief)

    @property
    def remarks(self) -> Sequence[str]:
        extent = "the whole space" if self.complete else f"{self.iterations:,} iterations"
        searched = (
            f"Searched {extent} in {self.search_seconds:.2f} s. Quality is "
            f"{self.task.measure.title} on the rows that were mined, not a prediction."
        )
        return [*self.notes, searched, *self.judgement] if self.rules else self.notes

    @property
    def reading_notes(self) -> Sequence[str]:
        return self.task.dataset.notes


def mine(
    dataset: Dataset,
    settings: Settings,
    on_step: OnStep | None = None,
    already_covered: Mask | None = None,
    batch: Batch | None = None,
) -> Result:
    """Validated, unless the settings say not, it was stopped, or it adds to earlier rules."""
    Task(dataset, settings)  # bad settings are refused before anything compiles
    compile_kernels(settings)
    started = time.perf_counter()
    search = Search(dataset, settings, already_covered)
    deadline = started + (settings.seconds or float("inf"))
    while True:
        search.step()
        stopped = on_step is not None and on_step(search)
        if stopped or search.budget_spent or time.perf_counter() >= deadline:
            break
    rules = search.rules()
    seconds = time.perf_counter() - started
    result = Result(search.task, rules, seconds, search.iterations, search.steps, search.complete)
    if settings.no_validate or stopped or not rules or already_covered is not None:
        return result
    try:
        validation = validate_search(search.task, rules[0], Effort.of(search), batch or Batch())
    except (Stopped, TooSmall) as why:
        return replace(result, why_not_validated=str(why))
    return replace(result, validation=validation)
