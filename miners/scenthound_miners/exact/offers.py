"""From a description that the walk has reached to a recorded rule."""

from scenthound_miners.arrays import Flags
from scenthound_miners.bias import DISLIKED
from scenthound_miners.bits import copy_bits, count
from scenthound_miners.exact.hulls import keep_within
from scenthound_miners.exact.relevance import is_dominated
from scenthound_miners.exact.shortest import add_fewest
from scenthound_miners.exact.stack import Plan, Stack
from scenthound_miners.finds import Finds, record
from scenthound_miners.goals import quality
from scenthound_miners.jit import kernel, routine
from scenthound_miners.measures import Goal
from scenthound_miners.problem import Problem
from scenthound_miners.rule import RuleArray, copy_rule, insert, item_at
from scenthound_miners.scoring import gain_of
from scenthound_miners.sifting import excess_overlap
from scenthound_miners.workspace import CURRENT, REST, Workspace


@routine
def is_ruled_out(finds: Finds, place: int, rivals: Finds, drop_dominated: bool) -> bool:
    """Whether the rule is one of the rivals, or a near copy of a better or a disliked one."""
    facts, cover = finds.facts[place], finds.covers[place]
    for rival in range(len(rivals.facts)):
        other = rivals.facts[rival]
        if other["key"] == facts["key"]:
            return True
        ahead = other["opinion"] == DISLIKED or other["score"] >= facts["score"]
        if (
            ahead
            and other["conclusion"] == facts["conclusion"]
            and excess_overlap(
                rivals, rival, cover, facts["support"], facts["hits"], drop_dominated
            )
        ):
            return True
    return False


@kernel
def mark_open(finds: Finds, rivals: Finds, drop_dominated: bool, is_open: Flags) -> None:
    for place in range(len(is_open)):
        is_open[place] = not is_ruled_out(finds, place, rivals, drop_dominated)


@routine
def offer(
    problem: Problem,
    work: Workspace,
    stack: Stack,
    plan: Plan,
    goal: Goal,
    conclusion: RuleArray,
    level: int,
    finds: Finds,
    found: int,
) -> int:
    """Records the level's description if it beats the floor. Returns the new count."""
    cover, hulls, rule = stack.covers[level], stack.hulls[level], work.rules[CURRENT]
    if plan.on_positives:
        cover = work.covers[REST]
        copy_bits(problem.bias.rows, cover)
        for column in range(len(hulls)):
            keep_within(problem.index, work, item_at(hulls, column), cover)
    support, gain = count(cover), gain_of(problem, work.positives, conclusion[0, 1], cover)
    if support < goal.min_support or quality(goal, support, gain) * plan.boost <= plan.floor:
        return found
    if plan.on_positives and is_dominated(problem, work, hulls, cover, stack.scratch):
        return found
    copy_rule(conclusion, rule)
    if not plan.closes:
        for each in range(1, level + 1):
            insert(rule, item_at(stack.path, each))
    elif not add_fewest(problem, work, hulls, cover, stack.scratch, stack.chosen, rule):
        return found
    return record(problem, work, rule, plan.floor, finds, found)
