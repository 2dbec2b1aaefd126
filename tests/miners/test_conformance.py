"""The contract of a miner, checked for every one of them."""

import gc
import itertools
import weakref

import numpy as np
import pytest

from scenthound.analysis.feedback import Rating
from scenthound.analysis.search import Search
from scenthound.analysis.settings import Settings
from scenthound_miners.measures import MEASURES
from tests.miners.tables import (
    dataset_of,
    finished,
    jaccard,
    naive_cover,
    naive_quality,
    random_frame,
    run_round,
)

MINERS = {
    "mcts": {"algorithm": "mcts", "iterations": 300},
    "beam": {"algorithm": "beam", "beam_width": 12},
    "thesis": {"preset": "thesis", "iterations": 1_500},
    "other policies": {
        "select": "dfs-uct",
        "expand": "gen",
        "roll_out": "naive",
        "reward": "top-k-mean",
        "memory": "all",
        "update": "top-k-mean",
        "widening": 2,
        "rave": True,
        "iterations": 1_500,
    },
    "exhaustive": {"algorithm": "exhaustive", "iterations": 1_500},
    "relevant": {"algorithm": "relevant", "iterations": 1_500, "max_conditions": 0},
}
LABEL_MEASURES = [name for name in MEASURES if name != "mean-shift"]
TASKS = {
    **{measure: {"target": "sweet", "measure": measure} for measure in LABEL_MEASURES},
    "every label": {"min_support": 8},
    "label sets": {"max_labels": 3, "max_conditions": 2, "top": 40},
    "label sets with a target": {"target": "sour", "max_labels": 2, "measure": "racc"},
    "negations": {"target": "sour", "negations": True, "max_overlap": 0.3},
    "no filters": {"target": "rare", "max_overlap": 1, "keep_dominated": True, "top": 30},
    "number": {"target": "rating", "max_conditions": 2},
    "low number": {"target": "rating", "direction": "low", "ignore": ["colour"]},
}


@pytest.fixture(params=MINERS)
def miner(request):
    return MINERS[request.param]


@pytest.fixture(scope="module")
def frame():
    return random_frame(1)


@pytest.fixture
def start(frame, miner):
    def search(**settings):
        return Search(dataset_of(frame), Settings(**{"target": "sweet", **miner, **settings}))

    return search


def target_of(frame, rule):
    if rule.direction:
        return frame[rule.labels[0]].to_numpy() * (1 if rule.direction == "high" else -1)
    return frame[list(rule.labels)].all(axis=1).to_numpy()


@pytest.mark.parametrize("task", TASKS)
def test_rules_agree_with_a_naive_twin_and_keep_the_constraints(miner, task):
    frame = random_frame(list(TASKS).index(task))
    search = finished(dataset_of(frame), **TASKS[task] | miner)
    settings, rules = search.task.settings, search.rules()
    assert 0 < len(rules) <= settings.top
    assert len({rule.id for rule in rules}) == len(rules)
    assert [rule.quality for rule in rules] == sorted((r.quality for r in rules), reverse=True)
    covers = [naive_cover(frame, rule.model_dump()["conditions"]) for rule in rules]
    for rule, cover in zip(rules, covers, strict=True):
        target = target_of(frame, rule)
        beta = 1 if rule.direction else search.task.beta(target.sum())
        assert rule.quality == pytest.approx(naive_quality(settings.measure, cover, target, beta))
        assert rule.support == cover.sum() >= (settings.min_support or 5)
        columns = [condition.column for condition in rule.conditions]
        assert 0 < len(columns) == len(set(columns)) <= (settings.max_conditions or len(columns))
        assert not set(columns) & {settings.target, *settings.ignore}
        assert len(rule.labels) <= settings.max_labels
        assert settings.target in (None, *rule.labels)
        assert settings.direction in ("both", rule.direction)
        if not rule.direction:
            assert rule.hits == (cover & target).sum()
            assert rule.precision == pytest.approx(target[cover].mean())
            assert rule.recall == pytest.approx(cover[target].mean())
    filtered = settings.measure not in ("wrf1", "wrfbeta", "mean-shift")
    filtered &= not settings.keep_dominated and settings.algorithm != "exhaustive"
    for (one, cover), (other, other_cover) in itertools.permutations(
        zip(rules, covers, strict=True), 2
    ):
        if (one.labels, one.direction) == (other.labels, other.direction):
            assert (cover != other_cover).any()
            assert jaccard(cover, other_cover) <= settings.max_overlap
            if filtered:
                target = target_of(frame, one)
                assert (cover & ~other_cover & target).any() or (
                    other_cover & ~cover & ~target
                ).any()


def test_n_steps_then_m_equal_n_plus_m_whatever_is_read_between(start):
    straight, interrupted = start(), start()
    for _ in range(12):
        straight.step()
        interrupted.step()
        interrupted.rules()
        interrupted.proposals()
    assert straight.rules() == interrupted.rules() != []
    assert straight.iterations == interrupted.iterations


def test_rules_do_not_depend_on_the_threads(start):
    alone, together = (run_round(start(threads=threads, trees=3)) for threads in (1, 3))
    assert alone.rules() == together.rules() != []


def test_no_feedback_changes_nothing(start):
    plain, steered = start(), start()
    for _ in range(8):
        steered.steer([])
        steered.step()
        plain.step()
    assert steered.rules() == plain.rules() != []


def test_a_liked_rule_stays_and_a_disliked_one_never_returns(frame, start):
    search = run_round(start(top=3))
    disliked, *_, liked = search.proposals()
    search.steer([Rating(type="like", rule=liked), Rating(type="dislike", rule=disliked)])
    dataset = search.task.dataset
    for _ in range(5):
        assert liked in search.rules()
        assert liked.id not in [rule.id for rule in search.proposals()]
        for rule in [*search.rules(), *search.proposals()]:
            assert rule == liked or jaccard(rule.matches(dataset), disliked.matches(dataset)) <= 0.7
            cover = naive_cover(frame, rule.model_dump()["conditions"])
            unbiased = naive_quality(search.task.settings.measure, cover, frame["sweet"].to_numpy())
            assert rule.quality == pytest.approx(unbiased)
        run_round(search)


def test_a_table_without_any_rule_gives_none(miner):
    frame = random_frame(2)[["flag", "sweet"]].assign(flag=np.nan)
    assert finished(dataset_of(frame), target="sweet", **miner).rules() == []


def test_a_dropped_search_frees_its_index_at_once(start):
    def ranks_after_a_step():
        search = start(iterations=3, threads=1)  # another thread may let go a moment later
        search.step()
        search.rules()
        return weakref.ref(search.space.problem.index.ranks)

    ranks_after_a_step()  # numba keeps the arguments of a first call in a cycle
    gc.disable()
    try:
        assert ranks_after_a_step()() is None
    finally:
        gc.enable()


def test_a_search_that_takes_up_earlier_rules_has_them_at_once_and_loses_nothing(start):
    earlier = run_round(start()).rules()
    search = start(seed=1)
    search.start_from(earlier)
    assert search.rules() == earlier
    assert run_round(search).rules()[0].quality >= earlier[0].quality
