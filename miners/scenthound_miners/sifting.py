"""The filters on overlap and dominance, and the merging of new rules through them."""

from typing import NamedTuple

import numpy as np

from scenthound_miners.arrays import Bits, Ints, Records
from scenthound_miners.bias import DISLIKED, LIKED
from scenthound_miners.bits import count_common
from scenthound_miners.finds import Finds, copy_find
from scenthound_miners.jit import kernel, routine

_DROPPED = -1


class Shape(NamedTuple):
    layers: int
    layer_size: int
    spare: int  # after the layers, this many more of the best rules, however alike
    drop_dominated: bool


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


@routine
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


@routine
def _precedence(facts: Records, rule: int) -> tuple[bool, float, int, int]:
    """Among equal scores the larger cover comes first, so that it can dominate the others."""
    of_rule = facts[rule]
    return of_rule["opinion"] != DISLIKED, -of_rule["score"], -of_rule["support"], of_rule["size"]


@routine
def _sort(facts: Records, order: Ints, spare: Ints) -> None:
    """A stable merge sort by precedence, since numba's own sorts allocate."""
    count, width = len(facts), 1
    for rule in range(count):
        order[rule] = rule
    while width < count:
        for start in range(0, count, 2 * width):
            middle, end = min(start + width, count), min(start + 2 * width, count)
            left, right = start, middle
            for place in range(start, end):
                if left == middle or (
                    right < end
                    and _precedence(facts, order[right]) < _precedence(facts, order[left])
                ):
                    spare[place], right = order[right], right + 1
                else:
                    spare[place], left = order[left], left + 1
        for place in range(count):
            order[place] = spare[place]
        width *= 2


@kernel
def merge(old: Finds, added: Finds, shape: Shape, scratch: Ints, seen: Bits, kept: Finds) -> int:
    """Fills `kept`, and `scratch[0]` with their layers. Returns their number.

    `kept` has room for all rules twice: its second half is scratch too.
    """
    half = len(kept.facts) // 2
    both = Finds(kept.rules[half:], kept.covers[half:], kept.facts[half:])
    for rule in range(len(old.facts)):
        copy_find(old, rule, both, rule)
    for rule in range(len(added.facts)):
        copy_find(added, rule, both, len(old.facts) + rule)
    layers, order, count = scratch[0], scratch[1, :-1], 0
    _sort(both.facts, order, scratch[2])
    _sift(both, order, shape, scratch[3:], seen, layers)
    for place, rule in enumerate(order):
        if layers[place] != _DROPPED:
            copy_find(both, rule, kept, count)
            layers[count] = layers[place]
            count += 1
    return count
