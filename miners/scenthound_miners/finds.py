"""Tables of scored rules, and the recording of a rule in one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scenthound_miners.arrays import Bits, Flags, Ints, Records
from scenthound_miners.bias import leaning
from scenthound_miners.bits import copy_bits, count, count_common
from scenthound_miners.jit import kernel, routine
from scenthound_miners.measures import MEAN_SHIFT, Goal
from scenthound_miners.problem import Problem, slots_for
from scenthound_miners.randomness import mix
from scenthound_miners.rule import RuleArray, copy_rule, key_of, label_count, remove, size
from scenthound_miners.scoring import aim_at, cover_of, cover_without, score_of
from scenthound_miners.workspace import RECORDED, TIDIED, Workspace

FACTS = np.dtype(
    [
        ("score", np.float64),
        ("support", np.int64),
        ("hits", np.int64),
        ("size", np.int64),  # labels and conditions
        ("conclusion", np.uint64),  # a hash of the labels
        ("key", np.uint64),  # a hash of the labels and the cover
        ("max_overlap", np.float64),  # that a worse rule may have with this one
        ("opinion", np.int64),  # LIKED, DISLIKED, or 0
    ]
)


class Finds(NamedTuple):
    rules: RuleArray  # (capacity, slots, 3)
    covers: Bits  # (capacity, words)
    facts: Records  # (capacity,) of FACTS


def new_finds(problem: Problem, capacity: int) -> Finds:
    return Finds(
        np.empty((capacity, slots_for(problem.limits), 3), dtype=np.int64),
        np.empty((capacity, len(problem.covered)), dtype=np.uint64),
        np.empty(capacity, dtype=FACTS),
    )


def empty_like(finds: Finds, capacity: int) -> Finds:
    return Finds._make([np.empty((capacity, *part.shape[1:]), part.dtype) for part in finds])


@routine
def copy_find(source: Finds, place: int, into: Finds, new_place: int) -> None:
    copy_rule(source.rules[place], into.rules[new_place])
    copy_bits(source.covers[place], into.covers[new_place])
    into.facts[new_place] = source.facts[place]


def take(finds: Finds, which: Ints | Flags | slice) -> Finds:
    if isinstance(which, np.ndarray):
        # `take` is several times quicker than indexing, on records above all.
        places = which.nonzero()[0] if which.dtype == np.bool_ else which
        return Finds(
            finds.rules.take(places, 0), finds.covers.take(places, 0), finds.facts.take(places)
        )
    return Finds(finds.rules[which], finds.covers[which], finds.facts[which])


def join(tables: Sequence[Finds]) -> Finds:
    if len(tables) == 1:
        return tables[0]
    rules, covers, facts = zip(*tables, strict=True)
    # As bytes, since numpy is slow to check that record types agree.
    joined_facts = np.frombuffer(bytearray().join([each.tobytes() for each in facts]), FACTS)
    return Finds(np.concatenate(rules), np.concatenate(covers), joined_facts)


def rescore(problem: Problem, work: Workspace, rules: RuleArray) -> Finds:
    """Those of the rules that are worth showing under the problem's present bias."""
    finds = new_finds(problem, len(rules))
    return take(finds, slice(_record_all(problem, work, rules, finds)))


@kernel
def _record_all(problem: Problem, work: Workspace, rules: RuleArray, finds: Finds) -> int:
    found = 0
    for each in range(len(rules)):
        found = record(problem, work, rules[each], 0.0, finds, found)
    return found


@kernel
def assess(problem: Problem, work: Workspace, finds: Finds) -> None:
    """Fills in the facts of rules whose covers are given."""
    for place in range(len(finds.facts)):
        goal = aim_at(problem, work, finds.rules[place])
        _write_facts(problem, work, goal, finds, place)


@routine
def _write_facts(problem: Problem, work: Workspace, goal: Goal, finds: Finds, place: int) -> None:
    rule, cover, facts = finds.rules[place], finds.covers[place], finds.facts[place]
    key = key_of(rule, label_count(rule))
    facts["conclusion"] = key
    for word in range(len(cover)):
        key = mix(key, cover[word])
    facts["key"] = key
    facts["score"] = score_of(problem, work.positives, goal, rule, cover)
    facts["support"] = count(cover)
    facts["hits"] = count_common(cover, work.positives)
    facts["size"] = size(rule)
    facts["max_overlap"] = problem.limits.max_overlap
    facts["opinion"] = 0


@routine
def drop_needless(problem: Problem, work: Workspace, rule: RuleArray, support: int) -> None:
    """Removes the conditions that exclude nothing, the least liked first."""
    while True:
        needless, lowest = -1, np.inf
        for slot in range(label_count(rule), size(rule)):
            weight = problem.bias.column_weights[rule[slot, 0]]
            if weight < lowest and (
                cover_without(problem, work, rule, slot, work.covers[RECORDED]) == support
            ):
                needless, lowest = slot, weight
        if needless < 0:
            return
        remove(rule, needless)


@routine
def record(
    problem: Problem, work: Workspace, rule: RuleArray, floor: float, finds: Finds, found: int
) -> int:
    """Adds the rule after the first `found`, if it is allowed and beats the floor.

    Returns the new count. The rule's conclusion becomes the present one.
    """
    tidied, cover = work.rules[TIDIED], work.covers[RECORDED]
    goal = aim_at(problem, work, rule)
    support = cover_of(problem, work, rule, cover)
    if found == len(finds.facts) or leaning(problem.bias, rule, 0) == -np.inf:
        return found
    if score_of(problem, work.positives, goal, rule, cover) <= floor:
        return found
    enriched = count_common(cover, work.positives) * goal.rows > support * goal.positives
    if not enriched and goal.measure != MEAN_SHIFT:
        return found
    copy_bits(cover, finds.covers[found])
    copy_rule(rule, tidied)
    drop_needless(problem, work, tidied, support)
    conditions = size(tidied) - label_count(tidied) + problem.bias.pins
    if not 0 < conditions <= problem.limits.max_conditions:
        return found
    copy_rule(tidied, finds.rules[found])
    _write_facts(problem, work, goal, finds, found)
    return found + 1
