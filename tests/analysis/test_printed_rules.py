"""A printed rule is the rule."""

import decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from scenthound.analysis.parsing import parse_rule
from scenthound.analysis.rounding import round_bound
from tests.miners.tables import dataset_of, finished, naive_cover, random_frame

any_number = st.floats(allow_nan=False, allow_infinity=False)
measured = st.builds(round, st.floats(-1000, 1000), st.integers(-1, 5))


@pytest.mark.parametrize(
    ("kept", "excluded", "shown"),
    [
        (238.41500000000002, 238.37, 238.4),
        (238.4604, 238.4601, 238.4603),
        (14, 13, 14),
        (14, 8, 10),
        (1, 0, 1),
        (0, 1, 0),
        (-0.62, -0.55, -0.6),
        (0.30000000000000004, 0.3, 0.30000000000000004),
        (8.2e162, 3.6e25, 4e162),
    ],
)
def test_a_bound_has_the_fewest_digits_then_lies_nearest_the_middle(kept, excluded, shown):
    assert round_bound(kept, excluded) == pytest.approx(shown, rel=5e-7)


@settings(max_examples=400)
@given(any_number, any_number)
@example(1.7976931348623157e308, -1.7976931348623157e308)
@example(1.7976931348623157e308, 1.5e308)
@example(5e-324, 0.0)
def test_a_bound_keeps_one_value_and_excludes_the_other(kept, excluded):
    assume(kept != excluded)
    bound = round_bound(kept, excluded)
    assert excluded < bound <= kept or kept <= bound < excluded


@settings(max_examples=400)
@given(measured, measured)
def test_no_rounder_bound_fits_the_gap(one, other):
    assume(one != other)
    excluded, kept = sorted([one, other])
    bound = decimal.Decimal(repr(round_bound(kept, excluded))).normalize()
    rounder = decimal.Decimal(10) ** (bound.as_tuple().exponent + 1)
    highest = (decimal.Decimal(repr(kept)) / rounder).to_integral_value(
        decimal.ROUND_FLOOR
    ) * rounder
    assert bound == 0 or highest <= decimal.Decimal(repr(excluded))


@given(
    seed=st.integers(0, 10_000),
    awkward=st.lists(any_number, min_size=2, max_size=12),
    algorithm=st.sampled_from(["mcts", "beam"]),
    negations=st.booleans(),
)
def test_the_shown_text_gives_the_shown_counts_and_has_nothing_idle(
    seed, awkward, algorithm, negations
):
    frame = random_frame(seed, rows=70).drop(columns="rating")
    neighbours = [*awkward, *np.nextafter(awkward, 0)]
    frame["awkward"] = pd.Series(np.random.default_rng(seed).choice(neighbours, len(frame)))
    dataset = dataset_of(frame)
    rules = finished(dataset, algorithm=algorithm, negations=negations, iterations=100).rules()
    assert rules
    for rule in rules:
        conditions, labels, _ = parse_rule(rule.text, dataset)
        shown = [condition.model_dump() for condition in conditions]
        cover = naive_cover(frame, shown)
        assert (cover.sum(), frame[labels[0]][cover].sum()) == (rule.support, rule.hits)
        for place, condition in enumerate(shown):
            others = shown[:place] + shown[place + 1 :]
            bounds = [side for side in ("min", "max") if condition.get(side) is not None]
            for looser in [others, *([*others, {**condition, side: None}] for side in bounds)]:
                assert naive_cover(frame, looser).sum() > rule.support
