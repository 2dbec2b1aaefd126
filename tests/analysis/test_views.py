import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenthound.analysis.goal import Goal
from scenthound.analysis.views.examples import label_examples, numeric_examples
from scenthound.analysis.views.histograms import MAX_CATEGORIES, histogram
from scenthound.analysis.views.scatter import backdrop, outcome_clouds
from scenthound.analysis.views.target_choices import possible_targets
from tests.workbench.tables import category, numeric, table

cells = st.floats(allow_infinity=False) | st.integers(-5, 40)


@given(st.lists(st.tuples(cells, st.booleans()), min_size=1))
def test_a_histogram_counts_every_value_once(rows):
    values, sweet = map(np.array, zip(*rows, strict=True))
    shown = histogram(table(numeric("x", values)), "x", sweet, "sweet")
    present = ~np.isnan(values)
    assert [sum(series.counts) for series in shown.series] == [
        (present & sweet).sum(),
        (present & ~sweet).sum(),
    ]
    assert shown.missing == (~present).sum()
    assert np.isfinite(shown.edges).all()


def test_a_label_may_be_called_others():
    shown = histogram(table(numeric("x", [0, 1, 1])), "x", np.array([True, False, False]), "others")
    assert [series.counts for series in shown.series] == [[1, 0], [0, 2]]


def test_a_far_out_value_does_not_squash_the_others():
    shown = histogram(table(numeric("weight", [*range(1000), 50_000])), "weight")
    assert shown.edges[-1] == 998  # 0.2% of 1,001 values are two
    assert (shown.clipped, sum(shown.series[0].counts)) == (2, 1001)


@pytest.mark.parametrize("tenths", [25, 60, 200])
def test_values_measured_to_a_tenth_fill_the_bins_evenly(tenths):
    shown = histogram(table(numeric("width", [n / 10 for n in range(20, 20 + tenths)])), "width")
    assert len(set(shown.series[0].counts[:-1])) == 1


def test_whole_numbers_get_a_bar_each():
    shown = histogram(table(numeric("rings", [0, 2, 2, 3])), "rings")
    assert shown.edges == [-0.5, 0.5, 1.5, 2.5, 3.5]
    assert shown.series[0].counts == [1, 0, 2, 1]


@pytest.mark.parametrize("rare", [2, 100])
def test_categories_come_commonest_first_and_the_rarest_share_a_bar(rare):
    shown = histogram(table(category("cap", ["z"] * 5 + [f"c{n}" for n in range(rare)])), "cap")
    [series] = shown.series
    assert (shown.categories[0], series.counts[0]) == ("z", 5)
    assert len(shown.categories) == len(series.counts) == min(rare + 1, MAX_CATEGORIES)
    assert sum(series.counts) == 5 + rare


def test_examples_are_sorted_into_hits_false_alarms_and_misses():
    dataset = table(numeric("x", [1, 2, 3, 4]), sweet=[1, 0, 1, 0])
    cover = np.array([True, True, False, False])
    groups = label_examples(dataset, cover, dataset.labels["sweet"])
    assert {group.name: [row.row for row in group.rows] for group in groups} == {
        "hits": [2],
        "false alarms": [3],
        "misses": [4],
    }
    covered, others = numeric_examples(dataset, cover, dataset.column("x"), high=True)
    assert [row.value for row in covered.rows + others.rows] == [2, 1, 4, 3]


def test_targets_are_labels_values_and_numbers():
    targets = possible_targets(table(numeric("x", [1, 2, 3]), category("cap", "aab"), ok=[1, 0, 0]))
    assert targets.labels == {"ok": 1}
    assert targets.categories == {"cap=a": 2, "cap=b": 1}
    assert targets.numbers == ["x"]


def test_the_scatter_samples_a_large_group_and_says_so():
    rows = np.arange(5000)
    goal = Goal(table(numeric("a", rows), numeric("b", -rows), sweet=rows < 10), ["sweet"])
    others, misses = backdrop(goal, "a", "b"), outcome_clouds(goal, rows < 7, "a", "b")[0]
    assert (others.count, len(others.rows)) == (4990, 2400)
    assert (misses.rows, misses.y) == ([9, 10, 11], [-7, -8, -9])
