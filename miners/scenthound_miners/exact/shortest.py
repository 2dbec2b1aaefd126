"""The fewest conditions of a closed description that give its cover: a set cover problem."""

from scenthound_miners.arrays import Bits, Ints
from scenthound_miners.bits import copy_bits, count, lowest_bit
from scenthound_miners.exact.hulls import excludes, keep_within
from scenthound_miners.index import Index, narrow
from scenthound_miners.jit import routine
from scenthound_miners.problem import Problem, has_room
from scenthound_miners.rule import END, RuleArray, condition_count, insert, item_at, label_count
from scenthound_miners.workspace import Workspace

_EFFORT = 500_000  # spent on one rule, after which the shortest found so far stands


@routine
def _first_row(rows: Bits) -> int:
    for word in range(len(rows)):
        if rows[word]:
            return word * 64 + lowest_bit(rows[word])
    return -1


@routine
def _greedy(problem: Problem, work: Workspace, hulls: Ints, stack: Bits, rule: RuleArray) -> bool:
    strays, trial = stack[1], stack[2]
    copy_bits(stack[0], strays)
    while count(strays):
        if not has_room(problem, rule):
            return False
        fewest, best = count(strays), 0
        for column in range(len(hulls)):
            if hulls[column, 0] != END:
                narrow(problem.index, item_at(hulls, column), strays, trial)
                work.effort[0] += 60 + 2 * len(trial)
                if count(trial) < fewest:
                    fewest, best = count(trial), column
        insert(rule, item_at(hulls, best))
        keep_within(problem.index, work, item_at(hulls, best), strays)
    return True


@routine
def _improve(
    index: Index, effort: Ints, hulls: Ints, stack: Bits, chosen: Ints, rule: RuleArray
) -> None:
    """Branch and bound: some condition must exclude the first row that is still left."""
    end, level, length = effort[0] + _EFFORT, 0, condition_count(rule)
    chosen[0] = -1
    while level >= 0 and effort[0] < end:
        stray, column = _first_row(stack[level]), chosen[level] + 1
        if stray < 0:
            rule[label_count(rule), 0], length = END, level
            for each in range(level):
                insert(rule, item_at(hulls, chosen[each]))
        if level + 1 >= length:
            level -= 1
            continue
        while column < len(hulls) and not excludes(index, hulls, column, stray):
            column += 1
        effort[0] += 60 + 2 * stack.shape[1] + 3 * (column - chosen[level])
        if column == len(hulls):
            level -= 1
            continue
        narrow(index, item_at(hulls, column), stack[level], stack[level + 1])
        chosen[level], chosen[level + 1] = column, -1
        level += 1


@routine
def add_fewest(
    problem: Problem,
    work: Workspace,
    hulls: Ints,
    cover: Bits,
    stack: Bits,
    chosen: Ints,
    rule: RuleArray,
) -> bool:
    """Adds the conditions to a bare conclusion, and says whether it had room for them."""
    for word in range(len(cover)):
        stack[0, word] = problem.bias.rows[word] & ~cover[word]
    if not _greedy(problem, work, hulls, stack, rule):
        return False
    _improve(problem.index, work.effort, hulls, stack, chosen, rule)
    return True
