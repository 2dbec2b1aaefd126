"""Searches that report `complete` are right under bans, pins and a table too large to finish."""

import numpy as np
import pandas as pd
import pytest

from scenthound.analysis.conditions import Interval
from scenthound.analysis.feedback import Leaning, Pin
from scenthound.analysis.search import Search
from scenthound.analysis.settings import Settings
from scenthound.analysis.task import Task
from tests.exact.brute_force import all_covers, tiny_frame
from tests.miners.tables import dataset_of, naive_quality, run_round


def to_the_end(search):
    while not search.complete:
        search.step()
    return search


@pytest.mark.parametrize(
    "miner",
    [
        {"algorithm": "exhaustive", "max_conditions": 2},
        {"algorithm": "relevant"},
        {"preset": "thesis", "max_conditions": 2, "trees": 1},
    ],
    ids=str,
)
def test_after_a_ban_and_a_pin_the_optimum_under_them_is_found(miner):
    for seed in range(6):
        frame = tiny_frame(seed, rows=16).drop(columns="rating").assign(pinned=np.arange(16.0) % 5)
        dataset = dataset_of(frame)
        settings = Settings(target="a", measure="f1", min_support=1, **miner)
        search = to_the_end(Search(dataset, settings))
        pin = Interval(column="pinned", min=1)
        search.steer([Leaning(type="ban", column="w"), Pin(type="pin", condition=pin)])
        assert not search.complete

        left = {"ignore": ("w", "pinned"), "max_conditions": miner.get("max_conditions", 1) - 1}
        keys = all_covers(frame, Task(dataset, settings.model_copy(update=left)))
        covers = [np.frombuffer(key, dtype=bool) & pin.matches(dataset) for key in keys]
        target = frame["a"].to_numpy()
        enriched = [
            cover for cover in covers if cover.any() and target[cover].mean() > target.mean()
        ]
        best = max((naive_quality("f1", cover, target) for cover in enriched), default=0)
        found = max((rule.quality for rule in to_the_end(search).rules()), default=0)
        assert found == pytest.approx(best)


@pytest.mark.parametrize("algorithm", ["exhaustive", "relevant"])
def test_a_space_beyond_reach_gives_the_planted_rule_within_a_round(algorithm):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(6_000, 150))).add_prefix("x")
    frame["a"] = (frame["x140"] > 0) & (frame["x149"] < 0) | (np.arange(6_000) % 7 == 0)
    search = run_round(Search(dataset_of(frame), Settings(algorithm=algorithm, target="a")))
    assert not search.complete
    assert {"x140", "x149"} <= {condition.column for condition in search.rules()[0].conditions}
