import math

from benchmarks.features.__main__ import DRIVERS, FAILED, measure
from benchmarks.features.catalogue import FEATURES, TARGETS, Feature


class Scripted:
    def __init__(self, *times):
        self.times = iter(times)

    def work(self):
        self.seconds = next(self.times)


def test_every_feature_has_a_driver_and_every_driver_method_is_timed():
    targets = [target for each in TARGETS.values() for target in each]
    assert [f.title for through, f in targets if not hasattr(DRIVERS[through], f.method)] == []
    offered = {name for driver in DRIVERS.values() for name in vars(driver) if name[0] != "_"}
    timed = {feature.method for feature in (*FEATURES, *(feature for _, feature in targets))}
    assert offered - {"page", "close"} == timed


def test_a_cell_is_the_median_and_shows_a_missed_limit_or_a_failure():
    feature = Feature("Work", "work", limit=1)
    assert measure(feature, Scripted(9, 0.5, 0.1), 3, math.inf) == "0.50"
    assert measure(feature, Scripted(9, 3, 0.1), 3, math.inf) == "3.0 **missed**"
    assert measure(feature, Scripted(0.1), 3, math.inf) == FAILED
