"""Tiny random tables, and every rule on them."""

import itertools

import numpy as np
import pandas as pd
import pytest

from tests.miners.tables import every_cover, jaccard, naive_cover, naive_quality

LABELS = ["a", "b", "c"]


def tiny_frame(seed, rows=14, values=4, most_columns=4):
    random = np.random.default_rng(seed)
    columns = {}
    for name in ["w", "x", "y", "z"][: random.integers(2, most_columns + 1)]:
        cells = pd.Series(random.integers(0, random.integers(2, values + 1), rows))
        cells = cells.astype(float) if random.random() < 0.5 else cells.map("v{}".format)
        columns[name] = cells.mask(random.random(rows) < random.choice([0, 0.15]))
    for label in LABELS:
        columns[label] = random.permutation(rows) < random.integers(3, rows - 3)
    return pd.DataFrame(columns).assign(rating=random.normal(size=rows))


def all_covers(frame, task):
    """Each cover as bytes, with the fewest conditions that give it."""
    settings, lengths = task.settings, {np.ones(len(frame), dtype=bool).tobytes(): 0}
    for column in task.columns:
        options = every_cover(frame[column.name], settings.negations)
        for key, length in list(lengths.items()):
            if length < (settings.max_conditions or len(task.columns)):
                for option in options:
                    narrower = (np.frombuffer(key, dtype=bool) & option).tobytes()
                    lengths[narrower] = min(lengths.get(narrower, length + 1), length + 1)
    return lengths


def conclusions(frame, task):
    """Each with its target, as `naive_quality` takes it."""
    settings = task.settings
    if task.is_numeric:
        values = frame[settings.target].to_numpy()
        both = {"high": values, "low": -values}
        return {name: each for name, each in both.items() if settings.direction in (name, "both")}
    sets = (itertools.combinations(LABELS, size + 1) for size in range(settings.max_labels))
    return {
        labels: frame[list(labels)].all(axis=1).to_numpy()
        for labels in itertools.chain(*sets)
        if settings.target in (None, *labels)
    }


def all_rules(frame, task, relevant=False):
    """{(conclusion, cover as bytes): quality} of all that are worth showing."""
    lengths, rules = all_covers(frame, task), {}
    covers = np.array([np.frombuffer(key, dtype=bool) for key in lengths])
    for conclusion, target in conclusions(frame, task).items():
        positives = target > target.mean() if task.is_numeric else target
        beta = 1 if task.is_numeric else task.beta(target.sum())
        # A cover dominates another when it is right on every row on which that one is.
        right = covers == positives
        for cover, own in zip(covers, right, strict=True):
            if not task.settings.min_support <= cover.sum() < len(frame):
                continue
            if target[cover].mean() <= target.mean() + 1e-12:
                continue
            if relevant and (right >= own).all(axis=1).sum() > 1:
                continue
            quality = naive_quality(task.settings.measure, cover, target, beta)
            if quality > 1e-12:
                rules[conclusion, cover.tobytes()] = quality
    return rules


def key_of(frame, rule):
    cover = naive_cover(frame, rule.model_dump()["conditions"])
    return rule.direction or rule.labels, cover.tobytes()


def assert_greedy_choice(frame, settings, found, rules):
    """Each rule is a best one of those left by the rules above it; ties may fall either way."""
    left = dict(rules)
    for rule in found:
        conclusion, key = key_of(frame, rule)
        if rule.quality < 1e-12:
            continue
        assert rule.quality == pytest.approx(max(left.values()))
        assert rule.quality == pytest.approx(left.pop((conclusion, key)))
        if settings.max_overlap == 1:
            continue
        cover = np.frombuffer(key, dtype=bool)
        left = {
            (labels, other): quality
            for (labels, other), quality in left.items()
            if labels != conclusion
            or jaccard(cover, np.frombuffer(other, dtype=bool)) <= settings.max_overlap
        }
    assert len(found) == settings.top or not left


def random_settings(seed, measure):
    random = np.random.default_rng([seed, 1])

    def one_of(*values):
        return values[random.integers(len(values))]

    return {
        "measure": measure,
        "target": "rating" if measure == "mean-shift" else one_of("a", "b", None),
        "direction": one_of("high", "low", "both"),
        "max_labels": one_of(1, 1, 2, 3),
        "max_conditions": one_of(0, 1, 2, 2, 3),
        "min_support": one_of(1, 2, 3, 5),
        "negations": one_of(False, True),
        "max_overlap": one_of(1, 1, 0.6, 0.3),
        "top": one_of(1, 10, 25),
        "x_beta": 6,
        "l_beta": 3,
    }
