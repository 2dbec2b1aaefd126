"""Repeats one search inside each fold and on each shuffle of the labels."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from scenthound.analysis.batch import Batch, Job, Shared
from scenthound.analysis.rules import Rule
from scenthound.analysis.search import Search
from scenthound.analysis.settings import Settings
from scenthound.analysis.task import Task
from scenthound.analysis.validation.groups import FOLDS, Grouped, Groups, units
from scenthound.analysis.validation.resampling import (
    SHUFFLES,
    held_out_rows,
    shuffled_order,
    strata_of,
    with_shuffled_target,
)
from scenthound.analysis.validation.verdict import Fold, Validation
from scenthound.datasets.dataset import Mask
from scenthound.errors import InputError
from scenthound_miners.measures import quality


class TooSmall(InputError):
    """The data cannot be split into folds."""


class Effort(NamedTuple):
    """How long the main search ran."""

    steps: int
    # A beam or an exact search that ended by itself is no use half done, so its repeats may take
    # some more steps to reach their own end.
    to_its_end: bool = False

    @classmethod
    def of(cls, search: Search) -> "Effort":
        ended = search.budget_spent and search.task.settings.algorithm != "mcts"
        return cls(search.steps, ended)


class Repeat(NamedTuple):
    best: tuple[Rule, ...] = ()  # none, or one
    cut_short: bool = False


def validate_search(task: Task, best: Rule, effort: Effort, batch: Batch) -> Validation:
    """Raises Stopped if the batch is stopped."""
    settings = task.settings
    copies, together, by = Grouped.of(task.dataset, settings.folds_by)
    held_out = folds_for(task, together)
    serial = settings.model_copy(update={"threads": 1})
    jobs: list[Job[Repeat]] = [partial(search_fold, serial, effort, rows) for rows in held_out]
    jobs += [partial(search_shuffle, serial, effort, copies, each) for each in range(SHUFFLES)]
    repeats = batch.run(jobs, task.dataset, settings.threads)
    folds = [
        _counted(task, repeat.best, best, rows)
        for repeat, rows in zip(repeats[:FOLDS], held_out, strict=True)
    ]
    shuffled = [repeat.best[0].quality if repeat.best else 0.0 for repeat in repeats[FOLDS:]]
    return Validation.of(
        best.quality,
        _pooled(task, folds, best),
        folds,
        shuffled,
        str(settings.measure),
        by,
        _notes(repeats, best),
    )


def folds_for(task: Task, groups: Groups) -> list[Mask]:
    if groups.max() + 1 < FOLDS:
        kind = units(task.settings.folds_by)
        raise TooSmall(f"Not validated: {FOLDS} folds need at least {FOLDS} different {kind}.")
    return held_out_rows(groups, strata_of(task), task.settings.seed)


def for_part(settings: Settings, share: float) -> Settings:
    """Settings that count rows shrink with the rows, so that β and the limits mean the same."""
    scaled: dict[str, Any] = {
        name: value * share for name in ("x_beta", "l_beta") if (value := getattr(settings, name))
    }
    if settings.min_support:
        scaled["min_support"] = math.ceil(round(settings.min_support * share, 6))
    return settings.model_copy(update=scaled)


def search_fold(settings: Settings, effort: Effort, held_out: Mask, shared: Shared) -> Repeat:
    training = shared.dataset.take(~held_out)
    try:
        search = Search(training, for_part(settings, training.rows / len(held_out)))
    except InputError:  # the target does not vary without this fold
        return Repeat()
    return _repeat(search, effort, shared)


def search_shuffle(
    settings: Settings, effort: Effort, copies: Groups, number: int, shared: Shared
) -> Repeat:
    task = Task(shared.dataset, settings)
    dataset = with_shuffled_target(task, shuffled_order(copies, settings.seed, number))
    try:
        search = Search(dataset, settings, coding=shared.coding(task))
    except InputError:  # the shuffle left out the only rows that differ
        return Repeat()
    return _repeat(search, effort, shared)


def _repeat(search: Search, effort: Effort, shared: Shared) -> Repeat:
    most = 3 * effort.steps + 20 if effort.to_its_end else effort.steps
    ended = False
    while search.steps < most and not ended:
        shared.check()
        search.step()
        ended = search.budget_spent if effort.to_its_end else search.complete
    return Repeat(tuple(search.rules()[:1]), effort.to_its_end and not ended)


def _counted(task: Task, found: tuple[Rule, ...], best: Rule, held_out: Mask) -> Fold:
    """A fold without a rule covers nothing, and misses its positives."""
    rule = found[0] if found else best
    cover = rule.matches(task.dataset) & held_out & bool(found)
    positives = task.positives(rule.labels) & held_out
    gains = task.standard_scores if task.is_numeric else positives
    return Fold(
        rules=found,
        rows=int(held_out.sum()),
        positives=int(positives.sum()),
        support=int(cover.sum()),
        hits=float(gains[cover].sum()) * (-1 if rule.direction == "low" else 1),
    )


def _pooled(task: Task, folds: Sequence[Fold], best: Rule) -> float:
    """Counts are pooled for each conclusion, under the β that it has on all rows."""
    by_conclusion = defaultdict(list)
    for fold in folds:
        by_conclusion[tuple(sorted((*fold.rules, best)[0].labels))].append(fold)
    total = 0.0
    for labels, alike in by_conclusion.items():
        rows, positives, support, hits = (
            sum(getattr(fold, name) for fold in alike)
            for name in ("rows", "positives", "support", "hits")
        )
        goal = task.goal(labels)._replace(rows=rows, positives=positives)
        total += quality(goal, support, hits) * rows
    return total / task.dataset.rows


def _notes(repeats: Sequence[Repeat], best: Rule) -> list[str]:
    notes = []
    found = (rule for repeat in repeats[:FOLDS] for rule in repeat.best)
    if others := [" and ".join(r.labels) for r in found if set(r.labels) != set(best.labels)]:
        notes.append(
            f"In {len(others)} of {FOLDS} folds the best rule was on another label "
            f"({', '.join(dict.fromkeys(others))}). Name a target to validate one label."
        )
    if cut := sum(repeat.cut_short for repeat in repeats[FOLDS:]):
        notes.append(
            f"{cut} of {SHUFFLES} shuffled searches were stopped before their end, at over three "
            "times the steps of the real one, so the noise floor may be too low."
        )
    return notes
