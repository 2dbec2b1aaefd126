"""Mines each next rule on what the earlier ones leave uncovered."""

import math
from collections.abc import Sequence

from scenthound.analysis.goal import Goal
from scenthound.analysis.mine import OnStep, mine
from scenthound.analysis.rules import Rule
from scenthound.analysis.settings import Settings
from scenthound.errors import InputError
from scenthound_miners.measures import quality

MAX_RULES = 12


def check_combinable(goal: Goal, max_rules: int = 1) -> None:
    if goal.direction:
        raise InputError(f"Rules combine on a label, and “{goal.labels[0]}” is a number.")
    if max_rules not in range(1, MAX_RULES + 1):
        raise InputError(f"A combination has from 1 to {MAX_RULES} rules, not {max_rules}.")


def cover_in_turn(
    goal: Goal, settings: Settings, max_rules: int, on_step: OnStep | None = None, beta: float = 1
) -> list[Rule]:
    """All that the searches find, when each builds on the best of every search before it."""
    chosen: list[Rule] = []
    pool: list[Rule] = []
    while len(chosen) < max_rules and (found := next_rules(goal, settings, chosen, on_step, beta)):
        chosen.append(found[0])
        pool += found
    return pool


def next_rules(
    goal: Goal,
    settings: Settings,
    chosen: Sequence[Rule],
    on_step: OnStep | None = None,
    beta: float = 1,
) -> list[Rule]:
    """Rules that raise the F score of the union with `chosen`, best first.

    A `beta` below 1 favours precision.
    """
    fixed = {"target": goal.name, "max_labels": 1, "no_validate": True}
    searching = settings.model_copy(update=fixed | _f_score(beta, int(goal.positives.sum())))
    result = mine(goal.as_one_label(), searching, on_step, goal.union(chosen) if chosen else None)
    before = quality(result.task.goal([goal.name]), 0, 0)
    return [goal.score(rule.conditions) for rule in result.rules if rule.quality > before]


def _f_score(beta: float, positives: int) -> dict[str, object]:
    """RFβ ranks rules as Fβ does, and its β is set through the support at which β is one half."""
    if beta == 1:
        return {"measure": "f1"}
    return {"measure": "rfbeta", "x_beta": positives + math.atanh(2 * beta - 1), "l_beta": 1.0}
