"""The reward and memory policies: what a roll-out is worth, and which of its rules are kept."""

import math

from scenthound_miners.arrays import Bits, Floats
from scenthound_miners.finds import Finds, record
from scenthound_miners.jit import routine
from scenthound_miners.problem import Problem
from scenthound_miners.randomness import below
from scenthound_miners.rule import copy_rule, item_at
from scenthound_miners.thesis.actions import apply
from scenthound_miners.thesis.inlining import inlined
from scenthound_miners.thesis.policies import (
    MEAN_REWARD,
    NO_MEMORY,
    RANDOM_REWARD,
    TERMINAL_REWARD,
    TOP_K_MEMORY,
    TOP_K_REWARD,
    Policies,
)
from scenthound_miners.thesis.state import END_OF_KEPT, NEXT, Path
from scenthound_miners.workspace import SAVED, Workspace


@routine
def _highest(scores: Floats, wanted: int, best: Floats) -> tuple[float, float]:
    """The lowest and the mean of the highest scores."""
    kept, total = min(wanted, len(scores)), 0.0
    for place in range(kept):
        best[place] = -math.inf
    for score in scores:
        if score > best[kept - 1]:
            place = kept - 1
            while place and best[place - 1] < score:
                best[place], place = best[place - 1], place - 1
            best[place] = score
    for place in range(kept):
        total += best[place]
    return best[kept - 1], total / kept


@inlined
def reward_of(path: Path, states: int, policies: Policies, random: Bits) -> float:
    """Also marks the states that the memory keeps."""
    first, end, threshold = 0, states, -math.inf
    if policies.reward == TERMINAL_REWARD or policies.reward == RANDOM_REWARD:
        first = states - 1 if policies.reward == TERMINAL_REWARD else below(random, states)
        end = first + 1
    scores, reward = path.scores[first:end], 0.0
    if policies.reward == MEAN_REWARD:
        for score in scores:
            reward += score / len(scores)
    elif policies.reward == TOP_K_REWARD:
        threshold, reward = _highest(scores, policies.reward_k, path.best)
    else:
        reward = _highest(scores, 1, path.best)[1]
    if policies.memory == TOP_K_MEMORY:
        threshold = max(threshold, _highest(scores, policies.memory_k, path.best)[0])
    path.kept[NEXT], path.kept[END_OF_KEPT] = first, first if policies.memory == NO_MEMORY else end
    path.threshold[0] = threshold
    return max(reward, 0.0)


@routine
def remember(
    problem: Problem, work: Workspace, path: Path, floor: float, finds: Finds, found: int
) -> int:
    """Records the marked states for as long as there is room; the rest wait for the next call."""
    rule, moves, last_support = work.rules[SAVED], 0, path.supports[0]
    copy_rule(path.start, rule)
    for state in range(path.kept[NEXT], path.kept[END_OF_KEPT]):
        score = path.scores[state]
        if score < path.threshold[0] or score <= floor or path.supports[state] == last_support:
            continue
        if found == len(finds.facts):
            path.kept[NEXT] = state
            return found
        for move in range(moves, path.ends[state]):
            apply(rule, item_at(path.items, move))
        moves, last_support = path.ends[state], path.supports[state]
        found = record(problem, work, rule, floor, finds, found)
    path.kept[NEXT] = path.kept[END_OF_KEPT]
    return found
