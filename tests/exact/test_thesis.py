"""The thesis's MCTS: every policy exhausts a small space, and does what it is named for."""

import math
from typing import get_args

import numpy as np
import pandas as pd
import pytest

from scenthound.analysis.feedback import Rating
from scenthound.analysis.search import Search
from scenthound.analysis.settings import Settings
from scenthound.errors import InputError
from scenthound_miners.measures import MEASURES
from scenthound_miners.randomness import new_state
from scenthound_miners.rule import LABEL, Item, items_of, new_rule
from scenthound_miners.thesis import policies
from scenthound_miners.thesis.actions import RIGHT, list_actions, log_exploration_rate
from scenthound_miners.thesis.bandit import update
from scenthound_miners.thesis.rewards import reward_of
from scenthound_miners.thesis.state import END_OF_KEPT, new_path
from tests.exact.brute_force import all_rules, assert_greedy_choice, random_settings, tiny_frame
from tests.miners.tables import dataset_of, finished, random_frame, run_round

NAMED = ["select", "expand", "duplicates", "roll_out", "reward", "memory", "update"]
EACH_POLICY = [
    *(
        {field: value}
        for field in NAMED
        for value in get_args(get_args(Settings.model_fields[field].annotation)[0])
    ),
    {"widening": 2},
    {"widening": 4, "rave": True},
    {"expand": "direct", "duplicates": "lectic", "memory": "none"},
    {"expand": "gen", "duplicates": "lectic", "memory": "none", "rave": True},
    {"expand": "label", "memory": "none", "trees": 3},
]


def started(frame, **settings):
    return Search(dataset_of(frame), Settings(**{"preset": "thesis", "trees": 1} | settings))


@pytest.mark.parametrize("policy", EACH_POLICY, ids=str)
def test_run_to_the_end_it_finds_what_brute_force_does(policy):
    for turn, measure in enumerate(MEASURES):
        seed = EACH_POLICY.index(policy) * len(MEASURES) + turn
        frame = tiny_frame(seed, rows=12, values=3, most_columns=3)
        settings = random_settings(seed, measure) | {"max_overlap": 1, "keep_dominated": True}
        if policy.get("duplicates") == "none":  # the tree holds every order of the changes
            settings |= {"max_conditions": 2, "max_labels": 1}
        search = finished(dataset_of(frame), iterations=10**6, **settings | {"trees": 1} | policy)
        assert search.complete
        rules = all_rules(frame, search.task)
        assert_greedy_choice(frame, search.task.settings, search.rules(), rules)


@pytest.mark.parametrize(("duplicates", "nodes"), [("none", 63), ("lectic", 21), ("unify", 21)])
def test_one_column_of_six_values_has_a_node_for_each_interval_or_each_way(duplicates, nodes):
    frame = pd.DataFrame({"x": np.arange(6.0), "a": np.arange(6) < 3})
    search = run_round(started(frame, expand="direct", duplicates=duplicates, min_support=1))
    assert search.complete
    assert search.miner.nodes == 1 + nodes


def test_at_the_node_cap_it_goes_on_and_never_claims_to_be_complete():
    search = started(random_frame(3), target="sweet", node_cap=20, iterations=20_000)
    assert (run_round(search).iterations, search.complete) == (20_000, False)
    assert search.miner.nodes <= 22
    early = run_round(started(random_frame(3), target="sweet", node_cap=20, iterations=20))
    assert search.rules()[0].quality > early.rules()[0].quality


def test_widening_lets_a_node_have_the_root_of_its_visits_as_children():
    search = run_round(started(random_frame(3), target="sweet", widening=2, iterations=17))
    assert search.miner.growers[0].tree.nodes["edge_count"][1] == 4


@pytest.mark.parametrize(
    ("select", "expected"),
    [
        (policies.UCB1, math.sqrt(2 * 3 / 600)),
        (policies.UCT, 2 / math.sqrt(2) * 0.1),
        (policies.UCB1_TUNED, math.sqrt(3 / 600 * (0.04 + 0.1))),
        (policies.SP_MCTS, 0.5 * 0.1 + math.sqrt(0.04 + 10_000 / 600)),
    ],
)
def test_the_bounds_are_those_of_the_thesis(select, expected):
    assert policies.exploration(select, 3.0, 600.0, 0.04) == pytest.approx(expected)


