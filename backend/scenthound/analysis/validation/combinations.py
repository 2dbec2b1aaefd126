"""Repeats the whole fit of a combination inside each fold and on each shuffle of the label."""

from collections.abc import Callable, Sequence
from functools import partial

from scenthound.analysis.batch import Job, Shared
from scenthound.analysis.fitting.fit import Fit, Recipe, fit
from scenthound.analysis.rules import Rule
from scenthound.analysis.task import Task
from scenthound.analysis.unions import Counts, covered_by
from scenthound.analysis.validation.groups import FOLDS, Grouped, Groups
from scenthound.analysis.validation.resampling import (
    SHUFFLES,
    shuffled_order,
    with_shuffled_target,
)
from scenthound.analysis.validation.searches import folds_for, for_part
from scenthound.analysis.validation.verdict import Fold, Validation
from scenthound.datasets.dataset import Mask
from scenthound.errors import InputError

Rules = tuple[Rule, ...]
Runner = Callable[[Sequence[Job[Rules]]], list[Rules]]


def validate_combination(
    task: Task, grouped: Grouped, recipe: Recipe, mined: Fit, run: Runner
) -> Validation:
    """Each fold chooses its own size. Shuffles get the mined one, to compare like with like."""
    recipe = recipe._replace(steps=mined.steps if recipe.settings.seconds else None)
    sized = recipe._replace(size=mined.size)
    held_out, dataset = folds_for(task, grouped.together), task.dataset
    jobs: list[Job[Rules]] = [
        partial(fit_fold, recipe, grouped.together, rows) for rows in held_out
    ]
    jobs += [partial(fit_shuffle, sized, grouped, number) for number in range(SHUFFLES)]
    repeats, positives = run(jobs), task.positives(task.labels)
    folds = []
    for found, rows in zip(repeats, held_out, strict=False):
        counts = Counts.of(covered_by(found, dataset) & rows, positives & rows)
        folds.append(Fold(rules=found, rows=int(rows.sum()), **vars(counts)))
    orders = (shuffled_order(grouped.copies, recipe.settings.seed, n) for n in range(SHUFFLES))
    shuffled = [
        Counts.of(covered_by(found, dataset), positives[order]).f1
        for found, order in zip(repeats[FOLDS:], orders, strict=True)
    ]
    support, hits = (int(sum(getattr(each, n) for each in folds)) for n in ("support", "hits"))
    return Validation.of(
        Counts.of(covered_by(mined.rules, dataset), positives).f1,
        Counts(support, hits, int(positives.sum())).f1,
        folds,
        shuffled,
        "f1",
        grouped.by,
    )


def fit_fold(recipe: Recipe, groups: Groups, held_out: Mask, shared: Shared) -> Rules:
    training = shared.dataset.take(~held_out)
    recipe = recipe._replace(settings=for_part(recipe.settings, training.rows / len(held_out)))
    try:
        return fit(training, groups[~held_out], recipe, shared.check).rules
    except InputError:  # the label does not vary without this fold
        return ()


def fit_shuffle(recipe: Recipe, grouped: Grouped, number: int, shared: Shared) -> Rules:
    task = Task(shared.dataset, recipe.settings)
    order = shuffled_order(grouped.copies, recipe.settings.seed, number)
    dataset = with_shuffled_target(task, order)
    try:
        return fit(dataset, grouped.together, recipe, shared.check, shared.coding(task)).rules
    except InputError:  # the shuffle left out the only rows that differ
        return ()
