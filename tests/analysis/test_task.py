import numpy as np
import pytest

from scenthound.analysis.mine import mine
from scenthound.analysis.settings import Settings
from scenthound.analysis.task import Task
from scenthound.errors import InputError
from tests.miners.tables import dataset_of, naive_quality, random_frame

FRAME = random_frame(0).rename(columns={"shape": "nR=Cs"})
DATASET = dataset_of(FRAME)


def mined(dataset=DATASET, already_covered=None, **settings):
    return mine(dataset, Settings(no_validate=True, **settings), already_covered=already_covered)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"target": "sweat"}, "Did you mean “sweet”"),
        ({"target": "colour"}, "colour=b"),
        ({"target": "colour=rr"}, "Did you mean “r”"),
        ({"target": "count=many"}, "holds numbers"),
        ({"target": "count=77"}, "No row has the label"),
        ({"target": "rating", "measure": "f1"}, "needs a label"),
        ({"target": "sweet", "measure": "mean-shift"}, "needs a numeric column"),
        ({"min_support": 121}, "more than the 120 rows"),
        ({"ignore": "cout"}, "Did you mean “count”"),
        ({"ignore": [column.name for column in DATASET.columns]}, "No descriptor"),
        ({"top": 0}, "top cannot be 0"),
        ({"bean_width": 3}, "beam_width"),
    ],
)
def test_a_bad_setting_names_its_cause(settings, cause):
    with pytest.raises(InputError, match=cause):
        Task(DATASET, Settings.parse(settings))


@pytest.mark.parametrize(
    ("target", "column", "value"),
    [("nR=Cs=flat", "nR=Cs", "flat"), ("Colour = R", "colour", "r"), ("flag", "flag", 1)],
)
def test_a_column_named_as_the_target_is_a_label_and_no_descriptor(target, column, value):
    result = mined(target=target)
    assert result.rules
    for rule in result.rules:
        assert column not in [condition.column for condition in rule.conditions]
        assert rule.hits == (FRAME[column][rule.matches(DATASET)] == value).sum()


def test_rows_without_a_numeric_target_are_left_out_with_a_note():
    result = mined(target="real")
    assert result.task.dataset.rows == FRAME["real"].notna().sum()
    assert str(FRAME["real"].isna().sum()) in result.notes[0]
    assert {rule.direction for rule in result.rules} == {"high", "low"}


def test_a_next_rule_is_scored_by_its_union_with_the_rows_already_covered():
    covered = mined(target="sweet", max_conditions=1).rules[0].matches(DATASET)
    rule = mined(target="sweet", already_covered=covered).rules[0]
    union = covered | rule.matches(DATASET)
    assert rule.quality == pytest.approx(naive_quality("f1", union, FRAME["sweet"].to_numpy()))
    assert rule.support == rule.matches(DATASET).sum()


def test_beta_is_one_half_at_the_85th_percentile_and_one_when_supports_tie():
    supports = [mask.sum() for mask in DATASET.labels.values()]
    task = Task(DATASET, Settings())
    assert task.beta(np.percentile(supports, 85)) == pytest.approx(0.5)
    assert task.beta(min(supports)) > 0.5 > task.beta(max(supports))
    assert Task(dataset_of(FRAME[["real", "sweet"]]), Settings()).beta(100) == 1


def test_no_rule_found_is_a_result_with_a_hint():
    result = mined(target="rare", min_support=120)
    assert result.rules == []
    assert "lower minimum support" in result.notes[-1]
