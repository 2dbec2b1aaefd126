"""One iteration: select, expand, roll out, remember, update."""

from scenthound_miners.finds import Finds, record
from scenthound_miners.jit import kernel, routine
from scenthound_miners.problem import Problem
from scenthound_miners.rule import END, RuleArray
from scenthound_miners.scoring import aim_at, cover_of
from scenthound_miners.selection import NO_EDGE
from scenthound_miners.thesis.actions import Actions, apply
from scenthound_miners.thesis.bandit import best_child, update
from scenthound_miners.thesis.expand import expand
from scenthound_miners.thesis.inlining import inlined
from scenthound_miners.thesis.policies import MAX_REWARD, Policies
from scenthound_miners.thesis.rewards import remember, reward_of
from scenthound_miners.thesis.rollout import roll_out
from scenthound_miners.thesis.state import END_OF_KEPT, FULL, NEXT, Notes, Path
from scenthound_miners.tree import NO_NODE, ROOT, Tree, item_on
from scenthound_miners.workspace import CURRENT, REST, Workspace


@inlined
def _descend(
    problem: Problem,
    work: Workspace,
    tree: Tree,
    notes: Notes,
    actions: Actions,
    policies: Policies,
    rule: RuleArray,
) -> tuple[int, bool]:
    """The depth of the node to roll out from, or 0 on finding a node exhausted, and whether its
    cover is in REST already."""
    rule[0, 0], depth = END, 0
    while True:
        node = tree.path[depth]
        seen, edge = tree.nodes[node], NO_EDGE
        if depth and seen["visits"] == 0:  # a conclusion, or a rated rule
            return depth, False
        is_open = depth > 0 and notes.nodes[node]["tried"] < actions.prime
        wide_enough = (
            policies.widening
            and float(seen["edge_count"] + 1) ** policies.widening > seen["visits"]
        )
        if not is_open or wide_enough:
            edge = best_child(tree, notes, problem.bias, policies.select, node)
            work.effort[0] += 30 + 8 * seen["edge_count"]
        if edge != NO_EDGE:
            apply(rule, item_on(tree, edge))
            depth += 1
            tree.path[depth] = tree.edges[edge]["child"]
        elif not is_open:
            notes.nodes[node]["exhausted"] = 1
            return 0, False
        elif notes.counters[FULL]:
            return depth, False
        else:
            goal = aim_at(problem, work, rule)
            cover_of(problem, work, rule, work.covers[REST])
            child = expand(problem, work, tree, notes, actions, policies, goal, node, rule)
            if child != NO_NODE:
                tree.path[depth + 1] = child
                return depth + 1, True


@routine
def _update_rave(
    tree: Tree, notes: Notes, path: Path, depth: int, moves: int, reward: float
) -> None:
    """All moves as first: an action gets the reward wherever in the iteration it was played."""
    for turn in range(2, depth + 1 + moves):
        in_tree = turn <= depth
        action = (
            notes.nodes[tree.path[turn]]["action"] if in_tree else path.actions[turn - depth - 1]
        )
        notes.rave[action, 0] += reward
        notes.rave[action, 1] += 1


@kernel
def play(
    problem: Problem,
    work: Workspace,
    tree: Tree,
    notes: Notes,
    actions: Actions,
    policies: Policies,
    path: Path,
    floor: float,
    limits: tuple[int, int],
    finds: Finds,
) -> tuple[int, int]:
    """Iterates up to the limits on iterations and effort. Returns the iterations and the finds."""
    rule, end, done = work.rules[CURRENT], work.effort[0] + limits[1], 0
    found = remember(problem, work, path, floor, finds, 0)
    tree.path[0] = ROOT
    while done < limits[0] and work.effort[0] < end and found < len(finds.facts):
        depth, has_cover = _descend(problem, work, tree, notes, actions, policies, rule)
        if depth == 0:
            if notes.nodes[ROOT]["exhausted"]:
                break
            continue
        is_new = tree.nodes[tree.path[depth]]["visits"] == 0
        goal = aim_at(problem, work, rule)
        if not has_cover:
            cover_of(problem, work, rule, work.covers[REST])
        states = roll_out(problem, work, actions, policies, goal, rule, path)
        reward = reward_of(path, states, policies, work.random)
        if is_new and path.scores[0] > floor:
            found = record(problem, work, path.start, floor, finds, found)
        if states > 1 and (reward > floor or policies.reward != MAX_REWARD):
            found = remember(problem, work, path, floor, finds, found)
        else:
            path.kept[NEXT] = path.kept[END_OF_KEPT]
        work.effort[0] += 500 + 10 * update(tree, notes, policies, depth, reward)
        if policies.rave and len(notes.rave):
            _update_rave(tree, notes, path, depth, path.ends[states - 1], reward)
        done += 1
    return done, found
