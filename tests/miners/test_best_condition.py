"""One condition is found exactly, for every measure."""

import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenthound.analysis.coding import Coding
from scenthound.analysis.conditions import cover_of
from scenthound.analysis.workbench.refinements import best_conditions
from scenthound_miners.goals import goal_for
from scenthound_miners.index import build_index
from scenthound_miners.intervals import NO_ANCHOR, Span, best_run
from scenthound_miners.measures import MEASURES, Scoring, quality
from scenthound_miners.workspace import Bins
from tests.miners.tables import dataset_of, every_cover, finished, naive_quality, random_frame


@pytest.mark.parametrize("measure", MEASURES)
@given(
    seed=st.integers(0, 10_000),
    column=st.sampled_from(["count", "real", "tied", "colour"]),
    min_support=st.integers(1, 35),
    negations=st.booleans(),
)
def test_the_best_first_condition_equals_brute_force(measure, seed, column, min_support, negations):
    target = "rating" if measure == "mean-shift" else "sweet"
    frame = random_frame(seed, rows=50)[[column, target]]
    if negations and column == "colour":
        min_support = 1  # the best set under a binding minimum support is a knapsack problem
    search = finished(
        dataset_of(frame),
        target=target,
        measure=measure,
        algorithm="beam",
        min_support=min_support,
        negations=negations,
        direction="high",
        x_beta=15,
        l_beta=10,
    )
    values = frame[target].to_numpy()
    beta = 1 if measure == "mean-shift" else search.task.beta(values.sum())
    best, enriched = max(
        (
            (
                naive_quality(measure, cover, values, beta),
                values[cover].mean() > values.mean() + 1e-12,
            )
            for cover in every_cover(frame[column], negations)
            if min_support <= cover.sum() < len(frame)
        ),
        default=(0, False),
    )
    found = max((rule.quality for rule in search.rules()), default=0)
    if enriched and best > 1e-12:
        assert found == pytest.approx(best)
    else:
        assert found <= max(best, 0) + 1e-12


@given(seed=st.integers(0, 10_000), share=st.sampled_from([0.1, 0.5, 0.95]))
def test_the_best_condition_within_a_cover_equals_brute_force(seed, share):
    frame = random_frame(seed, rows=90).drop(columns="rating")
    dataset, positives = dataset_of(frame), frame["sour"].to_numpy()
    within = np.random.default_rng(seed).random(len(frame)) < share
    found = best_conditions(Coding(dataset.descriptors), within, positives)
    covers = {condition.column: condition.matches(dataset) & within for condition in found}
    for column in dataset.descriptors:
        options = (cover & within for cover in every_cover(frame[column.name]))
        scores = [
            2 * (cover & positives).sum() / (cover.sum() + positives.sum())
            for cover in options
            if cover.sum() < within.sum()
        ]
        cover = covers.get(column.name)
        score = 0 if cover is None else naive_quality("f1", cover, positives)
        assert score == pytest.approx(max(scores, default=0))


@pytest.mark.parametrize("measure", MEASURES)
def test_the_best_run_of_bins_is_found_however_close_the_floor(measure):
    random = np.random.default_rng(0)
    for _ in range(40):
        sizes = random.integers(1, 30, 20)
        hits = random.binomial(sizes, random.beta(0.5, 1, 20))
        supports, gains = (np.append(0.0, each.cumsum()) for each in (sizes, hits))
        rows = int(sizes.sum())
        goal = goal_for(Scoring(MEASURES[measure].number, 2 * rows, 3), int(hits.sum()) + 5, 0, 0)
        bins = Bins(np.arange(20), supports, gains, np.zeros(22, int), np.zeros((rows, 2), int))
        anchor = random.choice([NO_ANCHOR, random.integers(20)])
        best = max(
            quality(goal, supports[end] - supports[first], gains[end] - gains[first])
            for first, end in itertools.combinations(range(21), 2)
            if supports[end] - supports[first] >= 3 and (anchor < 0 or first <= anchor < end)
        )
        run = best_run(bins, Span(0, 20, anchor), goal, 0.999 * best, rows)
        assert run.end
        assert run.quality == pytest.approx(best)


@pytest.mark.parametrize("seed", range(8))
def test_no_other_condition_in_any_place_betters_the_best_rule_of_a_narrow_beam(seed):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.integers(12, size=(300, 3)) * 1.0, columns=list("abc"))
    frame["sour"] = frame.sum(axis=1) + random.normal(0, 3, 300) > 22
    dataset, positives = dataset_of(frame), frame["sour"].to_numpy()
    narrow = {"algorithm": "beam", "beam_width": 1, "top": 1, "min_support": 1}
    (rule,) = finished(dataset, target="sour", **narrow).rules()
    for rest in itertools.combinations(rule.conditions, len(rule.conditions) - 1):
        within = cover_of(rest, dataset)
        free = {each.name for each in dataset.descriptors} - {each.column for each in rest}
        covers = [within & cover for name in free for cover in every_cover(frame[name])]
        hits, supports = (covers & positives).sum(axis=1), np.sum(covers, axis=1)
        assert max(2 * hits / (supports + positives.sum())) == pytest.approx(rule.quality)


def test_a_set_among_hundreds_of_categories_is_shown_as_it_was_counted():
    random = np.random.default_rng(0)
    supplier = pd.Series(random.zipf(1.3, 3000) % 300).map("s{}".format)
    frame = pd.DataFrame({"supplier": supplier, "musk": supplier.isin(["s2", "s3", "s7"])})
    dataset = dataset_of(frame)
    rules = finished(dataset, target="musk", negations=True, keep_dominated=True).rules()
    assert rules[0].text == "supplier in {s2, s3, s7} → musk"
    assert [rule.support for rule in rules] == [rule.matches(dataset).sum() for rule in rules]


def test_a_table_indexed_in_several_blocks_has_the_ranks_of_its_values():
    random = np.random.default_rng(0)
    table = [
        random.normal(size=9_000) if n % 2 else random.integers(9, size=9_000) for n in range(7)
    ]
    index = build_index(table, np.zeros(7, dtype=bool))
    for values, ranks in zip(table, index.ranks, strict=True):
        assert (ranks == np.unique(values, return_inverse=True)[1]).all()
