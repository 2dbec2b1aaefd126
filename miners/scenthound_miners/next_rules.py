"""The part of every search that looks for the next rules, rather than the best one again."""

from typing import NamedTuple

from scenthound_miners.anneal import anneal
from scenthound_miners.finds import Finds, record
from scenthound_miners.jit import kernel, routine
from scenthound_miners.problem import Problem
from scenthound_miners.randomness import below, uniform
from scenthound_miners.rule import RuleArray, copy_rule, key_of, label_count
from scenthound_miners.workspace import CURRENT, Workspace

_BURSTS = 100
_HOTTEST, _COLDEST = 0.04, 0.004


class Standing(NamedTuple):
    """What a step knows of the rules found before it."""

    kept: Finds  # the disliked rules, then the result, best first
    disliked: int
    starts: RuleArray  # (any number, slots, 3) the whole pool and the seeds
    floor: float  # a rule must score more to be worth recording


@routine
def avoid_kept(work: Workspace, rule: RuleArray, standing: Standing) -> bool:
    """Takes the covers of some of the best kept rules out of the aim; says whether it did."""
    kept, conclusion = standing.kept, key_of(rule, label_count(rule))
    avoided, chance = False, uniform(work.random)
    for rival in range(len(kept.facts)):
        if kept.facts[rival]["conclusion"] == conclusion and uniform(work.random) < chance:
            for word in range(len(work.aim)):
                work.aim[word] &= ~kept.covers[rival, word]
            avoided = True
    return avoided


@routine
def seek_next(
    problem: Problem, work: Workspace, standing: Standing, finds: Finds, found: int
) -> int:
    """One try at a better rule for one place of the result, given the rules above that place."""
    kept, rule, random = standing.kept, work.rules[CURRENT], work.random
    place = standing.disliked + int(
        uniform(random) ** 1.5 * (len(kept.facts) - standing.disliked + 1)
    )
    if place < len(kept.facts) and uniform(random) < 0.5:
        copy_rule(kept.rules[place], rule)
    else:
        copy_rule(standing.starts[below(random, len(standing.starts))], rule)
    rivals = Finds(kept.rules[:place], kept.covers[:place], kept.facts[:place])
    heat = _COLDEST * (_HOTTEST / _COLDEST) ** uniform(random)
    work.effort[0] += 1000
    if anneal(problem, work, rule, rivals, _BURSTS, heat):
        return record(problem, work, rule, standing.floor, finds, found)
    return found


@kernel
def seek_next_rules(
    problem: Problem, work: Workspace, standing: Standing, effort: int, finds: Finds, found: int
) -> int:
    """Spends this much effort, recording after the first `found`. Returns the new count."""
    end = work.effort[0] + effort
    while len(standing.starts) and work.effort[0] < end and found < len(finds.facts):
        found = seek_next(problem, work, standing, finds, found)
    return found
