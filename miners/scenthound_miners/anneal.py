"""The search for a next rule: annealing under a penalty for overlap with better rules."""

import math

from scenthound_miners.arrays import Bits
from scenthound_miners.bias import leaning, taste, weight_of
from scenthound_miners.bits import copy_bits, count, count_common
from scenthound_miners.finds import Finds
from scenthound_miners.goals import quality
from scenthound_miners.index import Index, narrow, rank_of
from scenthound_miners.jit import routine
from scenthound_miners.problem import Problem, has_room
from scenthound_miners.randomness import below, random_common, uniform
from scenthound_miners.rule import (
    END,
    LAST_BIT,
    NO_ITEM,
    VALUE_SET,
    Item,
    RuleArray,
    condition_count,
    copy_rule,
    insert,
    key_of,
    label_count,
    remove,
    size,
    slot_of,
)
from scenthound_miners.scoring import aim_at, counts_plainly, cover_of, gain_of
from scenthound_miners.sifting import excess_overlap
from scenthound_miners.workspace import REST, SAVED, TRIAL, Workspace

_MOVES_A_BURST = 12  # on one condition, so that the cover of the others is computed once
_PENALTY = 3.0  # the share of the score lost for each unit of Jaccard index above the limit
_COOLING = 10.0  # the first temperature over the last


@routine
def _nudged(index: Index, random: Bits, item: Item) -> Item:
    """One bound moved, by a step of any order of magnitude; or one value of a set flipped."""
    distinct = index.distinct[item.column]
    if item.high == VALUE_SET:
        flipped = below(random, min(distinct, LAST_BIT + 1))
        return Item(item.column, item.low ^ (1 << flipped), VALUE_SET)
    if index.is_category[item.column]:
        rank = below(random, distinct)
        return Item(item.column, rank, rank)
    step = int(distinct ** uniform(random)) * (1 if uniform(random) < 0.5 else -1)
    if uniform(random) < 0.5:
        return Item(item.column, min(max(item.low + step, 0), item.high), item.high)
    return Item(item.column, item.low, max(min(item.high + step, distinct - 1), item.low))


@routine
def _fresh(problem: Problem, random: Bits, row: int) -> Item:
    """A condition on a random column, with one bound at this row's value."""
    index = problem.index
    column = below(random, len(index.distinct))
    rank, distinct = rank_of(index, column, row), index.distinct[column]
    if rank == distinct:
        return NO_ITEM
    if not index.is_category[column]:
        return Item(column, 0, rank) if uniform(random) < 0.5 else Item(column, rank, distinct - 1)
    if problem.limits.negations:
        return Item(column, 1 << min(rank, LAST_BIT), VALUE_SET)
    return Item(column, rank, rank)


@routine
def _overlap(
    problem: Problem, work: Workspace, rule: RuleArray, cover: Bits, rivals: Finds, enough: float
) -> float:
    """The cover's excess overlap, summed over the rivals until it passes `enough`."""
    conclusion, total = key_of(rule, label_count(rule)), 0.0
    support, hits = count(cover), count_common(cover, work.positives)
    for rival in range(len(rivals.facts)):
        if rivals.facts[rival]["conclusion"] == conclusion:
            work.effort[0] += 8 + len(cover) // 4
            total += excess_overlap(
                rivals, rival, cover, support, hits, problem.limits.drop_dominated
            )
            if total > enough:
                break
    return total


@routine
def anneal(
    problem: Problem, work: Workspace, rule: RuleArray, rivals: Finds, bursts: int, heat: float
) -> bool:
    """Turns the rule into the best one met that is no rival's copy; says whether it met one.

    `heat` is the first temperature, as a share of the score.
    """
    goal = aim_at(problem, work, rule)
    rest, trial, random = work.covers[REST], work.covers[TRIAL], work.random
    current, best, scale = -math.inf, 0.0, 0.0
    for burst in range(bursts):
        temperature = heat / _COOLING ** (burst / bursts)
        slot = label_count(rule) + below(random, condition_count(rule) + has_room(problem, rule))
        held = remove(rule, slot) if slot < size(rule) else NO_ITEM
        if held.column == END and not has_room(problem, rule):
            break
        cover_of(problem, work, rule, rest)
        row = random_common(random, rest, work.positives)
        shorter, longer = leaning(problem.bias, rule, 0), leaning(problem.bias, rule, 1)
        for _ in range(_MOVES_A_BURST):
            item, draw = held, uniform(random)
            if current == -math.inf:
                pass  # the first move scores the start itself
            elif held.column != END and draw < 0.5:
                item = _nudged(problem.index, random, held) if draw > 0.02 else NO_ITEM
            elif row >= 0:
                item = _fresh(problem, random, row)
            work.effort[0] += 60 + 2 * len(rest)
            if item.column == END:
                copy_bits(rest, trial)
            elif slot_of(rule, item) >= 0:
                continue
            else:
                narrow(problem.index, item, rest, trial)
            support, score = count(trial), 0.0
            if support >= goal.min_support:
                weight = shorter if item.column == END else longer + weight_of(problem.bias, item)
                gain = gain_of(problem, work.positives, rule[0, 1], trial)
                score = quality(goal, support, gain) * taste(weight)
                work.effort[0] += 0 if counts_plainly(problem) else 2 * support
            scale = max(scale, score)
            bar = current + temperature * scale * math.log(1 - uniform(random))
            if score < bar:
                continue
            enough = (score - bar) / (_PENALTY * score) if score > 0 else math.inf
            overlap = _overlap(problem, work, rule, trial, rivals, enough)
            if overlap > enough:
                continue
            held, current = item, score - _PENALTY * overlap * abs(score)
            if overlap == 0 and score > best:
                best = score
                copy_rule(rule, work.rules[SAVED])
                insert(work.rules[SAVED], item)
        insert(rule, held)
    if best > 0:
        copy_rule(work.rules[SAVED], rule)
    return best > 0
