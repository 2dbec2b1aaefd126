"""What the thesis's search keeps beside the tree."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenthound_miners.arrays import Floats, Ints, Records
from scenthound_miners.problem import Problem, slots_for
from scenthound_miners.rule import RuleArray, new_rule
from scenthound_miners.thesis.actions import Actions
from scenthound_miners.thesis.policies import TOP_K_UPDATE, Policies
from scenthound_miners.tree import Tree, lazy_records

NOTE = np.dtype(
    [
        ("mean", np.float32),  # of the rewards
        ("squares", np.float32),  # the sum of their squared deviations
        ("log_rate", np.float32),  # of the normalised exploration rate, for DFS-UCT
        ("action", np.int32),  # that first led here
        ("tried", np.int32),  # actions, in this node's own random order
        ("parents", np.int32),  # the first of its links; 0 for none
        ("updated", np.int32),  # the iteration that last did
        ("exhausted", np.int8),
    ]
)
LINK = np.dtype([("parent", np.int32), ("next", np.int32)])
LINKS_USED, ITERATION, FULL = range(3)


class Notes(NamedTuple):
    nodes: Records  # (node cap,) of NOTE
    links: Records  # lists of each node's parents
    best_rewards: NDArray[np.float32]  # (node cap, k), for the top-k-mean update
    pending: NDArray[np.int32]  # (node cap,) scratch for the update
    counters: Ints  # LINKS_USED, ITERATION, and whether the tree is FULL
    scale: Floats  # (1,) the best reward so far: Q is measured against it
    rave: Floats  # (actions, 2) the sum of rewards wherever an action was played, and their number
    salt: np.uint64  # makes the order of each node's actions this tree's own


NEXT, END_OF_KEPT = range(2)
Marks = NDArray[np.uint8]  # a cover as a byte a row: 0 outside it, 1 for a false alarm, 3 for a hit


class Path(NamedTuple):
    """One roll-out: its start, then the conditions that changed."""

    start: RuleArray
    items: Ints  # (moves, 3)
    actions: Ints  # (moves,)
    ends: Ints  # (states,) the moves made before each state; a jump can make several
    supports: Ints  # (states,)
    scores: Floats  # (states,)
    best: Floats  # (k,) scratch
    kept: Ints  # the states that the memory has still to look at: NEXT, END_OF_KEPT
    threshold: Floats  # (1,) the lowest score that it takes
    marks: Marks  # scratch


def longest_way(problem: Problem) -> int:
    """The most refinements that can follow one another."""
    values = np.sort(problem.index.distinct)[-problem.limits.max_conditions :]
    return int(values.sum()) + 2 * slots_for(problem.limits)


def new_notes(tree: Tree, actions: Actions, policies: Policies, salt: np.uint64) -> Notes:
    nodes, kept = len(tree.nodes), policies.update_k if policies.update == TOP_K_UPDATE else 0
    return Notes(
        lazy_records(nodes, NOTE),
        lazy_records(len(tree.edges) + 1, LINK),
        np.zeros((nodes, kept), dtype=np.float32),
        np.zeros(nodes, dtype=np.int32),
        np.zeros(16, dtype=np.int64)[:3],  # padded, so that threads share no cache line
        np.full(16, np.finfo(np.float32).tiny, dtype=np.float64)[:1],
        np.zeros((len(actions.columns), 2)),
        salt,
    )


def new_path(problem: Problem, policies: Policies) -> Path:
    moves = longest_way(problem)
    return Path(
        new_rule(slots_for(problem.limits)),
        np.zeros((moves, 3), dtype=np.int64),
        np.zeros(moves, dtype=np.int64),
        np.zeros(moves, dtype=np.int64),
        np.zeros(moves, dtype=np.int64),
        np.zeros(moves),
        np.zeros(max(policies.reward_k, policies.memory_k) + 16),
        np.zeros(16, dtype=np.int64)[:2],
        np.zeros(16)[:1],
        np.zeros(64 * len(problem.covered), dtype=np.uint8),
    )
