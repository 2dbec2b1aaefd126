"""Held-out scores beside a random forest's, and how often the noise floor errs.

python -m benchmarks.validation --data DIR [arctander] [leffingwell] [calibration]
"""

import argparse
import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.report import Row, hardware, judged, markdown
from scenthound.analysis.atlas.mapping import labels_to_map
from scenthound.analysis.batch import Batch, Shared
from scenthound.analysis.combine import combine, combining_task, compile_fit
from scenthound.analysis.fitting.fit import Recipe
from scenthound.analysis.mine import mine
from scenthound.analysis.settings import Settings
from scenthound.analysis.unions import Counts
from scenthound.analysis.validation.combinations import fit_fold
from scenthound.analysis.validation.groups import Groups, groups_of
from scenthound.analysis.validation.searches import folds_for
from scenthound.datasets.dataset import Column, Dataset, Mask
from scenthound.datasets.load import load

MIN_POSITIVES, MAX_RULES, TREES = 50, 3, 200
NULL_TABLES, PLANTED_TABLES = 200, 20


def forest_predictions(features: np.ndarray, positives: Mask, held_out: Mask) -> Mask:
    """Its threshold is the one with the best F1 out of bag."""
    from sklearn.ensemble import RandomForestClassifier

    forest = RandomForestClassifier(TREES, min_samples_leaf=2, oob_score=True, random_state=0)
    votes = forest.fit(features[~held_out], positives[~held_out]).oob_decision_function_[:, 1]
    order, truth = np.argsort(-votes), positives[~held_out]
    f1 = np.cumsum(truth[order]) / (np.arange(1, len(order) + 1) + truth.sum())
    return forest.predict_proba(features[held_out])[:, 1] >= votes[order[f1.argmax()]]


def held_out_f1(label: str, groups: Groups, seed: int, shared: Shared) -> tuple[float, float]:
    """Of the atlas's rules and of the forest, on the atlas's folds."""
    dataset = shared.dataset
    task = combining_task(dataset, Settings(target=label, seed=seed), MAX_RULES)
    features = np.column_stack([column.values for column in task.columns])
    by_rules, by_forest = np.zeros((2, dataset.rows), dtype=np.bool_)
    for held_out in folds_for(task, groups):
        for rule in fit_fold(Recipe(task.settings, MAX_RULES), groups, held_out, shared):
            by_rules |= rule.matches(dataset) & held_out
        by_forest[held_out] = forest_predictions(features, dataset.labels[label], held_out)
    return tuple(Counts.of(each, dataset.labels[label]).f1 for each in (by_rules, by_forest))


def against_the_forest(
    folder: str, musk: str, floors: tuple[float, float], options: argparse.Namespace
) -> Iterator[Row]:
    dataset = load(options.data / "pyrfume" / folder)
    labels = labels_to_map(dataset, Settings(), MIN_POSITIVES, MAX_RULES)
    compile_fit(Settings())
    groups = groups_of(dataset)
    jobs = [partial(held_out_f1, label, groups, options.seed) for label in labels]
    scores = dict(zip(labels, Batch().run(jobs, dataset, options.threads), strict=True))
    means = [fmean(each) for each in zip(*scores.values(), strict=True)]
    figures = {f"mean of {len(labels)} odors": means, musk: scores.get(musk)}
    for (name, pair), floor in zip(figures.items(), floors, strict=True):
        if pair:
            yield {
                "Held-out F1": f"{folder}, {name}",
                "Rules": judged(f"{pair[0]:.3f}", pair[0] >= floor),
                "Random forest": f"{pair[1]:.3f}",
            }


def random_table(seed: int, planted: bool) -> Dataset:
    """Eight columns, half of them counts, and three labels. Every other table has copies."""
    random = np.random.default_rng([seed, planted])
    rows = int(random.integers(150, 300))
    values = np.vstack([random.normal(size=(4, rows)), random.poisson(2, size=(4, rows))])
    labels = {name: random.random(rows) < random.uniform(0.1, 0.3) for name in "abc"}
    if planted:
        labels["a"] = ((values[0] > 0) & (values[4] >= 2)) ^ (random.random(rows) < 0.1)
    columns = (Column(f"x{at}", "numeric", "descriptor", each) for at, each in enumerate(values))
    table = Dataset("random", tuple(columns), labels, np.arange(rows))
    copies = random.choice(rows, rows // 3 * (seed % 2), replace=False)
    table = table.take(np.r_[np.arange(rows), copies])
    return replace(table, row_numbers=np.arange(table.rows))


def animals_table(seed: int, planted: bool) -> Dataset:
    """24 animals of 3 to 24 similar rows. The label is each animal's, and a third have it."""
    random = np.random.default_rng([seed, planted])
    animal = np.repeat(np.arange(24), random.integers(3, 25, 24))
    traits = random.normal(size=(24, 4))
    ranks = traits[:, 0].argsort().argsort() if planted else random.permutation(24)
    values = traits[animal] + 0.3 * random.normal(size=(len(animal), 4))
    table = pd.DataFrame(values).add_prefix("x")
    return load(table.assign(Animal=[f"m{each}" for each in animal], a=(ranks < 8)[animal] * 1))


def calibration(options: argparse.Namespace) -> Iterator[Row]:
    small = {"iterations": 100, "trees": 1, "top": 3, "threads": options.threads}
    searches: dict[str, tuple[Callable[..., Any], Callable[..., Dataset], dict[str, Any]]] = {
        "mine, one label": (mine, random_table, {"target": "a"}),
        "mine, every label": (mine, random_table, {"measure": "rf1"}),
        "mine, on animals": (mine, animals_table, {"target": "a"}),
        "combine": (combine, random_table, {"target": "a"}),
    }
    for name, (search, table, own) in searches.items():
        null, planted = (
            sum(
                search(
                    table(seed, is_planted), Settings(seed=seed, **small, **own)
                ).validation.above_noise_floor
                for seed in range(tables)
            )
            for is_planted, tables in ((False, NULL_TABLES), (True, PLANTED_TABLES))
        )
        yield {
            "Above the noise floor": name,
            # A true rate of 5% gives more than 15 of 200 less than one time in twenty.
            "Random labels": judged(f"{null} of {NULL_TABLES}", null <= 15),
            "A planted rule": judged(f"{planted} of {PLANTED_TABLES}", planted == PLANTED_TABLES),
        }


PARTS: dict[str, Callable[[argparse.Namespace], Iterator[Row]]] = {
    "arctander": partial(against_the_forest, "arctander_1960", "musky", (0.34, 0.67)),
    "leffingwell": partial(against_the_forest, "leffingwell", "musk", (0, 0)),
    "calibration": calibration,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; default: all")
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--seed", type=int, default=0, help="of the folds and the fits")
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"there is no part named {min(unknown)}")
    print(hardware())
    for part in options.parts or PARTS:
        print(f"\n{markdown(PARTS[part](options))}", flush=True)


if __name__ == "__main__":
    main()
