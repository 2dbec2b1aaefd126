"""The best trade-offs of precision and recall that a few rules reach together."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from scenthound.analysis.combining.covering import cover_in_turn
from scenthound.analysis.combining.front import Front, pareto_front
from scenthound.analysis.goal import Goal
from scenthound.analysis.mine import OnStep
from scenthound.analysis.output.sheets import Sheet
from scenthound.analysis.output.shown import Shown
from scenthound.analysis.rules import Rule
from scenthound.analysis.settings import Settings
from scenthound.datasets.dataset import Mask

# The best lone rules by F1 are often too broad for a union, and never reach the precise end.
BETAS = (1, 0.5, 0.2)


@dataclass(frozen=True, repr=False)
class TradeOffs(Shown):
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

    def sheets(self, brief: bool = False) -> Iterator[Sheet]:
        points = [
            {"rules": "\n".join(self.pool[at].text for at in point.members)}
            | point.counts.to_json()
            for point in self.front.points
        ]
        method = "exact" if self.front.exact else "approximate"
        title = f"Pareto front of a pool of {len(self.pool)} rules ({method}), on the mined rows"
        keys = ["rules", "support", "hits", "precision", "recall", "f1"]
        yield Sheet.of(points, keys, title if brief else f"Pareto front ({method})")


def find_trade_offs(
    goal: Goal,
    settings: Settings,
    max_rules: int,
    known: Iterable[Rule],
    on_step: OnStep | None = None,
) -> TradeOffs:
    """The front of the known rules and of those that are mined now, from broad to precise."""
    mined = [r for beta in BETAS for r in cover_in_turn(goal, settings, max_rules, on_step, beta)]
    pool, covers = _distinct_covers(goal, [*known, *mined])
    return TradeOffs(pool, pareto_front(covers, goal.positives, max_rules), max_rules)


def _distinct_covers(goal: Goal, rules: Iterable[Rule]) -> tuple[list[Rule], list[Mask]]:
    """Of rules with the same cover, the shortest."""
    found: dict[bytes, tuple[Rule, Mask]] = {}
    for rule in sorted(rules, key=lambda each: len(each.conditions)):
        cover = goal.cover(rule.conditions)
        found.setdefault(cover.tobytes(), (rule, cover))
    return [rule for rule, _ in found.values()], [cover for _, cover in found.values()]
