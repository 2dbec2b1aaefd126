from itertools import combinations

import numpy as np
import pytest

from scenthound.analysis.batch import Shared
from scenthound.analysis.combine import combine
from scenthound.analysis.fitting import fit
from scenthound.analysis.fitting.candidates import Size
from scenthound.analysis.fitting.fit import Recipe
from scenthound.analysis.fitting.sizing import best_size
from scenthound.analysis.settings import Settings
from scenthound.analysis.validation.combinations import fit_fold
from scenthound.analysis.validation.searches import folds_for
from scenthound_miners.bits import pack
from scenthound_miners.uniting import FALSE_ALARM, NO_RULE, Offer, unite
from tests.validation.tables import QUICK, noise, planted, scrambled, table

MUSK = Settings(target="musk", **QUICK)


def test_a_planted_union_is_found_without_padding_and_validated():
    dataset = planted(0, rows=500)
    found = combine(dataset, MUSK)
    assert sorted([c.column for c in rule.conditions] for rule in found.rules) == [["x2"], ["x3"]]
    predicted, validation = np.zeros(500, dtype=bool), found.validation
    for fold, rows in zip(
        validation.folds, folds_for(found.goal.task, np.arange(500)), strict=True
    ):
        predicted[rows] = np.any([rule.matches(dataset) for rule in fold.rules], axis=0)[rows]
    musk = dataset.labels["musk"]
    f1 = 2 * (predicted & musk).sum() / (predicted.sum() + musk.sum())
    assert validation.cross_validated == pytest.approx(f1)
    assert validation.noise_floor < 0.7 < 0.85 < f1
    assert found.to_json()["validation"]["mined"] == found.counts.f1


def test_noise_is_called_chance():
    assert not combine(planted(0), Settings(target="sour", **QUICK)).validation.above_noise_floor


def test_changing_held_out_rows_changes_no_rule_and_no_limit():
    dataset, held_out = planted(1), np.arange(300) % 5 == 0

    def fitted(data):
        return fit_fold(Recipe(MUSK, 3), np.arange(300), held_out, Shared(data))

    assert fitted(dataset) == fitted(scrambled(dataset, held_out)) != ()
    assert fitted(dataset) != fitted(scrambled(dataset, np.roll(held_out, 1)))


@pytest.mark.parametrize("seed", range(6))
def test_the_given_limits_hold(seed):
    limits = {"max_conditions": 2, "min_support": 25, "ignore": ("x0",), "no_validate": True}
    found = combine(noise(seed), Settings(target="sweet", **QUICK, **limits), max_rules=2)
    assert 1 <= len(found.rules) <= 2
    for rule in found.rules:
        assert rule.support >= 25 and len(rule.conditions) <= 2
        assert "x0" not in rule.text


def test_of_two_columns_that_say_the_same_the_plainer_one_is_named():
    fine = np.random.default_rng(0).normal(size=300)
    dataset = table(np.array([fine, fine > 1], dtype=float), musk=fine > 1)
    found = combine(dataset, MUSK.model_copy(update={"no_validate": True}))
    assert [rule.text for rule in found.rules] == ["x1 ≥ 1 → musk"]


def test_sizes_are_scored_on_rows_that_the_drafts_did_not_see(monkeypatch):
    scored = []
    monkeypatch.setattr(fit, "best_size", lambda all, loosest, _: scored.append(all) or loosest)
    found = combine(noise(0, columns=20), Settings(target="sweet", no_validate=True, **QUICK))
    assert max(scored[-1].values()) < 0.35 < 0.5 < found.counts.f1


def test_each_fold_chooses_its_own_size(monkeypatch):
    chosen = []
    monkeypatch.setattr(fit, "best_size", lambda _, loosest, n: chosen.append(n) or loosest)
    whole = combine(planted(0), MUSK).counts.positives
    assert chosen[0] == whole and sum(chosen[1:]) == 4 * whole


def test_tighter_limits_need_clear_evidence_and_then_the_simplest_win():
    loosest, middle, simplest = Size(3, 3, 5), Size(2, 3, 5), Size(1, 2, 5)
    scores = {loosest: 0.40, middle: 0.44, simplest: 0.438}
    assert best_size(scores, loosest, positives=100) == loosest
    assert best_size(scores, loosest, positives=400) == simplest


@pytest.mark.parametrize("seed", range(10))
def test_no_swap_improves_a_chosen_union_and_a_single_rule_is_the_best(seed):
    random = np.random.default_rng(seed)
    covers, positives = random.random((12, 90)) < 0.2, random.random(90) < 0.4
    prices = random.random(12) / 30

    def worth(members):
        cover = covers[list(members)].any(axis=0)
        hits, alarms = (cover & positives).sum(), (cover & ~positives).sum()
        spent = prices[list(members)].sum()
        return 2 * hits / (hits + FALSE_ALARM * alarms + positives.sum()) - spent

    unions = np.full((3, 3), NO_RULE)
    unite(Offer(pack(covers), prices, pack(positives), pack(~positives), pack(positives)), unions)
    assert unions[0, 0] == max(range(12), key=lambda rule: worth([rule]))
    chosen = [rule for rule in unions[2] if rule != NO_RULE]
    swaps = ([*kept, new] for kept in combinations(chosen, len(chosen) - 1) for new in range(12))
    assert max(map(worth, swaps)) == pytest.approx(worth(chosen))
