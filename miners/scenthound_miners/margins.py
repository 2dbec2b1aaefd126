"""Moves bounds away from the rows that a rule covers, without changing which those are."""

from scenthound_miners.bits import ONE, lowest_bit
from scenthound_miners.index import rank_of
from scenthound_miners.jit import kernel
from scenthound_miners.problem import Problem
from scenthound_miners.rule import Item, RuleArray, item_at, label_count, put, size
from scenthound_miners.scoring import cover_without
from scenthound_miners.workspace import REST, Workspace


@kernel
def widen(problem: Problem, work: Workspace, rule: RuleArray) -> None:
    """Each bound of a tidy rule goes halfway, in ranks, to the nearest row that it keeps out."""
    index, rest = problem.index, work.covers[REST]
    for slot in range(label_count(rule), size(rule)):
        column, low, high = item_at(rule, slot)
        if index.is_category[column]:
            continue
        cover_without(problem, work, rule, slot, rest)
        under, over = -1, index.distinct[column]
        for word in range(len(rest)):
            bits = rest[word]
            while bits:
                rank = rank_of(index, column, word * 64 + lowest_bit(bits))
                under = max(under, rank) if rank < low else under
                over = min(over, rank) if rank > high else over
                bits &= bits - ONE
        put(rule, slot, Item(column, (under + low) // 2 + 1, (high + over) // 2))
