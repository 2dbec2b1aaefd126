"""Scores finished rules on rows that had no part in making them, with 95% intervals."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenthound.analysis.output.sheets import Sheet
from scenthound.analysis.output.shown import Shown
from scenthound.analysis.output.text import cell_text
from scenthound.analysis.rules import Rule
from scenthound.analysis.unions import Counts, covered_by
from scenthound.datasets.dataset import Dataset
from scenthound.datasets.targets import find_target
from scenthound.errors import InputError

MAX_RULES = 500
_UPPER = 0.975  # the quantile at which a 95% interval ends
_FIGURES = ("precision", "recall", "f1", "mean")


class Estimate(NamedTuple):
    value: float
    low: float | None
    high: float | None


@dataclass(frozen=True, repr=False)
class Trial(Shown):
    rows: int
    # One for each rule, and one for the union of the rules on each conclusion that has several.
    scores: list[dict[str, Any]]
    notes: Sequence[str] = ()
    blind: bool = True  # nobody had seen a score on these rows when the rules were made

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "notes": list(self.notes)}

    def sheets(self, brief: bool = False) -> Iterator[Sheet]:
        figures = [name for name in _FIGURES if any(name in score for score in self.scores)]
        counts = ["support"] if figures == ["mean"] else ["support", "hits", "positives"]
        ends, cells = ([""], _in_one_cell) if brief else (["", " low", " high"], _in_three_cells)
        header = ["rule", *counts, *(name + end for name in figures for end in ends)]
        rows = [
            [
                score["text"],
                *map(score.get, counts),
                *(cell for name in figures for cell in cells(score.get(name))),
            ]
            for score in self.scores
        ]
        title = f"On {self.rows:,} unseen rows"
        yield Sheet(header, rows, f"{title}, with 95% intervals" if brief else title)

    @property
    def remarks(self) -> Sequence[str]:
        return self.notes


def _in_three_cells(figure: dict[str, float] | None) -> list[Any]:
    return [figure and figure[name] for name in Estimate._fields]


def _in_one_cell(figure: dict[str, float] | None) -> list[Any]:
    value, low, high = map(cell_text, _in_three_cells(figure))
    return [f"{value}\n{low} to {high}" if low else value]


def try_rules(rules: Sequence[Rule], unseen: Dataset) -> Trial:
    if not 0 < len(rules) <= MAX_RULES:
        raise InputError(f"Choose from 1 to {MAX_RULES} rules to test, not {len(rules)}.")
    by_conclusion = defaultdict(list)
    for rule in rules:
        by_conclusion[tuple(sorted(rule.labels)), rule.direction].append(rule)
    scores = []
    for alike in by_conclusion.values():
        scores += [{"id": rule.id, "text": rule.text, **_score([rule], unseen)} for rule in alike]
        if len(alike) > 1:
            text = f"any of these {len(alike)} → {' and '.join(alike[0].labels)}"
            scores.append({"id": None, "text": text, **_score(alike, unseen)})
    return Trial(unseen.rows, scores)


def _score(rules: Sequence[Rule], dataset: Dataset) -> dict[str, Any]:
    if not rules[0].labels:
        raise InputError("A rule needs a label to conclude on.")
    targets = []
    for label in rules[0].labels:
        targets.append(find_target(dataset, label))
        dataset = targets[-1].dataset  # the rows that record every label so far
    if len(targets) > 1 and any(target.is_numeric for target in targets):
        raise InputError("A rule on a number concludes on nothing else.")
    cover = covered_by(rules, dataset)
    if targets[0].is_numeric:
        values = dataset.column(targets[0].name).values
        mean = _plain({"mean": _mean(values[cover])}.items())
        return {"support": int(cover.sum()), "mean_of_all": float(values.mean()), **mean}
    counts = Counts.of(cover, np.all([dataset.labels[each.name] for each in targets], axis=0))
    # F1 is 2J / (1 + J), where J is the hits' share of hits, false alarms and misses.
    jaccard = _share(counts.hits, counts.support + counts.positives - counts.hits)
    figures = {
        "precision": _share(counts.hits, counts.support),
        "recall": _share(counts.hits, counts.positives),
        "f1": jaccard and Estimate(*(2 * (end or 0) / (1 + (end or 0)) for end in jaccard)),
    }
    return vars(counts) | _plain(figures.items())


def _plain(figures: Iterable[tuple[str, Estimate | None]]) -> dict[str, Any]:
    return {name: figure and figure._asdict() for name, figure in figures}


def _share(part: int, whole: int) -> Estimate | None:
    """With Wilson's interval, for which scipy.stats would take a second to import."""
    if not whole:
        return None
    z = NormalDist().inv_cdf(_UPPER)
    centre, margin = part + z**2 / 2, z * math.sqrt(part * (whole - part) / whole + z**2 / 4)
    low, high = ((centre + side * margin) / (whole + z**2) for side in (-1, 1))
    return Estimate(part / whole, low if part else 0.0, high if part < whole else 1.0)


def _mean(values: NDArray[np.float64]) -> Estimate | None:
    from scipy.special import stdtrit

    if len(values) < 2:
        return Estimate(float(values[0]), None, None) if len(values) else None
    mean = float(values.mean())
    margin = float(stdtrit(len(values) - 1, _UPPER) * values.std(ddof=1)) / math.sqrt(len(values))
    return Estimate(mean, mean - margin, mean + margin)
