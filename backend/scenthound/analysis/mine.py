"""One unguided search, from start to result."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from scenthound.analysis.provenance import provenance
from scenthound.analysis.rules import Rule
from scenthound.analysis.search import Search, compile_kernels
from scenthound.analysis.settings import Settings
from scenthound.analysis.task import Task
from scenthound.datasets.dataset import Dataset, Mask

if TYPE_CHECKING:
    import pandas as pd

OnStep = Callable[[Search], bool | None]  # returns True to stop the search


@dataclass(frozen=True, repr=False)
class Result:
    task: Task
    rules: list[Rule]  # best first; their scores are on the rows that were mined
    search_seconds: float
    iterations: int
    steps: int
    complete: bool

    @property
    def notes(self) -> list[str]:
        if self.rules:
            return self.task.notes
        least = min((self.task.goal([label]).min_support for label in self.task.labels), default=0)
        limit = f" (now {least} of {self.task.dataset.rows} rows)" if least else ""
        return [*self.task.notes, f"No rule was found. Try a lower minimum support{limit}."]

    def to_json(self) -> dict[str, Any]:
        return {
            **provenance(self.task.dataset, self.rules),
            "settings": self.task.settings.model_dump(mode="json"),
            "rules": [rule.model_dump(mode="json") for rule in self.rules],
            "search_seconds": self.search_seconds,
            "iterations": self.iterations,
            "complete": self.complete,
            "notes": self.notes,
        }

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        counts = ["mean"] if self.task.is_numeric else ["hits", "precision", "recall"]
        fields = ["text", "support", *counts, "quality", "id"]
        rows = [[getattr(rule, field) for field in fields] for rule in self.rules]
        return pd.DataFrame(rows, columns=fields)

    def __repr__(self) -> str:
        lines = [f"{rule.quality:.4f}  {rule.text}" for rule in self.rules]
        return "\n".join([f"{self.task.settings.measure} on the mined rows", *lines, *self.notes])

    def _repr_html_(self) -> str:
        table = self.to_frame().drop(columns="id").to_html()
        return f"{table}<p>Scores are on the mined rows.</p>"


def mine(
    dataset: Dataset,
    settings: Settings,
    on_step: OnStep | None = None,
    already_covered: Mask | None = None,
) -> Result:
    Task(dataset, settings)  # bad settings are refused before anything compiles
    compile_kernels(settings.model_copy(update={"guided": False}))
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
    return Result(search.task, rules, seconds, search.iterations, search.steps, search.complete)
