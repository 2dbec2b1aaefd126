"""Small random tables, and a slow, obvious twin of what the miners compute on them."""

import itertools
import math

import numpy as np
import pandas as pd

from scenthound.analysis.search import Search
from scenthound.analysis.settings import Settings
from scenthound.datasets.dataset import Column, Dataset


def random_frame(seed, rows=120):
    """Numbers and categories with missing values; three labels and a rating depend on them."""
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "count": random.integers(0, 6, rows).astype(float),
            "real": random.normal(0, 10.0 ** random.integers(-3, 4), rows),
            "tied": random.integers(-25, 25, rows) / 7,
            "flag": random.integers(0, 2, rows).astype(float),
            "colour": random.choice(list("rgbyk"), rows),
            "shape": random.choice(["round", "flat", "long"], rows),
        }
    )
    signals = {
        "sweet": (frame["count"] >= 3) & (frame["real"] > 0),
        "sour": frame["colour"].isin(["r", "g"]) & (frame["tied"] < 1),
        "rare": (frame["shape"] == "flat") & (frame["flag"] == 1),
    }
    for name in ("count", "real", "colour"):
        frame[name] = frame[name].mask(random.random(rows) < 0.1)
    for label, signal in signals.items():
        frame[label] = signal ^ (random.random(rows) < 0.15)
    frame["rating"] = 2.0 * signals["sweet"] - signals["sour"] + random.normal(0, 1, rows)
    return frame


def dataset_of(frame):
    columns, labels = [], {}
    for name, cells in frame.items():
        if cells.dtype == bool:
            labels[name] = cells.to_numpy()
        elif cells.dtype == float:
            columns.append(Column(name, "numeric", "descriptor", cells.to_numpy()))
        else:
            codes, categories = pd.factorize(cells, sort=True)
            codes = codes.astype(np.int32)
            columns.append(Column(name, "category", "descriptor", codes, tuple(categories)))
    return Dataset("random", tuple(columns), labels, np.arange(len(frame)) + 2)


def naive_cover(frame, conditions):
    """From conditions as JSON."""
    cover = pd.Series(True, index=frame.index)
    for condition in conditions:
        cells = frame[condition["column"]]
        cover &= cells.notna()
        if "in" in condition:
            cover &= cells.isin(condition["in"])
        if "not_in" in condition:
            cover &= ~cells.isin(condition["not_in"])
        if condition.get("min") is not None:
            cover &= cells >= condition["min"]
        if condition.get("max") is not None:
            cover &= cells <= condition["max"]
    return cover.to_numpy()


def naive_quality(measure, cover, target, beta=1.0):
    """`target` is a mask of the positives or, for mean-shift, numbers of which high is good."""
    share = cover.mean()
    if measure == "mean-shift":
        return math.sqrt(share) * (target[cover].mean() - target.mean()) / target.std()

    def f_score(rows):
        precision, recall = target[rows].mean(), target[rows].sum() / target.sum()
        weight = beta**2 if measure.endswith("beta") else 1
        return recall and (1 + weight) * precision * recall / (weight * precision + recall)

    lift = target[cover].mean() - target.mean()
    relative = f_score(cover) - f_score(np.ones_like(cover))
    by_measure = {"racc": lift, "wracc": share * lift, "binomial": math.sqrt(share) * lift}
    by_measure |= {"f1": f_score(cover), "rf1": relative, "rfbeta": relative}
    return by_measure.get(measure, share * relative)


def every_cover(cells, negations=False):
    """Of one condition on this column."""
    values = sorted(cells.dropna().unique())
    if cells.dtype == float:
        bounds = itertools.combinations_with_replacement(values, 2)
        numbers = cells.to_numpy()
        return [(numbers >= low) & (numbers <= high) for low, high in bounds]
    sizes = range(1, len(values) + 1 if negations else 2)
    sets = itertools.chain.from_iterable(itertools.combinations(values, size) for size in sizes)
    return [cells.isin(chosen).to_numpy() for chosen in sets]


def jaccard(first, second):
    return (first & second).sum() / (first | second).sum()


def run_round(search):
    search.step()
    while not (search.at_round_end or search.complete):
        search.step()
    return search


def finished(dataset, **settings):
    search = Search(dataset, Settings(**settings))
    while not search.budget_spent:
        search.step()
    return search
