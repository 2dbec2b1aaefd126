"""The measures and their defaults, against the formulas of the manual. Nothing here compiles."""

import math

import numpy as np
import pytest

from scenthound.analysis.settings import Settings
from scenthound_miners.bias import taste
from scenthound_miners.exact.bounds import best_with
from scenthound_miners.goals import beta_for, goal_for
from scenthound_miners.measures import MEASURES, RFBETA, Scoring, quality
from scenthound_miners.thesis import policies
from tests.miners.tables import naive_quality

ROWS = np.arange(200)
POSITIVES, COVER, EARLIER = ROWS % 4 == 0, (ROWS % 8 == 0) | (ROWS > 180), ROWS < 30


def counts(cover):
    return int(cover.sum()), int((cover & POSITIVES).sum())


@pytest.mark.parametrize("measure", [name for name in MEASURES if name != "mean-shift"])
def test_a_rule_after_others_scores_as_their_union(measure):
    curve = {"x_beta": 40, "l_beta": 25} if MEASURES[measure].uses_beta else {}
    scoring = Scoring(MEASURES[measure].number, 200, **curve)
    beta = (1 + math.tanh((40 - 50) / 25)) / 2
    found = quality(goal_for(scoring, 50, *counts(EARLIER)), *counts(COVER & ~EARLIER))
    assert found == pytest.approx(naive_quality(measure, COVER | EARLIER, POSITIVES, beta))


def test_beta_falls_over_a_span_of_l_beta():
    scoring = Scoring(RFBETA, 1000, x_beta=100, l_beta=20)
    betas = [beta_for(scoring, positives) for positives in (80, 100, 120)]
    assert betas == pytest.approx([0.8808, 0.5, 0.1192], abs=1e-4)


@pytest.mark.parametrize(
    ("measure", "rows", "positives", "least"),
    [("f1", 1000, 101, 11), ("f1", 1000, 20, 5), ("mean-shift", 1001, 500, 21)],
)
def test_the_default_minimum_support(measure, rows, positives, least):
    scoring = Scoring(MEASURES[measure].number, rows)
    assert goal_for(scoring, positives, 0, 0).min_support == least


@pytest.mark.parametrize("measure", [name for name in MEASURES if name != "mean-shift"])
def test_a_measure_says_whether_false_alarms_can_raise_it(measure):
    goal = goal_for(Scoring(MEASURES[measure].number, 200), 50, 0, 0)
    rises = any(
        quality(goal, hits + alarms + 1, hits) > max(quality(goal, hits + alarms, hits), 0) + 1e-12
        for hits in range(1, 51)
        for alarms in range(150)
    )
    assert rises == MEASURES[measure].rises_with_false_alarms


@pytest.mark.parametrize("measure", MEASURES)
def test_the_bound_of_the_exact_searches_is_the_best_over_all_false_alarms(measure):
    goal = goal_for(Scoring(MEASURES[measure].number, 200, 5), 50, 0, 0)
    for hits in range(1, 51):
        best = max(quality(goal, support, hits) for support in range(max(hits, 5), 201))
        assert max(best_with(goal, hits, hits), 0) == pytest.approx(max(best, 0))


def test_taste_changes_a_score_at_most_threefold_and_only_a_ban_ends_it():
    factors = [taste(weight) for weight in (-math.inf, -100, -0.01, 0, 0.01, 100)]
    assert factors == pytest.approx([0, 1 / 3, 0.99, 1, 1.01, 3], abs=1e-3)


@pytest.mark.parametrize("policy", policies.Policies._fields)
def test_every_policy_is_a_setting_with_the_same_choices(policy):
    field = Settings.model_json_schema()["properties"][policy]
    choices = field.get("anyOf", [field])[0].get("enum", [])
    assert choices == list(policies.VALUES.get(policy, ()))
