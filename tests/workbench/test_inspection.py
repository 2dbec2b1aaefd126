from itertools import product

import numpy as np
import pytest

from scenthound.analysis.conditions import Interval, OneOf
from scenthound.analysis.goal import Goal
from scenthound.analysis.parsing import parse_rule
from scenthound.analysis.workbench import changes, inspection
from scenthound.analysis.workbench.rows import near_misses, view_rows
from tests.workbench.tables import numeric, random_table, table

NAN = float("nan")
SMALL = table(
    numeric("a", [5, 5, 4, 1, 5, 0, 3, NAN]),
    numeric("b", [1, 1, 1, 1, 9, 9, 1, 1]),
    sweet=[1, 0, 0, 1, 0, 1, 1, 1],
)


def conditions(text, dataset=SMALL):
    return parse_rule(text, dataset).conditions


def test_near_misses_fail_one_condition_and_come_positive_and_near_first():
    found = near_misses(SMALL, conditions("a ≥ 5 and b ≤ 1"), SMALL.labels["sweet"])
    assert found.tolist() == [6, 3, 7, 2, 4]


def test_a_row_shows_its_value_against_each_condition():
    (row,) = view_rows(SMALL, np.array([7]), conditions("a ≥ 5 and b ≤ 1"))
    assert (row.row, row.labels) == (9, ["sweet"])
    assert [(check.value, check.met) for check in row.checks] == [("", False), ("1", True)]


def test_each_condition_is_credited_with_what_it_alone_keeps_out():
    first, second = inspection.effects(Goal(SMALL, ["sweet"]), conditions("a ≥ 5 and b ≤ 1"))
    assert (first.false_alarms, first.hits, first.quality_without) == (1, 3, pytest.approx(8 / 11))
    assert (second.false_alarms, second.hits, second.quality_without) == (1, 0, 2 / 8)


def test_only_labels_beyond_chance_are_called_enriched():
    rows = np.arange(200)
    labels = {"sweet": rows < 30, "warm": rows < 20, "even": rows % 2 == 0, "cold": rows > 99}
    goal = Goal(table(numeric("a", rows), **labels), ["sweet"])
    (found,) = inspection.enriched_labels(goal, rows < 25)
    assert found == inspection.Enrichment("warm", covered=20, share=0.8, share_overall=0.1)


def test_simplify_drops_idle_conditions_and_bounds_and_keeps_the_rest():
    a, b, c = np.random.default_rng(0).integers(0, 100, (3, 2000))
    dataset = table(*map(numeric, "abc", (a, b, c)), sweet=(a >= 50) & (b <= 40))
    wordy = conditions("50 ≤ a ≤ 99 and c ≥ 1 and b ≤ 40", dataset)
    assert changes.simplify(Goal(dataset, ["sweet"]), wordy).text == "a ≥ 50 and b ≤ 40 → sweet"


def every_condition(dataset):
    for column in dataset.columns:
        yield from (OneOf(column=column.name, values=[value]) for value in column.categories)
        values = np.unique(column.values[column.present]) if column.kind == "numeric" else []
        for low, high in product(values, repeat=2):
            if low <= high:
                yield Interval(column=column.name, min=low, max=high)


@pytest.mark.parametrize("seed", range(4))
def test_the_first_improvement_is_the_best_single_change_by_brute_force(seed):
    dataset = random_table(seed, rows=60)
    goal, start = Goal(dataset, ["sweet"]), conditions("a ≥ 3 and b ≤ 6", dataset)
    rests = [start, start[:1], start[1:]]
    best = max(
        goal.counts(goal.cover([*rest, new])).f1
        for rest, new in product(rests, every_condition(dataset))
        if new.column not in {each.column for each in rest}
    )
    found = changes.improvements(goal, start)
    assert found[0].rule.quality == pytest.approx(best)
    assert all(change.rule.quality > goal.score(start).quality for change in found)


def test_a_column_in_other_units_stands_in_and_noise_does_not():
    grams, noise = np.random.default_rng(0).integers(0, 100, (2, 300))
    columns = numeric("grams", grams), numeric("noise", noise), numeric("kilos", grams / 1000)
    dataset = table(*columns, sweet=grams > 60)
    (found,) = changes.stand_ins(Goal(dataset, ["sweet"]), conditions("grams ≥ 70", dataset))
    assert (found.added.column, found.likeness) == ("kilos", 1)


def test_a_numeric_target_is_after_the_rows_on_its_side_of_the_mean():
    goal = Goal(SMALL, ["b"], "low")
    assert np.flatnonzero(~goal.positives).tolist() == [4, 5]
    assert goal.score(conditions("1 ≤ a ≤ 4")).mean == 1
