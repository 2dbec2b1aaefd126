"""The roll-out policies: a random path down from a rule, scored as it goes."""

import numpy as np

from scenthound_miners.arrays import Bits, Rows
from scenthound_miners.bias import leaning, taste
from scenthound_miners.bits import ONE, copy_bits, count, has
from scenthound_miners.exact.bounds import best_with
from scenthound_miners.goals import quality
from scenthound_miners.index import narrow
from scenthound_miners.jit import routine
from scenthound_miners.measures import Goal
from scenthound_miners.problem import Problem, has_room
from scenthound_miners.randomness import below, mix
from scenthound_miners.rule import (
    END,
    NO_ITEM,
    Item,
    RuleArray,
    copy_rule,
    insert,
    item_at,
    label_count,
    put,
    size,
    slot_of,
)
from scenthound_miners.scoring import counts_plainly, gain_of, row_gain
from scenthound_miners.thesis.actions import LEFT, Actions, on_category, widest
from scenthound_miners.thesis.inlining import inlined
from scenthound_miners.thesis.policies import ALL_MEMORY, LARGE_FREQ, MAX_REWARD, NAIVE, Policies
from scenthound_miners.thesis.state import Marks, Path
from scenthound_miners.workspace import REST, TRIAL, Workspace

_PATIENCE = 8  # closed actions drawn in a row, after which the rule counts as a leaf


@routine
def _pick(bits: np.uint64, limit: int) -> int:
    """A number below the limit, from the lowest 32 of some random bits."""
    return int(np.int64(((bits & np.uint64(0xFFFFFFFF)) * np.uint64(limit)) >> np.uint64(32)))


@inlined
def _drop_rows(order: Rows, first: int, end: int, cover: Bits, aim: Bits) -> tuple[int, int]:
    """Takes a stretch of a column's order out of the cover. Returns the rows and hits lost."""
    rows, hits = np.uint64(0), np.uint64(0)
    for place in range(np.uint64(first), np.uint64(end)):
        row = np.uint64(order[place])
        word, shift = row >> np.uint64(6), row & np.uint64(63)
        bit = (cover[word] >> shift) & ONE
        cover[word] ^= bit << shift
        rows += bit
        hits += bit & (aim[word] >> shift)
    return int(np.int64(rows)), int(np.int64(hits))


@inlined
def _mark(cover: Bits, aim: Bits, marks: Marks) -> None:
    for word in range(len(cover)):
        inside, hits, of_word = cover[word], cover[word] & aim[word], marks[64 * word :]
        for bit in range(np.uint64(64)):
            of_word[bit] = (inside >> bit) & ONE | ((hits >> bit) & ONE) << ONE


@inlined
def _drop_marks(order: Rows, first: int, end: int, marks: Marks) -> tuple[int, int]:
    """Like `_drop_rows`, with less work for each row."""
    rows, total = 0, 0
    for place in range(np.uint64(first), np.uint64(end)):
        mark = int(np.int64(marks[order[place]]))
        marks[order[place]] = 0
        rows, total = rows + (mark & 1), total + mark
    return rows, (total - rows) >> 1


@inlined
def roll_out(
    problem: Problem,
    work: Workspace,
    actions: Actions,
    policies: Policies,
    goal: Goal,
    rule: RuleArray,
    path: Path,
) -> int:
    """Changes the rule, and spoils its cover in REST. Returns the states, the start included."""
    index, random, cover, aim = problem.index, work.random, work.covers[REST], work.positives
    plain, label, labels = counts_plainly(problem), rule[0, 1], label_count(rule)
    support, gain = count(cover), gain_of(problem, aim, label, cover)
    factor, room = taste(leaning(problem.bias, rule, 0)), has_room(problem, rule)
    conditions, naive = size(rule) - labels, policies.roll_out == NAIVE
    jump = policies.jump_length if policies.roll_out == LARGE_FREQ else 1
    length = 1 + below(random, policies.path_length) if naive else len(path.scores)
    copy_rule(rule, path.start)
    # Where only its best state counts, a path may end as soon as no later one can be better.
    only_best = plain and policies.reward == MAX_REWARD and policies.memory != ALL_MEMORY
    only_best, best = only_best and policies.memory_k == 1, 0.0
    states, moves, left, misses, effort = 0, 0, 0, 0, 0
    seed, turn, marked = mix(random[0], ONE), np.uint64(0), False
    random[0] = mix(seed, seed)
    while True:
        turn += ONE
        bits = mix(seed, turn)
        if left == 0 or misses == _PATIENCE:
            frequent = support >= goal.min_support
            if states and (moves == path.ends[states - 1] or not (frequent or naive)):
                break
            path.scores[states] = quality(goal, support, gain) * factor if frequent else 0.0
            path.ends[states], path.supports[states] = moves, support
            best = max(best, path.scores[states])
            states, left, misses = states + 1, 1 + _pick(bits >> np.uint64(32), jump), 0
            if (
                only_best
                and not room
                and states % 4 == 0
                and best_with(goal, gain, int(gain)) * factor < best
            ):
                break
            if states == length or not (len(actions.draws) if room else conditions):
                break
        if room:
            action = actions.draws[_pick(bits, len(actions.draws))]
            column = actions.columns[action]
            slot = slot_of(rule, Item(column, 0, 0))
        else:
            slot = labels + _pick(bits, conditions)
            column = rule[slot, 0]
            action = actions.firsts[column]
            action += _pick(bits << np.uint64(16), actions.firsts[column + 1] - action)
        before = widest(index, column) if slot < 0 else item_at(rule, slot)
        choice, item = actions.choices[action], NO_ITEM
        if index.is_category[column]:
            item = on_category(index, problem.limits.negations, before, slot < 0, choice)
        elif before.low < before.high:
            # What is left of the jump moves this one bound, so that the rows lost lie together.
            shift = min(left, before.high - before.low)
            on_right = shift * (choice != LEFT)  # arithmetic, since a branch would be mispredicted
            item = Item(column, before.low + shift - on_right, before.high - on_right)
        if item.column == END:
            misses += 1
            continue
        if slot < 0 or index.is_category[column]:
            narrow(index, item, cover, work.covers[TRIAL])
            copy_bits(work.covers[TRIAL], cover)
            support, gain = count(cover), gain_of(problem, aim, label, cover)
            effort += 100 + 3 * len(cover) + (0 if plain else 3 * support)
        else:
            low = before.low + (choice != LEFT) * (item.high + 1 - before.low)
            high = low + item.low - before.low + before.high - item.high
            first = int(np.int64(index.starts[column, low]))
            end = int(np.int64(index.starts[column, high]))
            order = index.order[column]
            for place in range(first, first if plain else end):
                if has(cover, order[place]):
                    gain -= row_gain(problem, aim, label, order[place])
            # Once only bounds can move, no later change needs the cover as bits.
            if plain and not (marked or room or problem.limits.negations):
                _mark(cover, aim, path.marks)
                marked = True
            if marked:
                rows, hits = _drop_marks(order, first, end, path.marks)
            else:
                rows, hits = _drop_rows(order, first, end, cover, aim)
            support, gain = support - rows, gain - (hits if plain else 0)
            effort += 30 + (end - first) * (1 if plain else 6)
        if slot < 0:
            insert(rule, item)
            conditions, room = conditions + 1, has_room(problem, rule)
            factor = taste(leaning(problem.bias, rule, 0))
        else:
            put(rule, slot, item)
        put(path.items, moves, item)
        path.actions[moves] = action
        moves, misses, left = moves + 1, 0, left - 1 if index.is_category[column] else 0
    work.effort[0] += effort
    return states
