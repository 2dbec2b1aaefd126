"""The search tree: nodes and edges in flat arrays. A rule is the items on the way to its node."""

import mmap
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenthound_miners.arrays import Ints, Records
from scenthound_miners.jit import kernel, routine
from scenthound_miners.rule import VALUE_SET, Item, RuleArray, item_at, key_of, size

ROOT = 0
NO_NODE = -1
_EDGES_A_NODE = 3  # room, on average, for the gaps that moved edges leave

NODE = np.dtype(
    [
        ("key", np.uint64),  # a hash of the rule, so that all ways to it share the node
        ("visits", np.int64),
        ("value", np.float32),  # Q, before feedback
        ("bonus", np.float32),  # what feedback adds to Q
        ("first_edge", np.int32),
        ("edge_count", np.int32),
    ]
)
# `ranks` holds an item's `high` above its `low` or, inverted and so negative, its set of values.
EDGE = np.dtype([("ranks", np.int64), ("column", np.int32), ("child", np.int32)])
NODES_USED, EDGES_USED, _FREED = 0, 1, 2


class Tree(NamedTuple):
    nodes: Records  # (node cap,)
    edges: Records  # each node's are together, since selection reads them all
    by_key: NDArray[np.int32]  # an open hash table of nodes; the root, 0, marks a free place
    # NODES_USED, EDGES_USED, then for each power of two a list of the gaps of that size: one
    # more than the first edge of the latest, whose `child` holds the next likewise.
    used: Ints
    path: Ints  # the nodes from the root to the present one


def lazy_records(count: int, dtype: np.dtype[np.void]) -> Records:
    """Zeros that take memory only where they are used; numpy's come in pages of two megabytes."""
    return np.frombuffer(mmap.mmap(-1, count * dtype.itemsize, access=mmap.ACCESS_COPY), dtype)


def new_tree(node_cap: int, depth: int) -> Tree:
    used = np.zeros(_FREED + 32, dtype=np.int64)
    used[NODES_USED] = 1
    return Tree(
        lazy_records(node_cap, NODE),
        lazy_records(node_cap * _EDGES_A_NODE, EDGE),
        np.zeros(node_cap + node_cap // 2, dtype=np.int32),
        used,
        np.zeros(depth + 1, dtype=np.int64),
    )


@routine
def item_on(tree: Tree, edge: int) -> Item:
    column, ranks = int(np.int64(tree.edges[edge]["column"])), int(tree.edges[edge]["ranks"])
    if ranks < 0:
        return Item(column, ~ranks, VALUE_SET)
    return Item(column, ranks & 0xFFFFFFFF, ranks >> 32)


@routine
def edges_of(tree: Tree, node: int) -> range:
    first = np.int64(tree.nodes[node]["first_edge"])
    return range(first, first + tree.nodes[node]["edge_count"])


@routine
def _node_for(tree: Tree, key: np.uint64) -> int:
    place = np.int64(key >> np.uint64(1)) % len(tree.by_key)
    while tree.by_key[place] != ROOT:
        if tree.nodes[tree.by_key[place]]["key"] == key:
            return int(tree.by_key[place])
        place = (place + 1) % len(tree.by_key)
    node = int(tree.used[NODES_USED])
    if node == len(tree.nodes):
        return NO_NODE
    tree.used[NODES_USED] += 1
    tree.by_key[place] = node
    tree.nodes[node]["key"] = key
    return node


@routine
def _move_edges(tree: Tree, parent: int) -> None:
    """To a place with twice the room, leaving a gap for another node's."""
    node = tree.nodes[parent]
    old, count, gaps = node["first_edge"], node["edge_count"], _FREED
    while count >> (gaps - _FREED):
        gaps += 1
    new = tree.used[gaps] - 1
    if new < 0:
        new = tree.used[EDGES_USED]
        tree.used[EDGES_USED] += max(1, 2 * count)
    else:
        tree.used[gaps] = tree.edges[new]["child"]
    for each in range(count):
        tree.edges[new + each] = tree.edges[old + each]
    node["first_edge"] = new
    if count:
        tree.edges[old]["child"], tree.used[gaps - 1] = tree.used[gaps - 1], old + 1


@routine
def child_by(tree: Tree, parent: int, item: Item, key: np.uint64) -> int:
    """The child along this item, added if need be; NO_NODE once the tree is full."""
    for edge in edges_of(tree, parent):
        if item_on(tree, edge) == item:
            return int(tree.edges[edge]["child"])
    node = tree.nodes[parent]
    count = int(node["edge_count"])
    must_move = count & (count - 1) == 0  # room doubles at each power of two
    if must_move and tree.used[EDGES_USED] + max(1, 2 * count) > len(tree.edges):
        return NO_NODE
    child = _node_for(tree, key)
    if child == NO_NODE:
        return NO_NODE
    if must_move:
        _move_edges(tree, parent)
    added = tree.edges[node["first_edge"] + count]
    added["ranks"] = ~item.low if item.high == VALUE_SET else item.high << 32 | item.low
    added["column"], added["child"] = item.column, child
    node["edge_count"] += 1
    return child


@kernel
def plant(tree: Tree, rule: RuleArray) -> int:
    """Makes a way to the rule, as far as there is room. Returns the length of `tree.path`."""
    for slot in range(size(rule)):
        child = child_by(tree, tree.path[slot], item_at(rule, slot), key_of(rule, slot + 1))
        if child == NO_NODE:
            return slot + 1
        tree.path[slot + 1] = child
    return size(rule) + 1
