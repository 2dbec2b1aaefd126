import numpy as np
import pytest

from scenthound.analysis.combine import combine
from scenthound.analysis.fitting import fit
from scenthound.analysis.settings import Settings
from scenthound.errors import InputError
from tests.workbench.tables import numeric, random_table, table

QUICK = Settings(target="sweet", iterations=200, no_validate=True)


def planted():
    """Three separate boxes make the label, and no single rule can hold two of them."""
    a, b, c, d = np.random.default_rng(0).integers(0, 20, (4, 900))
    sweet = (a >= 18) | ((b <= 3) & (c <= 7)) | ((d == 10) & (c >= 6))
    return table(*map(numeric, "abcd", (a, b, c, d)), sweet=sweet)


@pytest.mark.parametrize("algorithm", ["mcts", "beam"])
def test_planted_rules_are_found_and_no_needless_one_is_added(algorithm):
    found = combine(planted(), QUICK.model_copy(update={"algorithm": algorithm}), max_rules=5)
    assert sorted(sorted(each.text for each in rule.conditions) for rule in found.rules) == [
        ["a ≥ 18"],
        ["b ≤ 3", "c ≤ 7"],
        ["c ≥ 6", "d = 10"],
    ]
    assert found.counts.f1 == 1


def test_drafts_on_a_sample_lead_to_rules_that_are_exact_on_all_rows(monkeypatch):
    monkeypatch.setattr(fit, "DRAFT_ROWS", 200)
    monkeypatch.setattr(fit, "DRAFT_POSITIVES", 10)
    assert combine(planted(), QUICK).counts.f1 == 1


def test_the_json_counts_are_those_of_the_rules_and_repeat():
    dataset = random_table(1, rows=200)
    found, again = (combine(dataset, QUICK).to_json() for _ in range(2))
    assert found["rules"] == again["rules"]
    covered = set()
    for rule in combine(dataset, QUICK).rules:
        rows = set(np.flatnonzero(rule.matches(dataset)))
        assert rule.quality == pytest.approx(2 * rule.hits / (len(rows) + found["positives"]))
        covered |= rows
    hits = covered & set(np.flatnonzero(dataset.labels["sweet"]))
    assert (found["support"], found["hits"]) == (len(covered), len(hits))


def test_the_front_reaches_the_combination_and_is_more_precise_at_its_end():
    found = combine(random_table(2, rows=300), QUICK)
    points = found.trade_offs().to_json()["points"]
    assert max(point["f1"] for point in points) >= found.counts.f1
    assert points[0]["precision"] == 1 > found.counts.precision


@pytest.mark.parametrize(
    ("options", "max_rules", "cause"),
    [
        ({}, 3, "needs a target"),
        ({"target": "gappy"}, 3, "is a number"),
        ({"target": "sweet"}, 0, "from 1 to 12"),
        ({"target": "sweet", "measure": "wracc"}, 3, "by F1"),
    ],
)
def test_what_cannot_be_combined_is_refused(options, max_rules, cause):
    with pytest.raises(InputError, match=cause):
        combine(random_table(0), Settings(**options), max_rules)
