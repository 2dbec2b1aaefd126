"""Rules on one conclusion, taken together, as the JSON that `apply` reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from scenthound.analysis.conditions import Rows
from scenthound.analysis.goal import Goal
from scenthound.analysis.output.sheets import Sheet, rule_sheet
from scenthound.analysis.provenance import provenance
from scenthound.analysis.rules import Rule
from scenthound.analysis.unions import Counts, covered_by
from scenthound.datasets.dataset import Mask


@dataclass(frozen=True)
class RuleSet:
    goal: Goal
    rules: Sequence[Rule]

    @cached_property
    def cover(self) -> Mask:
        return self.goal.union(self.rules)

    @cached_property
    def counts(self) -> Counts:
        return self.goal.counts(self.cover)

    def matches(self, dataset: Rows) -> Mask:
        return covered_by(self.rules, dataset)

    def sheet(self) -> Sheet:
        """The rules and, where there are several on a label, a last row for their union."""
        sheet = rule_sheet([rule.model_dump(mode="json") for rule in self.rules], brief=True)
        if self.goal.direction:
            return sheet
        union = self.counts
        last = ["any of these", union.support, union.hits, union.precision, union.recall, union.f1]
        rows = [*sheet.rows, last] if len(self.rules) > 1 else sheet.rows
        return Sheet([*sheet.header[:-1], "f1"], rows)

    def to_json(self) -> dict[str, Any]:
        return {
            "rules": [rule.model_dump(mode="json") for rule in self.rules],
            # A numeric target has no hits.
            **({"support": self.counts.support} if self.goal.direction else self.counts.to_json()),
            **provenance(self.goal.dataset, self.rules),
        }
