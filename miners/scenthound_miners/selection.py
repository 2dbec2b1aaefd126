"""Choosing a child by its upper confidence bound, and updating the way back."""

import math

from scenthound_miners.bias import Bias, weight_of
from scenthound_miners.jit import routine
from scenthound_miners.tree import Tree, edges_of, item_on

NO_EDGE = -1
_EXPLORATION = 0.25
_TASTE_IN_UCB = 0.3


@routine
def feedback_on(tree: Tree, bias: Bias, edge: int) -> float:
    """What feedback adds to the child's Q; -inf for a banned one."""
    bonus = tree.nodes[tree.edges[edge]["child"]]["bonus"]
    return float(bonus + _TASTE_IN_UCB * weight_of(bias, item_on(tree, edge)))


@routine
def ucb(tree: Tree, bias: Bias, edge: int, log_visits: float) -> float:
    """A child that was never visited counts as a promising one."""
    child = tree.nodes[tree.edges[edge]["child"]]
    feedback = feedback_on(tree, bias, edge)
    if child["visits"] == 0:
        return float(2 + feedback)
    spread = _EXPLORATION * math.sqrt(2 * log_visits / child["visits"])
    return float(child["value"] + feedback + spread)


@routine
def select(tree: Tree, bias: Bias, node: int) -> int:
    """The most urgent edge; NO_EDGE if there is none, or all are banned."""
    best, most_urgent = -math.inf, NO_EDGE
    log_visits = math.log(tree.nodes[node]["visits"] + 1)
    for edge in edges_of(tree, node):
        urgency = ucb(tree, bias, edge, log_visits)
        if urgency > best:
            best, most_urgent = urgency, edge
    return most_urgent


@routine
def update(tree: Tree, depth: int, reward: float) -> None:
    """Q is a mean of rewards that forgets slowly, since feedback and new rules change them."""
    for level in range(depth + 1):
        node = tree.nodes[tree.path[level]]
        node["visits"] += 1
        node["value"] += (reward - node["value"]) / min(node["visits"], 50)
