"""One iteration of the default MCTS: select, expand, roll out, polish, update."""

import math
from typing import NamedTuple

from scenthound_miners.arrays import Floats
from scenthound_miners.bits import count_common, has
from scenthound_miners.finds import Finds, record
from scenthound_miners.intervals import NO_ANCHOR
from scenthound_miners.jit import kernel, routine
from scenthound_miners.measures import Goal
from scenthound_miners.next_rules import Standing, avoid_kept
from scenthound_miners.polish import polish, polish_labels
from scenthound_miners.problem import Problem, has_room
from scenthound_miners.randomness import below, random_common, uniform
from scenthound_miners.refine import THOROUGH, Move, Scan, best_condition
from scenthound_miners.rule import (
    END,
    LABEL,
    NO_ITEM,
    Item,
    RuleArray,
    condition_count,
    insert,
    key_of,
    label_count,
    size,
    slot_of,
)
from scenthound_miners.scoring import aim_at, cover_of, score_of
from scenthound_miners.selection import NO_EDGE, select, update
from scenthound_miners.tree import NO_NODE, ROOT, Tree, child_by, item_on
from scenthound_miners.workspace import CURRENT, REST, Workspace

_COLUMNS_TRIED = 1.5  # in a roll-out's move, at least, for each square root of their number
_CELLS_A_MOVE = 12_000
_MORE_LABELS = 0.4  # the share of expansions that add a label, where one may be added
_STOP_EARLY = 0.05  # the chance of a roll-out from an inner node, whose children may all be poor
BEST_SCORE, BAR, BAR_AWAY, CREDIT = range(4)


class Tactics(NamedTuple):
    """The defaults come from the ablation in docs/benchmarks.md."""

    widening: float = 2.0  # a node tries for a new child this many times, times its visits to the ¾
    anchored: bool = True  # whether a roll-out keeps a random positive
    polished: float = 0.1  # the share of roll-outs that are polished
    away: float = 0.4  # the share aimed at positives that kept rules leave uncovered
    annealing: float = 0.4  # the share of the effort that anneals toward the next rules


TACTICS = Tactics()


class Memory(NamedTuple):
    """What a tree has learned, beside its nodes."""

    # The best score; the rewards from which a roll-out is polished; and the effort that polish may
    # still spend, which roll-outs earn.
    levels: Floats
    appeal: Floats  # (columns,) each one's relative chance of being tried
    tactics: Tactics


@routine
def _widens(visits: int, widening: float) -> bool:
    """By visits, not children: a node whose best moves all exist must still let visits through."""
    return int(widening * (visits + 1) ** 0.75) > int(widening * visits**0.75)


@routine
def _descend(
    problem: Problem, work: Workspace, tree: Tree, rule: RuleArray, widening: float
) -> int:
    """Follows the bounds to a node that may widen, building its rule. Returns the depth."""
    rule[0, 0] = END
    depth = 0
    while depth == 0 or has_room(problem, rule):
        node = tree.nodes[tree.path[depth]]
        if depth and _widens(node["visits"], widening):
            break
        edge = select(tree, problem.bias, tree.path[depth])
        work.effort[0] += 10 * node["edge_count"]
        if edge == NO_EDGE or (depth and uniform(work.random) < _STOP_EARLY):
            break
        insert(rule, item_on(tree, edge))
        depth += 1
        tree.path[depth] = tree.edges[edge]["child"]
    return depth


@routine
def _grow(tree: Tree, depth: int, rule: RuleArray, item: Item) -> int:
    """Follows the item, which the rule holds already, to a child. Returns the new depth."""
    child = child_by(tree, tree.path[depth], item, key_of(rule, size(rule)))
    if child == NO_NODE:
        return depth
    tree.path[depth + 1] = child
    return depth + 1


@routine
def _further_label(problem: Problem, work: Workspace, rule: RuleArray, anchor: int) -> Item:
    """A random label of the anchor that the rule lacks."""
    labels = len(problem.labels)
    offset = below(work.random, labels)
    for turn in range(labels):
        item = Item(LABEL, (turn + offset) % labels, 0)
        allowed = problem.bias.label_weights[item.low] > -math.inf and slot_of(rule, item) < 0
        if allowed and has(problem.labels[item.low], anchor):
            return item
    return NO_ITEM


@routine
def _refinement(
    problem: Problem, work: Workspace, rule: RuleArray, goal: Goal, scan: Scan, memory: Memory
) -> Move:
    """A condition that improves the rule. A first one need not: it only has to be the best."""
    cover = work.covers[REST]
    cover_of(problem, work, rule, cover)
    floor = score_of(problem, work.aim, goal, rule, cover) if condition_count(rule) else 0.0
    scan = Scan(floor, scan.anchor, scan.share, scan.cells)
    return best_condition(problem, work, rule, cover, goal, scan, memory.appeal)


