"""Close-by-One over the columns, depth first, with bounds.

A description is extended on later columns only. It is canonical if it has not narrowed the hull
on an earlier column; otherwise the walk reaches the same cover through that column.
"""

import math

from scenthound_miners.bits import copy_bits, count, intersect
from scenthound_miners.exact.bounds import best_with, best_within
from scenthound_miners.exact.children import next_child
from scenthound_miners.exact.hulls import hull_of
from scenthound_miners.exact.offers import is_ruled_out, offer
from scenthound_miners.exact.stack import CONCLUSION, LEVEL, NO_LEVEL, Plan, Stack
from scenthound_miners.finds import Finds
from scenthound_miners.index import narrow
from scenthound_miners.jit import kernel, routine
from scenthound_miners.measures import Goal
from scenthound_miners.problem import Problem
from scenthound_miners.rule import END, NO_ITEM, RuleArray, item_at, put
from scenthound_miners.scoring import aim_at, counts_plainly
from scenthound_miners.workspace import TRIAL, Workspace


@routine
def _is_canonical(problem: Problem, work: Workspace, stack: Stack, plan: Plan, level: int) -> bool:
    """Fills in the level's hulls, if the plan closes."""
    index, negations, rows = problem.index, problem.limits.negations, stack.covers[level]
    if not plan.closes:
        # The way through a column that is not in the rule could need a condition too many.
        for each in range(1, level):
            item = item_at(stack.path, each)
            if hull_of(index, negations, item.column, rows, item, work.effort) != item:
                return False
        return True
    for column in range(len(index.distinct)):
        before = item_at(stack.hulls[level - 1], column) if level else NO_ITEM
        hull = NO_ITEM
        if problem.bias.column_weights[column] > -math.inf:
            hull = hull_of(index, negations, column, rows, before, work.effort)
        if column < stack.path[level, 0] and hull != before:
            return False
        put(stack.hulls[level], column, hull)
    return True


@routine
def _may_beat_floor(
    problem: Problem, work: Workspace, stack: Stack, plan: Plan, goal: Goal, label: int, level: int
) -> bool:
    rows = stack.covers[level]
    if counts_plainly(problem):
        intersect(rows, work.positives, work.covers[TRIAL])
        hits = count(work.covers[TRIAL])
        return hits > 0 and best_with(goal, float(hits), hits) * plan.boost > plan.floor
    if plan.on_positives:  # feedback can make a false alarm a gain
        for word in range(len(rows)):
            work.covers[TRIAL, word] = rows[word] | problem.bias.rows[word] & ~work.positives[word]
        rows = work.covers[TRIAL]
    work.effort[0] += 4 * count(rows)
    return best_within(problem, work.positives, goal, label, rows) * plan.boost > plan.floor


@kernel
def walk(
    problem: Problem,
    work: Workspace,
    stack: Stack,
    plan: Plan,
    conclusions: RuleArray,
    rivals: Finds,
    limits: tuple[int, int],
    finds: Finds,
) -> tuple[int, int]:
    """Goes on up to the limits on visits and effort. Returns the visits and the finds."""
    place, deadline, visits, found = stack.place, work.effort[0] + limits[1], 0, 0
    goal = aim_at(problem, work, conclusions[place[CONCLUSION]])
    while visits < limits[0] and work.effort[0] < deadline and found < len(finds.facts):
        conclusion, parent = conclusions[place[CONCLUSION]], place[LEVEL]
        level, label, item = parent + 1, conclusion[0, 1], NO_ITEM
        if parent == NO_LEVEL:
            goal = aim_at(problem, work, conclusion)
            copy_bits(problem.bias.rows, stack.covers[0])
            if plan.on_positives:
                intersect(stack.covers[0], work.positives, stack.covers[0])
        else:
            item = next_child(problem, work, stack, plan, goal, label, parent, deadline)
        if item.column != END:
            narrow(problem.index, item, stack.covers[parent], stack.covers[level])
        if item.column != END or parent == NO_LEVEL:
            put(stack.path, level, item)
            support = count(stack.covers[level])
            visits += 1
            work.effort[0] += 400 + 4 * len(work.positives)
            if (
                support
                and _may_beat_floor(problem, work, stack, plan, goal, label, level)
                and _is_canonical(problem, work, stack, plan, level)
            ):
                if level > plan.known_depth:
                    now = offer(problem, work, stack, plan, goal, conclusion, level, finds, found)
                    if now > found:
                        work.effort[0] += 1000 + len(rivals.facts) * len(work.positives)
                        dominance = problem.limits.drop_dominated
                        found += not is_ruled_out(finds, found, rivals, dominance)
                if level < plan.depth:
                    cursor, place[LEVEL] = stack.cursors[level], level
                    cursor["support"], cursor["column"] = support, max(item.column, -1)
                    cursor["filled"], cursor["first"] = 0, 0
            elif level:
                stack.cursors[parent]["pruned"] = 1  # both tests fail for narrower conditions too
        elif stack.cursors[parent]["column"] == len(problem.index.distinct):
            place[LEVEL] -= 1
        if place[LEVEL] == NO_LEVEL:
            place[CONCLUSION] += 1
            if place[CONCLUSION] == len(conclusions):
                break
    return visits, found
