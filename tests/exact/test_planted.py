"""The generators of planted patterns, and the measures of a result on them."""

import numpy as np
import pytest

from benchmarks.peers.scoring import mask_of
from benchmarks.planted import (
    LARGE,
    SMALL,
    TARGET,
    completeness,
    planted_boxes,
    planted_categories,
    redundancy,
)
from tests.miners.tables import finished


def test_completeness_and_redundancy_by_hand():
    hidden = [mask_of(range(4), 12), mask_of(range(8, 12), 12)]
    found = [mask_of(rows, 12) for rows in (range(4), range(5), [7, 8, 9], [6])]
    assert completeness(hidden, found) == pytest.approx((1 + 2 / 5) / 2)
    assert (completeness(hidden, []), redundancy([])) == (0, 0)
    assert (redundancy(found), redundancy(found, overlap=0.8)) == (0.25, 0)


def test_a_pattern_has_the_positives_and_the_negatives_of_the_recipe():
    planted = planted_categories(LARGE)
    positives = planted.dataset.labels[TARGET]
    assert (planted.dataset.rows, len(planted.dataset.columns)) == (50_000, 25)
    assert positives.sum() == 25 * 100
    assert {len(pattern) for pattern in planted.patterns} == {2, 3, 4, 5}
    assert np.mean([(cover & positives).sum() for cover in planted.covers]) == pytest.approx(
        90, 0.03
    )
    assert min((cover & ~positives).sum() for cover in planted.covers) == 10


def test_boxes_hold_a_hundredth_of_the_rows_and_mostly_positives():
    planted = planted_boxes()
    for cover in planted.covers:
        assert cover.mean() == pytest.approx(0.01, abs=0.003)
        assert planted.dataset.labels[TARGET][cover].mean() == pytest.approx(0.9, abs=0.08)


@pytest.mark.parametrize("search", [{"algorithm": "exhaustive"}, {"expand": "gen", "memory_k": 10}])
def test_a_search_that_completes_recovers_the_patterns(search):
    planted = planted_categories(SMALL)
    task = {"measure": "binomial", "max_conditions": 5, "min_support": 10, "max_overlap": 1}
    done = finished(planted.dataset, target=TARGET, keep_dominated=True, top=200, **task, **search)
    assert done.complete
    assert completeness(planted.covers, [r.matches(planted.dataset) for r in done.rules()]) == 1
