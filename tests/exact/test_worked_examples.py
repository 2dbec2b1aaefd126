"""The worked examples of Bosc's thesis, and the table of Grosskreutz and Paurat's slides."""

import pandas as pd
import pytest

from scenthound.analysis.conditions import Interval, cover_of
from scenthound.analysis.settings import Settings
from scenthound.analysis.task import Task
from tests.miners.tables import dataset_of, finished

DESCRIPTION = [Interval(column="a", min=128, max=151), Interval(column="b", min=23, max=29)]


def toy(*labels_of_rows):
    numbers = {
        "a": [150, 128, 136, 152, 151, 142],
        "b": [21, 29, 24, 23, 27, 27],
        "c": [11, 9, 10, 11, 12, 10],
    }
    labels = {label: [label in row for row in labels_of_rows] for label in "123"}
    return dataset_of(pd.DataFrame(numbers, dtype=float).assign(**labels))


TABLE_7, TABLE_8 = toy(*"122321"), toy("13", "2", "23", "3", "12", "12")


def quality(measure, labels, conditions=DESCRIPTION, **settings):
    task = Task(TABLE_8, Settings(measure=measure, **settings))
    return task.score(conditions, list(labels)).quality


def test_example_10():
    rule = Task(TABLE_7, Settings(measure="wracc")).score(DESCRIPTION, ["2"])
    assert (cover_of(DESCRIPTION, TABLE_7).nonzero()[0] + 1).tolist() == [2, 3, 5, 6]
    assert (rule.precision, rule.quality) == pytest.approx((3 / 4, 1 / 6))


def test_example_11():
    task = Task(TABLE_8, Settings())
    assert [task.score(DESCRIPTION, [label]).precision for label in "123"] == [0.5, 1, 0.25]
    # The thesis prints 0.03, but its own terms give 4/6 × (0 + 1/3 − 1/4) / 3.
    assert sum(quality("wracc", label) for label in "123") / 3 == pytest.approx(1 / 54)


def test_example_18():
    printed = {"1": 0, "2": 0.22, "3": -0.17, "12": 0.11, "13": -0.11, "23": 0.06, "123": 0}
    assert {labels: round(quality("wracc", labels), 2) for labels in printed} == printed


def test_example_19():
    assert (quality("f1", "2"), quality("f1", "2", [])) == pytest.approx((1, 0.8))
    assert (quality("f1", "12"), quality("f1", "12", [])) == pytest.approx((2 / 3, 0.5))
    assert (quality("rf1", "2"), quality("rf1", "12")) == pytest.approx((0.2, 1 / 6))
    assert [round(quality("wrf1", labels), 2) for labels in ("2", "12")] == [0.13, 0.11]


def test_example_20():
    curve = {"x_beta": 3.3, "l_beta": 0.5}
    task = Task(TABLE_8, Settings(measure="rfbeta", **curve))
    assert [round(task.beta(support), 2) for support in (4, 2)] == [0.06, 0.99]
    for measure, printed in (("rfbeta", [0.33, 0.16]), ("wrfbeta", [0.22, 0.11])):
        found = [quality(measure, labels, **curve) for labels in ("2", "12")]
        assert found == pytest.approx(printed, abs=0.007)  # the thesis cuts 1/6 to 0.16


@pytest.mark.parametrize("search", [{"algorithm": "exhaustive"}, {"preset": "thesis"}])
def test_the_subgroup_of_example_18_is_the_optimum_of_its_table(search):
    done = finished(TABLE_8, measure="wracc", max_labels=3, min_support=1, **search)
    best = next(rule for rule in done.rules() if rule.labels == ("2",))
    assert done.complete
    assert best.matches(TABLE_8).tolist() == cover_of(DESCRIPTION, TABLE_8).tolist()


def on_the_slides(algorithm):
    """Each rule's conditions and its n(p − p₀). A feature that a row lacks is missing."""
    applicants = pd.DataFrame(
        [
            (True, "no", "yes", "yes"),
            (True, "yes", "yes", "yes"),
            (True, "yes", None, None),
            (False, "no", None, "yes"),
            (False, "yes", None, None),
            (False, "yes", None, None),
            (False, "no", None, None),
        ],
        columns=["approval", "children", "university", "high income"],
    )
    rules = finished(dataset_of(applicants), algorithm=algorithm, measure="wracc", min_support=1)
    return [(rule.text.split(" → ")[0], round(49 * rule.quality, 9) / 7) for rule in rules.rules()]


def test_the_relevant_subgroups_of_the_slides():
    assert on_the_slides("relevant") == [("university = yes", 8 / 7), ("children = yes", 2 / 7)]


def test_the_closed_subgroups_of_the_slides():
    assert [each[1] for each in on_the_slides("exhaustive")] == [n / 7 for n in (8, 5, 4, 4, 2, 1)]
