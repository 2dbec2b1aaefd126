import itertools

import numpy as np
import pandas as pd
import pytest

from scenthound.analysis.feedback import Rating
from scenthound_miners import mcts
from scenthound_miners.selection import ucb
from scenthound_miners.tree import EDGE, NODE, NODES_USED, ROOT, edges_of, item_on
from tests.miners.tables import (
    dataset_of,
    every_cover,
    finished,
    jaccard,
    naive_quality,
    random_frame,
)


@pytest.mark.parametrize("seed", range(5))
def test_it_finds_the_optimum_of_a_small_table(seed):
    frame = random_frame(seed, rows=60)[["count", "tied", "colour", "shape", "sour"]]
    positives = frame["sour"].to_numpy()
    by_column = [every_cover(frame[name]) for name in frame.columns[:-1]]
    pairs = (
        first & second
        for some, others in itertools.combinations(by_column, 2)
        for first, second in itertools.product(some, others)
    )
    covers = {cover.tobytes(): cover for cover in itertools.chain(*by_column, pairs)}
    best = max(naive_quality("f1", each, positives) for each in covers.values() if each.sum() >= 5)
    rules = finished(dataset_of(frame), target="sour", max_conditions=2).rules()
    assert rules[0].quality == pytest.approx(best)


def test_the_next_rules_are_the_other_planted_boxes():
    frame = pd.DataFrame(np.random.default_rng(0).random((3000, 8)), columns=list("abcdefgh"))
    # Each box scores more than half of another, or those halves would rightly fill the result.
    corners = [("a", "b", 0.3), ("c", "d", 0.28), ("e", "f", 0.27), ("g", "h", 0.26)]
    boxes = [((frame[x] < side) & (frame[y] > 1 - side)).to_numpy() for x, y, side in corners]
    dataset = dataset_of(frame.assign(musk=np.any(boxes, axis=0)))
    rules = finished(dataset, target="musk", measure="wracc", min_support=20).rules()
    for box in boxes:
        alike = [rule.quality for rule in rules if jaccard(rule.matches(dataset), box) > 0.5]
        assert max(alike) >= naive_quality("wracc", box, dataset.labels["musk"]) - 1e-12


def test_at_the_node_cap_the_tree_stops_growing_and_the_search_goes_on():
    dataset = dataset_of(random_frame(3))
    capped = finished(dataset, target="sweet", node_cap=5)
    free = finished(dataset, target="sweet")
    nodes = [search.miner.growers[0].tree.used[NODES_USED] for search in (capped, free)]
    assert nodes[0] <= 7 < nodes[1]
    assert capped.iterations == free.iterations
    assert capped.rules()[0].quality == pytest.approx(free.rules()[0].quality)


def test_visits_pass_through_a_node_that_has_all_its_children():
    frame = pd.DataFrame(np.random.default_rng(0).random((400, 4)) < 0.5, columns=list("abcd"))
    frame = frame.astype(str).replace({"True": "x", "False": "y"}).assign(musk=frame.all(axis=1))
    tree = (
        finished(dataset_of(frame), target="musk", trees=1, max_conditions=4).miner.growers[0].tree
    )
    label = tree.edges[0]["child"]
    children = [tree.edges[edge]["child"] for edge in edges_of(tree, label)]
    assert min(tree.nodes[child]["edge_count"] for child in children) > 0


def test_most_visits_go_to_the_label_with_the_better_rules():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.random((400, 4)), columns=list("abcd"))
    frame = frame.assign(noise=random.random(400) < 0.2, musk=frame["a"] < 0.2)
    search = finished(dataset_of(frame), trees=1)
    tree = search.miner.growers[0].tree
    visits = {
        search.space.labels[item_on(tree, edge).low]: tree.nodes[tree.edges[edge]["child"]][
            "visits"
        ]
        for edge in edges_of(tree, ROOT)
    }
    assert visits["musk"] > 5 * visits["noise"] > 0


def test_a_default_round_ends_after_so_many_steps_once_every_label_had_its_turn(monkeypatch):
    dataset = dataset_of(random_frame(3))
    monkeypatch.setattr(mcts, "STEP_EFFORT", 8_000)  # an iteration or so a step, as on a huge table
    monkeypatch.setattr(mcts, "_MOST_STEPS", 2)
    assert finished(dataset, target="sweet").steps == 2
    assert finished(dataset, target="sweet", iterations=50).iterations == 50
    assert finished(dataset).iterations >= 2 * len(dataset.labels) > 4


def test_a_node_takes_under_200_bytes():
    tree = finished(dataset_of(random_frame(3)), iterations=1).miner.growers[0].tree
    assert (tree.nodes.dtype, tree.edges.dtype) == (NODE, EDGE)
    assert sum(array.nbytes for array in tree) / len(tree.nodes) < 200


@pytest.mark.parametrize(("opinion", "sign"), [("like", 1), ("dislike", -1)])
def test_a_rating_moves_the_bound_of_every_node_on_the_way_to_its_rule(opinion, sign):
    search = finished(dataset_of(random_frame(4)), target="sweet", trees=1)
    rule = next(rule for rule in search.rules() if len(rule.conditions) > 1)
    search.steer([Rating(type=opinion, rule=rule)])
    tree = search.miner.growers[0].tree
    path = tree.path[: 2 + len(rule.conditions)].tolist()

    def bounds():
        return np.array(
            [
                ucb(tree, search.miner.problem.bias, edge, 1.0)
                for parent, child in itertools.pairwise(path)
                for edge in edges_of(tree, parent)
                if tree.edges[edge]["child"] == child
            ]
        )

    rated = bounds()
    search.steer([])
    assert len(rated) == len(path) - 1
    assert (sign * (rated - bounds()) > 0).all()
