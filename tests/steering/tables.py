"""A table with several equally good explanations of its label, and short ways to steer on it."""

import numpy as np
import pandas as pd

from scenthound.analysis.feedback import Rating
from scenthound.analysis.search import Search
from scenthound.analysis.settings import Settings
from tests.miners.tables import dataset_of


def two_causes():
    """Large rows smell of musk, and so do fewer polar ones. Each cause has three noisy gauges."""
    random = np.random.default_rng(0)
    size, polarity = random.random((2, 600))
    gauges = {"mass": size, "atoms": size, "volume": size}
    gauges |= {"oxygens": polarity, "dipole": polarity, "donors": polarity}
    frame = pd.DataFrame({name: x + random.normal(0, 0.05, 600) for name, x in gauges.items()})
    for name in "abcd":
        frame[name] = random.random(600)
    frame["colour"] = random.choice(["red", "green", "blue"], 600)
    frame["musk"] = ((size > 0.85) | (polarity > 0.89)) ^ (random.random(600) < 0.03)
    frame["rose"] = (frame["a"] > 0.7) ^ (random.random(600) < 0.1)
    return dataset_of(frame)


DATASET = two_causes()
SIZE, POLARITY = {"mass", "atoms", "volume"}, {"oxygens", "dipole", "donors"}


def next_round(search, rounds=1):
    wanted = search.rounds + rounds
    while search.rounds < wanted:
        search.step()
    return search


def started(algorithm="mcts", **options):
    options = {"target": "musk", "measure": "f1", "iterations": 300, "node_cap": 5_000} | options
    search = Search(DATASET, Settings(algorithm=algorithm, threads=1, **options))
    return next_round(search, 3 if algorithm == "beam" else 1)


def like(rule):
    return Rating(type="like", rule=rule)


def dislike(rule, reason=None, column=None):
    return Rating(type="dislike", rule=rule, reason=reason, column=column)


def columns_of(rule):
    return {condition.column for condition in rule.conditions}
