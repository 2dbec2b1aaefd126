"""The best rules found so far, without near copies."""

from typing import NamedTuple

import numpy as np

from scenthound_miners.arrays import Bits, Ints
from scenthound_miners.bias import DISLIKED, LIKED
from scenthound_miners.bits import count_common
from scenthound_miners.finds import Finds, join, take
from scenthound_miners.jit import kernel, routine

_DROPPED = -1


class Shape(NamedTuple):
    layers: int
    layer_size: int
    spare: int  # after the layers, this many more of the best rules, however alike
    drop_dominated: bool


class Pool:
    """Rules in layers, each a greedy choice without near copies from what earlier layers left.

    The first layer is the result; the others take over when a better rule or a dislike removes
    one of its rules. Rated rules stay in it whatever they overlap, and take up no room.
    """

    def __init__(self, shape: Shape, rated: Finds) -> None:
        self._shape = shape
        self.finds = take(rated, slice(0))  # disliked rules, then the best score first
        self.layers: Ints = np.zeros(0, dtype=np.int64)
        if len(rated.facts):
            self.add(rated)

    def add(self, *tables: Finds) -> None:
        finds = join([self.finds, *tables])
        facts, count = finds.facts, len(finds.facts)
        # Among equal scores the larger cover comes first, so that it can dominate the others.
        order = np.lexsort(
            (facts["size"], -facts["support"], -facts["score"], facts["opinion"] != DISLIKED)
        )
        layers = np.empty(count, dtype=np.int64)
        members = np.empty((self._shape.layers, count + 1), dtype=np.int64)
        seen = np.zeros(1 << (2 * count).bit_length(), dtype=np.uint64)
        _sift(finds, order, self._shape, members, seen, layers)
        kept = layers != _DROPPED
        self.finds, self.layers = take(finds, order[kept]), layers[kept]

    def first_layer(self) -> Finds:
        return take(self.finds, self.layers == 0)

    def floor(self) -> float:
        """A score too low to be worth offering."""
        unrated = self.finds.facts["score"][self.finds.facts["opinion"] == 0]
        return (
            float(unrated[-1])
            if len(unrated) >= self._shape.layers * self._shape.layer_size
            else 0.0
        )


@routine
def excess_overlap(
    rivals: Finds, rival: int, cover: Bits, support: int, hits: int, drop_dominated: bool
) -> float:
    """How far a cover is a copy of a better rule with the same labels; 0 if it may stand."""
    facts = rivals.facts[rival]
    limit, rival_support = facts["max_overlap"], facts["support"]
    alarms = rival_support - facts["hits"]
    may_be_dominated = (
        drop_dominated
        and facts["opinion"] != DISLIKED
        and hits <= facts["hits"]
        and support - hits >= alarms
    )
    too_alike_in_size = min(support, rival_support) > limit * max(support, rival_support)
    if not (may_be_dominated or too_alike_in_size):
        return 0.0
    common = count_common(cover, rivals.covers[rival])
    excess = max(float(common / (support + rival_support - common) - limit), 0.0)
    # The covers share at most these hits and those false alarms; dominance is sharing them all.
    if may_be_dominated and common == hits + alarms:
        return max(excess, 0.05)
    return excess


@routine
def _is_new(seen: Bits, key: np.uint64) -> bool:
    """Adds the key to an open hash table."""
    mask = len(seen) - 1
    place = np.int64(key >> np.uint64(1)) & mask
    while seen[place] and seen[place] != key:
        place = (place + 1) & mask
    new = seen[place] != key
    seen[place] = key
    return bool(new)


@routine
def _clashes(finds: Finds, rule: int, rivals: Ints, drop_dominated: bool) -> bool:
    facts = finds.facts[rule]
    for rival in rivals:
        if finds.facts[rival]["conclusion"] == facts["conclusion"] and excess_overlap(
            finds, rival, finds.covers[rule], facts["support"], facts["hits"], drop_dominated
        ):
            return True
    return False


@kernel
def _sift(
    finds: Finds,
    order: Ints,
    shape: Shape,
    members: Ints,
    seen: Bits,
    layers: Ints,
) -> None:
    """Gives each rule, in order, the first layer with room in which it is nobody's copy."""
    sizes = members[:, -1]
    for layer in range(len(members)):
        sizes[layer] = 0
    disliked, liked, spared, drop_dominated = 0, 0, 0, shape.drop_dominated
    for rule in order:
        if finds.facts[rule]["opinion"]:
            _is_new(seen, finds.facts[rule]["key"])
    for place, rule in enumerate(order):
        opinion, chosen = finds.facts[rule]["opinion"], _DROPPED
        if opinion == DISLIKED:
            chosen, disliked = 0, disliked + 1
        elif opinion == LIKED:
            chosen, liked = 0, liked + 1
        elif _is_new(seen, finds.facts[rule]["key"]):
            if spared < shape.spare:
                chosen = shape.layers
            for layer in range(len(members)):
                full = sizes[layer] >= shape.layer_size + (0 if layer else liked)
                if not full and not _clashes(
                    finds, rule, members[layer, : sizes[layer]], drop_dominated
                ):
                    chosen = layer
                    break
            if chosen != _DROPPED and _clashes(finds, rule, order[:disliked], drop_dominated):
                chosen = _DROPPED
        layers[place] = chosen
        if chosen == shape.layers:
            spared += 1
        elif chosen != _DROPPED and opinion != DISLIKED:
            members[chosen, sizes[chosen]] = rule
            sizes[chosen] += 1
