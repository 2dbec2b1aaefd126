"""Both exact searches, against brute force."""

import numpy as np
import pytest

from scenthound.analysis.feedback import Rating
from scenthound.analysis.search import Search
from scenthound.analysis.settings import Settings
from scenthound_miners.exact import miner
from scenthound_miners.measures import MEASURES
from tests.exact.brute_force import (
    all_covers,
    all_rules,
    assert_greedy_choice,
    key_of,
    random_settings,
    tiny_frame,
)
from tests.miners.tables import dataset_of, finished, jaccard, random_frame, run_round

SEEDS = 12


def check(frame, **settings):
    search = finished(dataset_of(frame), **settings)
    assert search.complete
    rules = all_rules(frame, search.task, settings["algorithm"] == "relevant")
    assert_greedy_choice(frame, search.task.settings, search.rules(), rules)
    return search


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("algorithm", ["exhaustive", "relevant"])
def test_the_result_equals_brute_force(algorithm, measure):
    for turn in range(SEEDS):
        seed = turn * len(MEASURES) + MEASURES[measure].number
        settings = random_settings(seed, measure) | {"algorithm": algorithm}
        check(
            tiny_frame(seed),
            **settings | ({"max_conditions": 0} if algorithm == "relevant" else {}),
        )


@pytest.mark.parametrize("algorithm", ["exhaustive", "relevant"])
def test_many_sweeps_of_tiny_steps_give_the_same(algorithm, monkeypatch):
    monkeypatch.setattr(miner, "_CANDIDATES", 1)
    monkeypatch.setattr(miner, "_FINDS_A_CALL", 3)
    monkeypatch.setattr(miner, "STEP_EFFORT", 2_000)
    for seed, measure in enumerate(MEASURES):
        settings = random_settings(seed, measure) | {"max_labels": 1}
        settings |= {"algorithm": algorithm, "max_conditions": 0, "max_overlap": 0.2, "top": 12}
        check(tiny_frame(seed, rows=16), **settings)


@pytest.mark.parametrize("algorithm", ["exhaustive", "relevant"])
def test_a_closed_description_is_met_once_and_shown_at_its_shortest(algorithm, monkeypatch):
    met, admit = [], miner.Exact._admit

    def noting(self, finds):
        met.extend(finds.facts["key"].tolist())
        admit(self, finds)

    monkeypatch.setattr(miner.Exact, "_admit", noting)
    monkeypatch.setattr(miner, "_STEPS_BEFORE_SCOUTING", 1_000)
    for seed in range(SEEDS // 2):
        met.clear()
        frame = tiny_frame(seed, rows=12)
        settings = {"max_conditions": 0, "min_support": 1, "negations": seed % 2, "top": 5_000}
        search = check(frame, algorithm=algorithm, target="a", **settings)
        assert len(met) == len(search.rules())
        lengths = all_covers(frame, search.task)
        for rule in search.rules():
            assert len(rule.conditions) == lengths[key_of(frame, rule)[1]]


@pytest.mark.parametrize("algorithm", ["exhaustive", "relevant"])
def test_a_search_cut_short_has_rules_and_does_not_claim_to_be_complete(algorithm):
    search = finished(
        dataset_of(random_frame(0)), algorithm=algorithm, target="sweet", iterations=90
    )
    assert (search.iterations, search.complete) == (90, False)
    assert search.rules()


def test_feedback_reopens_the_search_and_undoing_it_restores_the_result():
    frame = tiny_frame(5, rows=40, values=6)
    settings = Settings(algorithm="exhaustive", target="a", min_support=2, top=10)
    search = run_round(Search(dataset_of(frame), settings))
    before = search.rules()
    search.steer([Rating(type="dislike", rule=before[0])])
    assert not search.complete
    assert run_round(search).complete
    disliked, dataset = before[0].matches(search.task.dataset), search.task.dataset
    assert len(search.rules()) == 10
    assert all(jaccard(rule.matches(dataset), disliked) <= 0.7 for rule in search.rules())
    search.steer([])
    after = run_round(search).rules()
    assert [rule.quality for rule in after] == [rule.quality for rule in before]


def test_relevance_is_among_all_rules_and_not_only_the_frequent_ones():
    frame = tiny_frame(0, rows=8)[["a"]].assign(x=np.arange(8.0), a=np.arange(8) < 2)
    settings = {"target": "a", "min_support": 3, "measure": "wracc"}
    assert finished(dataset_of(frame), algorithm="exhaustive", **settings).rules()
    assert finished(dataset_of(frame), algorithm="relevant", **settings).rules() == []
