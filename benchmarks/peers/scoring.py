"""Qualities recomputed from covers, by code that shares nothing with any program measured."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from scenthound.analysis.rules import Rule
from scenthound.datasets.dataset import Dataset, Mask


@dataclass(frozen=True)
class Found:
    """What a program returned, and how long it searched."""

    covers: list[Mask]
    seconds: float
    label_sets: Sequence[frozenset[str]] = ()
    iterations: int = 0


def mask_of(rows: Iterable[int], size: int) -> Mask:
    mask = np.zeros(size, dtype=np.bool_)
    mask[list(rows)] = True
    return mask


def found_from(rules: list[Rule], dataset: Dataset, seconds: float = 0) -> Found:
    covers = [rule.matches(dataset) for rule in rules]
    return Found(covers, seconds, [frozenset(rule.labels) for rule in rules])


def _f_score(cover: Mask, positives: Mask, beta: float) -> float:
    hits = (cover & positives).sum()
    return float((1 + beta**2) * hits / (beta**2 * positives.sum() + cover.sum()))


def quality(cover: Mask, positives: Mask, measure: str) -> float:
    if measure == "f1":
        return _f_score(cover, positives, beta=1)
    return float((cover & positives).mean() - cover.mean() * positives.mean())


def relative_f_beta(cover: Mask, positives: Mask, x_beta: float, l_beta: float) -> float:
    beta = (1 + math.tanh((x_beta - positives.sum()) / l_beta)) / 2
    return _f_score(cover, positives, beta) - _f_score(np.ones_like(cover), positives, beta)


def diverse(covers: list[Mask], positives: Mask, measure: str, overlap: float = 0.5) -> list[float]:
    """The qualities, best first, of the covers that overlap no better one by more than this."""
    kept: list[Mask] = []
    for cover in sorted(covers, key=lambda each: -quality(each, positives, measure)):
        if all((cover & other).sum() <= overlap * (cover | other).sum() for other in kept):
            kept.append(cover)
    return [quality(cover, positives, measure) for cover in kept]
