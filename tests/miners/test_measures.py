"""The measures and their defaults, against the formulas of the manual. Nothing here compiles."""

import math
import re
from typing import get_args

import numpy as np
import pytest

from scenthound.analysis.settings import MeasureName, Settings
from scenthound.resources import resource_folder
from scenthound_miners.measures import MEASURES, RFBETA, Scoring, beta_for, goal_for, quality
from scenthound_miners.thesis import policies
from tests.miners.tables import naive_quality

ROWS = np.arange(200)
POSITIVES, COVER, EARLIER = ROWS % 4 == 0, (ROWS % 8 == 0) | (ROWS > 180), ROWS < 30


def counts(cover):
    return int(cover.sum()), int((cover & POSITIVES).sum())


@pytest.mark.parametrize("measure", [name for name in MEASURES if name != "mean-shift"])
def test_a_rule_after_others_scores_as_their_union(measure):
    scoring = Scoring(MEASURES.index(measure), 200, x_beta=40, l_beta=25)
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
    assert goal_for(Scoring(MEASURES.index(measure), rows), positives, 0, 0).min_support == least


def test_every_measure_is_a_setting_and_has_a_name_on_the_pages():
    assert get_args(MeasureName) == MEASURES
    for file in ("templates/search.html", "static/js/format.js"):
        text = (resource_folder("frontend") / file).read_text(encoding="utf-8")
        assert set(MEASURES) <= set(re.findall(r'([\w-]+)"?: "', text)), file


@pytest.mark.parametrize("policy", policies.Policies._fields)
def test_every_policy_is_a_setting_with_the_same_choices(policy):
    field = Settings.model_json_schema()["properties"][policy]
    choices = field.get("anyOf", [field])[0].get("enum", [])
    assert tuple(choices) == getattr(policies, policy.upper(), ())