@routine
def _true_score(problem: Problem, work: Workspace, rule: RuleArray, goal: Goal) -> float:
    cover_of(problem, work, rule, work.covers[REST])
    return score_of(problem, work.positives, goal, rule, work.covers[REST])


@routine
def _is_promising(memory: Memory, bar: int, score: float) -> bool:
    """Whether the score is among the best of its kind: the bar tracks that quantile."""
    reward = score / memory.levels[BEST_SCORE]
    promising = bool(reward >= memory.levels[bar])
    memory.levels[bar] += 0.05 * ((1.0 if promising else 0.0) - memory.tactics.polished)
    return promising


@routine
def _polish(problem: Problem, work: Workspace, rule: RuleArray, goal: Goal, memory: Memory) -> None:
    effort = work.effort[0]
    polish(problem, work, rule, goal, memory.appeal)
    for _ in range(3 if problem.limits.max_labels > 1 else 0):
        if not polish_labels(problem, work, rule):
            break
        goal = aim_at(problem, work, rule)
        polish(problem, work, rule, goal, memory.appeal)
    memory.levels[CREDIT] -= work.effort[0] - effort
    polished = _true_score(problem, work, rule, goal)
    memory.levels[BEST_SCORE] = max(memory.levels[BEST_SCORE], polished)


@routine
def _iterate(
    problem: Problem,
    work: Workspace,
    tree: Tree,
    memory: Memory,
    standing: Standing,
    finds: Finds,
    found: int,
) -> int:
    rule, cover, random = work.rules[CURRENT], work.covers[REST], work.random
    effort, depth = work.effort[0], _descend(problem, work, tree, rule, memory.tactics.widening)
    work.effort[0] += 2000
    if depth == 0:
        return found
    first_visit = depth == 1 and tree.nodes[tree.path[1]]["visits"] == 0
    goal = aim_at(problem, work, rule)
    cover_of(problem, work, rule, cover)
    growing = True
    if (
        label_count(rule) < problem.limits.max_labels
        and not first_visit
        and uniform(random) < _MORE_LABELS
    ):
        row = random_common(random, cover, work.positives)
        label = _further_label(problem, work, rule, row) if row >= 0 else NO_ITEM
        if label.column != END:
            insert(rule, label)
            depth, growing = _grow(tree, depth, rule, label), False
            goal = aim_at(problem, work, rule)
    away = (
        uniform(random) < memory.tactics.away
        and not first_visit
        and avoid_kept(work, rule, standing)
    )
    if away and count_common(cover, work.aim) == 0:
        goal, away = aim_at(problem, work, rule), False

    # A label's first roll-out is greedy; later ones keep a random positive and try few columns.
    share = _COLUMNS_TRIED * 4 ** uniform(random) / math.sqrt(len(memory.appeal))
    anchor = random_common(random, cover, work.aim) if memory.tactics.anchored else NO_ANCHOR
    scan = Scan(0.0, anchor, share, _CELLS_A_MOVE)
    if first_visit:
        scan = Scan(0.0, NO_ANCHOR, 1.0, THOROUGH)
    while has_room(problem, rule):
        move = _refinement(problem, work, rule, goal, scan, memory)
        if move.item.column == END:
            break
        insert(rule, move.item)
        if growing:
            depth, growing = _grow(tree, depth, rule, move.item), False
            if not away:
                found = record(problem, work, rule, standing.floor, finds, found)

    score = _true_score(problem, work, rule, goal)
    memory.levels[BEST_SCORE] = max(memory.levels[BEST_SCORE], score)
    aimed = score_of(problem, work.aim, goal, rule, cover)
    memory.levels[CREDIT] += work.effort[0] - effort
    if _is_promising(memory, BAR_AWAY if away else BAR, aimed) and memory.levels[CREDIT] > 0:
        _polish(problem, work, rule, goal, memory)
    update(tree, depth, max(score, 0.0) / memory.levels[BEST_SCORE])
    return record(problem, work, rule, standing.floor, finds, found)


@kernel
def play(
    problem: Problem,
    work: Workspace,
    tree: Tree,
    memory: Memory,
    standing: Standing,
    limits: tuple[int, int],
    finds: Finds,
) -> tuple[int, int]:
    """Iterates up to the limits on iterations and effort. Returns the iterations and the finds."""
    most, effort = limits
    end, done, found = work.effort[0] + effort, 0, 0
    tree.path[0] = ROOT
    for column, weight in enumerate(problem.bias.column_weights):
        memory.appeal[column] = math.exp(2 * weight)
    while done < most and work.effort[0] < end and found + 2 <= len(finds.facts):
        found = _iterate(problem, work, tree, memory, standing, finds, found)
        done += 1
    return done, found
