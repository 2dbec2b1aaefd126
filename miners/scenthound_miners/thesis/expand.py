"""The expand and duplicates policies, and RAVE."""

import math

import numpy as np

from scenthound_miners.arrays import Bits
from scenthound_miners.bits import copy_bits, count, count_common, has, intersect
from scenthound_miners.index import Index, narrow
from scenthound_miners.jit import routine
from scenthound_miners.measures import Goal
from scenthound_miners.problem import Problem, has_room
from scenthound_miners.randomness import below, mix
from scenthound_miners.rule import (
    END,
    LABEL,
    NO_ITEM,
    Item,
    RuleArray,
    copy_rule,
    item_at,
    key_of,
    label_count,
    size,
    slot_of,
)
from scenthound_miners.thesis.actions import (
    LEFT,
    Actions,
    apply,
    has_missing,
    log_exploration_rate,
    on_category,
    widest,
)
from scenthound_miners.thesis.bandit import link
from scenthound_miners.thesis.inlining import inlined
from scenthound_miners.thesis.policies import BY_LABEL, DFS_UCT, DIRECT, LECTIC, UNIFY, Policies
from scenthound_miners.thesis.state import FULL, Notes
from scenthound_miners.tree import NO_NODE, NODES_USED, Tree, child_by
from scenthound_miners.workspace import REST, SAVED, SHOWN, TRIAL, Workspace

_TOURNAMENT = 16  # random actions, of which RAVE takes the best


@routine
def _pulled_in(index: Index, item: Item, side: int, skipped: int, anchors: Bits) -> Item:
    """Moves one bound past `skipped` values, and on to the next that one of the anchors has."""
    column, low, high = item
    low, high = (low + skipped, high) if side == LEFT else (low, high - skipped)
    first, end = np.int64(index.starts[column, low]), np.int64(index.starts[column, high + 1])
    for each in range(end - first):
        row = index.order[column, first + each if side == LEFT else end - 1 - each]
        if has(anchors, row):
            rank = int(np.int64(index.ranks[column, row]))
            return Item(column, rank, high) if side == LEFT else Item(column, low, rank)
    return NO_ITEM


@inlined
def _on_number(
    index: Index, work: Workspace, expand: int, before: Item, is_new: bool, side: int
) -> Item:
    column, low, high = before
    if expand == DIRECT:
        if is_new and has_missing(index, column):
            return before if side == LEFT else NO_ITEM
        if low == high:
            return NO_ITEM
        return Item(column, low + 1, high) if side == LEFT else Item(column, low, high - 1)
    cover = anchors = work.covers[REST]
    if expand == BY_LABEL:
        anchors = work.covers[SHOWN]
        intersect(cover, work.positives, anchors)
    # Dropping the rows beyond the outermost anchor comes first, or full recall is out of reach.
    item = _pulled_in(index, before, side, 0, anchors)
    if item.column == END:
        return item
    narrow(index, item, cover, work.covers[TRIAL])
    if count(work.covers[TRIAL]) < count(cover):
        return item
    return _pulled_in(index, item, side, 1, anchors)


@inlined
def _refinement(
    problem: Problem,
    work: Workspace,
    expand: int,
    goal: Goal,
    rule: RuleArray,
    column: int,
    choice: int,
) -> Item:
    """What the action adds to the rule, whose cover is in REST; NO_ITEM if it is not open."""
    index, cover, trial = problem.index, work.covers[REST], work.covers[TRIAL]
    if column == LABEL:
        item = Item(LABEL, choice, 0)
        if label_count(rule) == problem.limits.max_labels or slot_of(rule, item) >= 0:
            return NO_ITEM
        intersect(work.positives, problem.labels[choice], trial)
        allowed = problem.bias.label_weights[choice] > -math.inf and count_common(trial, cover) > 0
        return item if allowed else NO_ITEM
    slot = slot_of(rule, Item(column, 0, 0))
    if problem.bias.column_weights[column] == -math.inf or (
        slot < 0 and not has_room(problem, rule)
    ):
        return NO_ITEM
    before = widest(index, column) if slot < 0 else item_at(rule, slot)
    if index.is_category[column]:
        item = on_category(index, problem.limits.negations, before, slot < 0, choice)
    else:
        item = _on_number(index, work, expand, before, slot < 0, choice)
    if item.column == END:
        return item
    narrow(index, item, cover, trial)
    work.effort[0] += 100 + 4 * len(cover)
    support = count(trial)
    if support < goal.min_support or (expand != DIRECT and support == count(cover)):
        return NO_ITEM
    return NO_ITEM if expand == BY_LABEL and not count_common(trial, work.positives) else item


@routine
def _favourite(notes: Notes, random: Bits, least: int) -> int:
    """An action that was never played counts as the best."""
    best, favourite = -1.0, least
    for _ in range(_TOURNAMENT):
        action = least + below(random, len(notes.rave) - least)
        value = (notes.rave[action, 0] + notes.scale[0]) / (notes.rave[action, 1] + 1)
        if value > best:
            best, favourite = value, action
    return favourite


@inlined
def expand(
    problem: Problem,
    work: Workspace,
    tree: Tree,
    notes: Notes,
    actions: Actions,
    policies: Policies,
    goal: Goal,
    node: int,
    rule: RuleArray,
) -> int:
    """Adds a child, which the rule and its cover become; NO_NODE if none is left or fits."""
    note, key, child_rule = notes.nodes[node], tree.nodes[node]["key"], work.rules[SAVED]
    least = note["action"] if policies.duplicates == LECTIC else 0
    shuffle = np.int64(mix(key, notes.salt) >> np.uint64(2))
    offset, stride = shuffle % actions.prime, 1 + (shuffle >> 30) % (actions.prime - 1)
    by_rave = policies.rave != 0 and least < len(actions.columns)
    while note["tried"] < actions.prime:
        action = (offset + stride * note["tried"]) % actions.prime
        if by_rave:
            action = _favourite(notes, work.random, least)
        in_turn, by_rave = not by_rave, False
        note["tried"] += in_turn
        work.effort[0] += 30
        if not least <= action < len(actions.columns):
            continue
        column, choice = actions.columns[action], actions.choices[action]
        item = _refinement(problem, work, policies.expand, goal, rule, column, choice)
        if item.column == END:
            continue
        copy_rule(rule, child_rule)
        apply(child_rule, item)
        child_key = key_of(child_rule, size(child_rule))
        if policies.duplicates != UNIFY:
            child_key = mix(key, child_key)
        edges, nodes = tree.nodes[node]["edge_count"], tree.used[NODES_USED]
        child = child_by(tree, node, item, child_key)
        if child == NO_NODE:
            note["tried"] -= in_turn
            notes.counters[FULL] = 1
            break
        if tree.nodes[node]["edge_count"] == edges:
            continue
        if policies.duplicates == UNIFY:
            link(notes, node, child)
        if child == nodes:
            notes.nodes[child]["action"] = action
            if policies.select == DFS_UCT:
                notes.nodes[child]["log_rate"] = log_exploration_rate(actions, child_rule, action)
        copy_rule(child_rule, rule)
        if column != LABEL:
            copy_bits(work.covers[TRIAL], work.covers[REST])
        return child
    return NO_NODE
