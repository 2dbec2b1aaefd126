"""Where a tree search spends its visits: its busiest nodes, merged over the trees."""

import heapq
import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from scenthound.analysis.conditions import Condition
from scenthound.analysis.steering.steering import Steering
from scenthound_miners.rule import LABEL, Item
from scenthound_miners.tree import ROOT, Tree, item_on

_NODES = 80
_CHILDREN = 8  # shown of a node

Places = list[tuple[Tree, int]]  # one rule's node in each tree that has it


def _visits(places: Places) -> int:
    return sum(int(tree.nodes["visits"][node]) for tree, node in places)


def _children(places: Places) -> list[tuple[Item, Places]]:
    children: defaultdict[Item, Places] = defaultdict(list)
    for tree, node in places:
        first, count = tree.nodes[["first_edge", "edge_count"]][node].tolist()
        reached = tree.edges["child"][first : first + count]
        for place in (-tree.nodes["visits"][reached]).argsort(kind="stable")[: 4 * _CHILDREN]:
            children[item_on(tree, first + place)].append((tree, int(reached[place])))
    return sorted(children.items(), key=lambda child: -_visits(child[1]))[:_CHILDREN]


def tree_view(steering: Steering, trees: Sequence[Tree]) -> list[dict[str, Any]]:
    """Parents come before their children. A node with several parents shows under one."""
    space = steering.space
    nodes: list[dict[str, Any]] = []
    rules, seen = [], set()
    roots = [(tree, ROOT) for tree in trees]
    pending: list[tuple[float, tuple[Item, ...], int | None, Places]] = [
        (-math.inf, (), None, roots)
    ]
    while trees and pending and len(nodes) < _NODES:
        negated_visits, path, parent, places = heapq.heappop(pending)
        if frozenset(path) in seen or negated_visits == 0:
            continue
        seen.add(frozenset(path))
        visits = int(min(-negated_visits, _visits(places)))
        labels = [space.labels[item.low] for item in path if item.column == LABEL]
        conditions: list[Condition] = [
            space.coding.condition(item) for item in path if item.column != LABEL
        ]
        text, quality = "All rules", None
        if path:
            text = f"→ {labels[-1]}" if path[-1].column == LABEL else conditions[-1].text
            rules.append(space.scored([*steering.statements.pinned, *conditions], labels))
            quality = rules[-1].quality if conditions else None
        node = {"id": len(nodes), "parent": parent, "text": text, "visits": visits}
        for item, child in _children(places):
            # A child that other ways lead to as well cannot show more visits than its parent.
            heapq.heappush(
                pending, (-min(_visits(child), visits), (*path, item), len(nodes), child)
            )
        nodes.append(node | {"quality": quality, "taste": 0.0})
    if not steering.is_neutral:
        tastes = steering.preference.taste(steering.sketch(rules)).tolist()
        for node, taste in zip(nodes[1:], tastes, strict=True):
            node["taste"] = round(taste, 3)
    return nodes
