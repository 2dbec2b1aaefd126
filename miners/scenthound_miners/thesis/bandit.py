"""The select and update policies."""

import math

from scenthound_miners.bias import Bias
from scenthound_miners.jit import routine
from scenthound_miners.selection import NO_EDGE, feedback_on
from scenthound_miners.thesis.inlining import inlined
from scenthound_miners.thesis.policies import (
    DFS_UCT,
    MAX_UPDATE,
    MEAN_UPDATE,
    Policies,
    exploration,
)
from scenthound_miners.thesis.state import ITERATION, LINKS_USED, Notes
from scenthound_miners.tree import Tree, edges_of

_FEEDBACK_IN_EXPLORATION = 3.0
_exploration = inlined(exploration)


@inlined
def best_child(tree: Tree, notes: Notes, bias: Bias, select: int, node: int) -> int:
    """The most urgent edge; NO_EDGE if every child is exhausted or banned."""
    best, most_urgent, to_unit = -math.inf, NO_EDGE, 1 / notes.scale[0]
    log_visits = math.log(max(tree.nodes[node]["visits"], 1)) + notes.nodes[node]["log_rate"]
    for edge in edges_of(tree, node):
        child = tree.edges[edge]["child"]
        seen, note, feedback = tree.nodes[child], notes.nodes[child], feedback_on(tree, bias, edge)
        if note["exhausted"] or feedback == -math.inf:
            continue
        if seen["visits"] == 0:
            return edge
        visits = float(seen["visits"])
        variance = note["squares"] * to_unit * to_unit * (1 / visits)
        if select == DFS_UCT:
            visits *= math.exp(min(note["log_rate"], 80.0))
        bonus = _exploration(select, log_visits, visits, variance)
        if feedback:  # on Q alone it would be lost beside SP-MCTS's last term
            bonus = bonus * math.exp(_FEEDBACK_IN_EXPLORATION * feedback) + feedback
        urgency = seen["value"] * to_unit + bonus
        if urgency > best:
            best, most_urgent = urgency, edge
    return most_urgent


@routine
def link(notes: Notes, parent: int, child: int) -> None:
    notes.counters[LINKS_USED] += 1
    added = notes.links[notes.counters[LINKS_USED]]
    added["parent"], added["next"] = parent, notes.nodes[child]["parents"]
    notes.nodes[child]["parents"] = notes.counters[LINKS_USED]


@inlined
def update(tree: Tree, notes: Notes, policies: Policies, depth: int, reward: float) -> int:
    """Updates the way taken, and every other ancestor of a unified node. Returns their number."""
    stamp = notes.counters[ITERATION] = notes.counters[ITERATION] % 2_000_000_000 + 1
    notes.scale[0] = max(notes.scale[0], reward)
    pending, count, done = notes.pending, depth + 1, 0
    for level in range(count):
        pending[level] = tree.path[level]
        notes.nodes[tree.path[level]]["updated"] = stamp
    while done < count:
        node, done = pending[done], done + 1
        seen, note = tree.nodes[node], notes.nodes[node]
        seen["visits"] += 1
        deviation = reward - note["mean"]
        note["mean"] += deviation / seen["visits"]
        note["squares"] += deviation * (reward - note["mean"])
        if policies.update == MAX_UPDATE:
            seen["value"] = max(seen["value"], reward)
        elif policies.update == MEAN_UPDATE:
            seen["value"] = note["mean"]
        else:
            best, passed_on, total = notes.best_rewards[node], reward, 0.0
            for place in range(len(best)):
                if passed_on > best[place]:
                    best[place], passed_on = passed_on, best[place]
                total += best[place]
            seen["value"] = total / min(len(best), seen["visits"])
        way = note["parents"]
        while way:
            parent, way = notes.links[way]["parent"], notes.links[way]["next"]
            if notes.nodes[parent]["updated"] != stamp:
                notes.nodes[parent]["updated"] = stamp
                pending[count], count = parent, count + 1
    return count
