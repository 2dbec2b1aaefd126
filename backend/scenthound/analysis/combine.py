"""A few rules that together explain one label."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from scenthound.analysis.covering import Covering, check_combinable, cover_in_turn
from scenthound.analysis.front import pareto_front
from scenthound.analysis.goal import Goal
from scenthound.analysis.mine import OnStep
from scenthound.analysis.rule_set import RuleSet
from scenthound.analysis.rules import Rule
from scenthound.analysis.settings import Settings
from scenthound.analysis.trade_offs import TradeOffs, distinct_covers, find_trade_offs
from scenthound.datasets.dataset import Dataset
from scenthound.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

_MINED = "Scores are on the mined rows."


@dataclass(frozen=True, repr=False)
class Combination(RuleSet):
    settings: Settings
    max_rules: int
    pool: Sequence[Rule]  # every rule that the searches returned
    search_seconds: float

    def trade_offs(self, more: Sequence[Rule] = (), on_step: OnStep | None = None) -> TradeOffs:
        """The Pareto front around this combination. It runs further searches."""
        known = [*self.rules, *more, *self.pool]
        return find_trade_offs(self.goal, self.settings, self.max_rules, known, on_step)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {
            "settings": self.settings.model_dump(mode="json"),
            "max_rules": self.max_rules,
            "search_seconds": self.search_seconds,
        }

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        sheet = self.sheet()
        return pd.DataFrame(sheet.rows, columns=list(sheet.header))

    def __repr__(self) -> str:
        return f"{self.to_frame().to_string(index=False)}\n{_MINED}"

    def _repr_html_(self) -> str:
        return f"{self.to_frame().to_html(index=False)}<p>{_MINED}</p>"


def combine(
    dataset: Dataset, settings: Settings, max_rules: int = 3, on_step: OnStep | None = None
) -> Combination:
    """The union with the best F1 among the rules that its searches find."""
    if settings.target is None:
        raise InputError("Combining needs a target: the label that the rules are to explain.")
    if settings.measure not in (None, "f1") or settings.max_labels > 1:
        raise InputError("Rules are combined on one label, by F1.")
    return combine_for(Goal(dataset, [settings.target]), settings, max_rules, on_step)


def combine_for(
    goal: Goal, settings: Settings, max_rules: int, on_step: OnStep | None = None
) -> Combination:
    check_combinable(goal, max_rules)
    covering = cover_in_turn(goal, settings, max_rules, on_step)
    if max_rules > 1:
        # The best lone rule is often too broad to be the best part of a union.
        narrower = cover_in_turn(goal, settings, max_rules, on_step, beta=0.5)
        covering.pool |= narrower.pool
        covering.search_seconds += narrower.search_seconds
    best, pool = _best_union(goal, covering, max_rules), list(covering.pool.values())
    return Combination(goal, best, settings, max_rules, pool, covering.search_seconds)


def _best_union(goal: Goal, covering: Covering, max_rules: int) -> list[Rule]:
    """A later rule can make an earlier choice a poor one, so the whole pool is looked at again."""
    pool, covers = distinct_covers(goal, covering.pool.values())
    points = pareto_front(covers, goal.positives, max_rules).points
    unions = [covering.chosen, *([pool[at] for at in point.members] for point in points)]
    best = max(unions, key=lambda rules: (goal.counts(goal.union(rules)).f1, -len(rules)))
    return sorted(best, key=lambda rule: -rule.quality)
