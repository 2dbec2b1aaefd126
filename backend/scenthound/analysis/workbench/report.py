"""The report on a rule or a combination: its counts, conditions, molecules, data and settings."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from scenthound.analysis.conditions import Condition, Interval, OneOf
from scenthound.analysis.goal import Goal
from scenthound.analysis.output.reports import render_report
from scenthound.analysis.views.histograms import Histogram, histogram
from scenthound.analysis.workbench.inspection import effects
from scenthound.analysis.workbench.rows import Places, outcomes, view_rows

if TYPE_CHECKING:
    from scenthound.analysis.workbench.exports import Export

# Of each outcome; every row is listed, drawn or not.
MAX_DRAWN = 200


@dataclass(frozen=True)
class Picture:
    """A histogram in a unit square."""

    histogram: Histogram
    heights: list[list[float]]  # by series and bin
    bands: list[tuple[float, float]]  # the parts of the axis that the condition keeps


def rule_report(export: "Export") -> str:
    goal, rules = export.found.goal, export.found.rules
    explained = [
        [
            (condition, effect, _picture(goal, condition))
            for condition, effect in zip(r.conditions, effects(goal, r.conditions), strict=True)
        ]
        for r in rules
    ]
    groups = outcomes(export.found.cover, goal.positives)
    return render_report(
        "rules.html",
        export=export,
        goal=goal,
        rules=list(zip(rules, explained, strict=True)),
        groups={outcome: _tiles(export, places) for outcome, places in groups.items()},
        max_drawn=MAX_DRAWN,
    )


def _picture(goal: Goal, condition: Condition) -> Picture:
    counted = histogram(goal.dataset, condition.column, goal.positives, goal.name)
    shares = np.array([np.divide(s.counts, max(sum(s.counts), 1)) for s in counted.series])
    heights = (shares / (shares.max() or 1)).round(3).tolist()
    if isinstance(condition, Interval):
        edges, half = counted.edges or [], 0.5 if counted.discrete else 0
        low = edges[0] if condition.min is None else condition.min - half
        high = edges[-1] if condition.max is None else condition.max + half
        start, end = np.interp([low, high], [edges[0], edges[-1]], [0, 1]).tolist()
        return Picture(counted, heights, [(start, end)])
    names, wanted = counted.categories or [], isinstance(condition, OneOf)
    kept = [at for at, name in enumerate(names) if (name in condition.values) == wanted]
    return Picture(counted, heights, [(at / len(names), (at + 1) / len(names)) for at in kept])


def _tiles(export: "Export", places: Places) -> list[dict[str, Any]]:
    dataset = export.found.goal.dataset
    on_each_column = {c.column: c for rule in export.found.rules for c in rule.conditions}
    rows = view_rows(dataset, places, list(on_each_column.values()))
    tiles: list[dict[str, Any]] = [{"row": row, "drawing": ""} for row in rows]
    if dataset.structures:
        from scenthound.datasets.chemistry.drawing import draw

        covers = [(rule, rule.matches(dataset)) for rule in export.found.rules]
        for tile, place in zip(tiles[:MAX_DRAWN], places, strict=False):
            fired = [each for rule, cover in covers if cover[place] for each in rule.conditions]
            marked = [dataset.column(condition.column) for condition in fired]
            tile["drawing"] = draw(tile["row"].smiles, marked)
    return tiles
