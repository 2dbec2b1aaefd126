"""The best trade-offs of precision and recall that a few rules reach together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from scenthound.analysis.covering import cover_in_turn
from scenthound.analysis.front import Front, pareto_front
from scenthound.analysis.goal import Goal
from scenthound.analysis.mine import OnStep
from scenthound.analysis.rules import Rule
from scenthound.analysis.settings import Settings
from scenthound.analysis.sheets import Sheet
from scenthound.datasets.dataset import Mask

# Searching for F1 alone would leave the precise end of the front empty.
PRECISE_BETA = 0.2


@dataclass(frozen=True)
class TradeOffs:
    pool: Sequence[Rule]
    front: Front
    max_rules: int

    def to_json(self) -> dict[str, Any]:
        return {
            "exact": self.front.exact,
            "max_rules": self.max_rules,
            "pool": [rule.model_dump(mode="json") for rule in self.pool],
            "points": [
                {"members": list(point.members), **point.counts.to_json()}
                for point in self.front.points
            ],
        }

    def sheet(self) -> Sheet:
        points = [
            {"rules": "\n".join(self.pool[at].text for at in point.members)}
            | point.counts.to_json()
            for point in self.front.points
        ]
        method = "exact" if self.front.exact else "approximate"
        title = f"Pareto front of a pool of {len(self.pool)} rules ({method}), on the mined rows"
        return Sheet.of(points, ["rules", "support", "hits", "precision", "recall", "f1"], title)


def find_trade_offs(
    goal: Goal,
    settings: Settings,
    max_rules: int,
    known: Iterable[Rule],
    on_step: OnStep | None = None,
) -> TradeOffs:
    """The front of the known rules and of some precise ones, which are mined now."""
    precise = cover_in_turn(goal, settings, max_rules, on_step, PRECISE_BETA).pool.values()
    pool, covers = distinct_covers(goal, [*known, *precise])
    return TradeOffs(pool, pareto_front(covers, goal.positives, max_rules), max_rules)


def distinct_covers(goal: Goal, rules: Iterable[Rule]) -> tuple[list[Rule], list[Mask]]:
    """Of rules with the same cover, the shortest."""
    found: dict[bytes, tuple[Rule, Mask]] = {}
    for rule in sorted(rules, key=lambda each: len(each.conditions)):
        cover = goal.cover(rule.conditions)
        found.setdefault(cover.tobytes(), (rule, cover))
    return [rule for rule, _ in found.values()], [cover for _, cover in found.values()]
