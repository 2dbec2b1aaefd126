"""What the simulated experts like. None of it uses the preference model's code.

A taste comes in variants, of which the benchmark takes the one that likes closest to a fifth of
the unguided proposals.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from benchmarks.steering.tables import Table
from scenthound.analysis.conditions import cover_of
from scenthound.analysis.rules import Rule
from scenthound.datasets.dataset import Dataset, Mask

Likes = Callable[[Rule], bool]
Variants = Iterator[tuple[str, Likes]]


def working_columns(rule: Rule, dataset: Dataset) -> list[str]:
    """An expert sees through a condition unless it cuts a fifth of the rows and adds precision."""
    positives = np.all([dataset.labels[label] for label in rule.labels], axis=0)
    names = []
    for condition in rule.conditions:
        rest = cover_of([each for each in rule.conditions if each != condition], dataset)
        if rule.support <= 0.8 * rest.sum() and (rule.precision or 0) > positives[rest].mean():
            names.append(condition.column)
    return names


def _uses(pattern: str, dataset: Dataset, rule: Rule) -> bool:
    on_topic = {each.column for each in rule.conditions if re.fullmatch(pattern, each.column)}
    return bool(on_topic) and bool(on_topic.intersection(working_columns(rule, dataset)))


def _avoids(pattern: str, rule: Rule) -> bool:
    return not any(re.fullmatch(pattern, each.column) for each in rule.conditions)


def _mostly(rows: Mask, share: float, dataset: Dataset, rule: Rule) -> bool:
    return bool(rows[rule.matches(dataset)].mean() >= share)


def _at_least(field: str, bar: float, rule: Rule) -> bool:
    return bool(getattr(rule, field) >= bar)


def _at_most_conditions(most: int, rule: Rule) -> bool:
    return len(rule.conditions) <= most


def _about(labels: tuple[str, ...], rule: Rule) -> bool:
    return bool(set(labels) & set(rule.labels))


def topic(table: Table, dataset: Dataset) -> Variants:
    for name, pattern in table.topics.items():
        yield f"a working condition on {name}", partial(_uses, pattern, dataset)


def aversion(table: Table, dataset: Dataset) -> Variants:
    topics = list(table.topics.items())
    for place, (name, pattern) in enumerate(topics):
        yield f"no condition on {name}", partial(_avoids, pattern)
        for other, more in topics[:place]:
            yield f"no condition on {name} or {other}", partial(_avoids, f"{pattern}|{more}")


def kind_of_row(table: Table, dataset: Dataset) -> Variants:
    for name in table.traits:
        values = dataset.column(name).values
        for bar in np.unique(np.nanquantile(values, [0.3, 0.5, 0.7, 0.9])):
            for sign, rows in ((">", values > bar), ("≤", values <= bar)):
                for share in (0.5, 0.7):
                    variant = f"{share:.0%} of its rows have {name} {sign} {bar:g}"
                    yield variant, partial(_mostly, rows, share, dataset)


def neighbourhood(table: Table, dataset: Dataset) -> Variants:
    """Rows like one example, over all descriptors at once: no one column tells them."""
    values = np.nan_to_num(np.array([column.values for column in dataset.descriptors]).T)
    values = ((values - values.mean(axis=0)) / np.maximum(values.std(axis=0), 1e-9)).clip(-3, 3)
    positives = np.flatnonzero(np.any(list(dataset.labels.values()), axis=0))
    for example in positives[:: len(positives) // 12]:
        distances = np.linalg.norm(values - values[example], axis=1)
        rows = distances <= np.quantile(distances[positives], 1 / 3)
        name = f"half of its rows are near row {dataset.row_numbers[example]}"
        yield name, partial(_mostly, rows, 0.5, dataset)


def precise(table: Table, dataset: Dataset) -> Variants:
    for bar in np.arange(20, 101, 2) / 100:
        yield f"precision ≥ {bar:g}", partial(_at_least, "precision", bar)


def sweeping(table: Table, dataset: Dataset) -> Variants:
    for bar in np.arange(10, 101, 2) / 100:
        yield f"recall ≥ {bar:g}", partial(_at_least, "recall", bar)


def short(table: Table, dataset: Dataset) -> Variants:
    yield "one condition", partial(_at_most_conditions, 1)
    yield "at most two conditions", partial(_at_most_conditions, 2)


def labels(table: Table, dataset: Dataset) -> Variants:
    for names in table.label_sets:
        yield f"about {', '.join(names)}", partial(_about, names)


# The next two were written after the preference model was fixed, and never used to tune it.


def _covers_some(rows: NDArray[np.intp], least: int, dataset: Dataset, rule: Rule) -> bool:
    return bool(rule.matches(dataset)[rows].sum() >= least)


def _both(first: Likes, second: Likes, rule: Rule) -> bool:
    return first(rule) and second(rule)


def pet_rows(table: Table, dataset: Dataset) -> Variants:
    """A handful of unrelated rows that the expert wants explained."""
    positives = np.flatnonzero(np.any(list(dataset.labels.values()), axis=0))
    for draw in range(4):
        rows = np.random.default_rng(draw).choice(positives, 8, replace=False)
        for least in range(2, 7):
            name = f"covers {least} of eight given rows (draw {draw})"
            yield name, partial(_covers_some, rows, least, dataset)


def topic_and_size(table: Table, dataset: Dataset) -> Variants:
    for name, on_topic in topic(table, dataset):
        for least in (15, 25, 40, 150, 200):
            large = partial(_at_least, "support", least)
            yield f"{name}, and covers {least} rows", partial(_both, large, on_topic)


_TUNED_ON = (topic, aversion, kind_of_row, neighbourhood, precise, sweeping, short, labels)
HELD_OUT = ("pet rows", "topic and size")
TASTES: dict[str, Callable[[Table, Dataset], Variants]] = {
    each.__name__.replace("_", " "): each for each in (*_TUNED_ON, pet_rows, topic_and_size)
}