def test_the_exploration_rates_are_those_of_propositions_1_and_2():
    items = pd.DataFrame(dict.fromkeys("wxyz", "yes") | {"a": [True, False]})
    actions = list_actions(started(items, target="a").space.problem)
    rule = new_rule(5, [Item(LABEL, 0, 0), Item(0, 0, 0), Item(3, 0, 0)])
    assert math.exp(log_exploration_rate(actions, rule, 3)) == pytest.approx(2 ** (4 - 2))
    number = pd.DataFrame({"x": np.arange(9.0), "a": np.arange(9) < 3})
    actions = list_actions(started(number, target="a").space.problem)
    rule = new_rule(3, [Item(LABEL, 0, 0), Item(0, 2, 6)])
    assert log_exploration_rate(actions, rule, 1 - RIGHT) == 0
    assert math.exp(log_exploration_rate(actions, rule, RIGHT)) == pytest.approx((5 + 1) / 2)


@pytest.mark.parametrize(
    ("named", "reward", "kept"),
    [
        ({"reward": "terminal"}, 0.2, [0.2]),
        ({"reward": "max", "memory_k": 2}, 0.8, [0.8, 0.5]),
        ({"reward": "mean", "memory": "all"}, 0.4, [0.1, 0.8, 0.5, 0.2]),
        ({"reward": "top-k-mean", "reward_k": 3, "memory": "all"}, 0.5, [0.8, 0.5, 0.2]),
        ({"memory": "none"}, 0.8, []),
    ],
)
def test_rewards_and_memories(named, reward, kept):
    chosen = policies.policies_for(named, has_numbers=True)
    path = new_path(started(random_frame(0)).space.problem, chosen)
    path.scores[:4] = [0.1, 0.8, 0.5, 0.2]
    assert reward_of(path, 4, chosen, new_state(0)) == pytest.approx(reward)
    assert [score for score in path.scores[slice(*path.kept)] if score >= path.threshold[0]] == kept


@pytest.mark.parametrize(("policy", "value"), [("mean", 0.4), ("max", 0.8), ("top-k-mean", 0.65)])
def test_updates(policy, value):
    grower = started(random_frame(0), update=policy, update_k=2).miner.growers[0]
    for reward in (0.1, 0.8, 0.5, 0.2):
        update(grower.tree, grower._notes, grower.policies, 1, reward)
    assert grower.tree.nodes["value"][grower.tree.path[:2]] == pytest.approx([value, value])


@pytest.mark.parametrize("select", ["uct", "sp-mcts"])
def test_a_rating_turns_the_tree_toward_a_rule_or_away_from_it(select):
    def visits_after(opinion):
        search = run_round(
            started(random_frame(4), target="sweet", select=select, iterations=3_000)
        )
        rule = search.rules()[0]
        search.steer([Rating(type=opinion, rule=rule)])
        nodes = search.miner.growers[0].tree.nodes
        rated = np.abs(nodes["bonus"]).argmax()
        before = nodes["visits"][rated]
        run_round(search)
        return nodes["visits"][rated] - before

    assert visits_after("like") > 2 * visits_after("dislike")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"algorithm": "beam", "select": "uct"}, "“select” is a setting of mcts, not of beam"),
        ({"algorithm": "exhaustive", "preset": "thesis"}, "not of exhaustive"),
        ({"select": "dfs-uct", "duplicates": "unify"}, "must be lectic"),
        ({"algorithm": "relevant", "max_conditions": 3}, "no limit on conditions"),
    ],
)
def test_settings_that_do_not_fit_together_are_refused(settings, message):
    with pytest.raises(InputError, match=message):
        Settings.parse(settings)


@pytest.mark.parametrize("negations", [False, True])
def test_a_roll_out_counts_each_of_its_states_truly(negations):
    budget = {"iterations": 1, "max_conditions": 2, "jump_length": 4, "min_support": 3}
    search = started(random_frame(2), target="sweet", negations=negations, **budget)
    path, checked = search.miner.growers[0]._path, 0
    for _ in range(40):
        search.step()
        for state in range(path.kept[END_OF_KEPT]):
            items = [*items_of(path.start.tolist())[1:], *path.items[: path.ends[state]].tolist()]
            latest = {item[0]: Item(*item) for item in items}
            rule = search.task.score(map(search.space.coding.condition, latest.values()), ["sweet"])
            assert path.supports[state] == rule.support
            assert path.scores[state] == pytest.approx(rule.quality)
            checked += 1
    assert checked > 200
