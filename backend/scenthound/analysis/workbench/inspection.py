"""A rule in its surroundings: what each condition does, and what else its cover has in common."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scenthound.analysis.conditions import Condition
from scenthound.analysis.goal import Goal
from scenthound.datasets.dataset import Mask

MAX_ENRICHED = 8
SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class Effect:
    """What a condition keeps out, of the rows that meet all the others."""

    false_alarms: int
    hits: int
    quality_without: float


@dataclass(frozen=True)
class Enrichment:
    label: str
    covered: int
    share: float  # of the cover
    share_overall: float


def without(conditions: Sequence[Condition], place: int) -> tuple[Condition, ...]:
    return (*conditions[:place], *conditions[place + 1 :])


def effects(goal: Goal, conditions: Sequence[Condition]) -> list[Effect]:
    cover = goal.cover(conditions)
    found = []
    for place in range(len(conditions)):
        others = without(conditions, place)
        kept_out = goal.counts(goal.cover(others) & ~cover)
        quality = goal.score(others).quality
        found.append(Effect(kept_out.support - kept_out.hits, kept_out.hits, quality))
    return found


def enriched_labels(goal: Goal, cover: Mask) -> list[Enrichment]:
    """Other labels that are commoner in the cover than chance allows, the surest first.

    The test is binomial and one-sided, with Bonferroni's correction for the number of labels.
    """
    from scipy.special import bdtrc

    support, found = int(cover.sum()), []
    others = {name: rows for name, rows in goal.dataset.labels.items() if name not in goal.labels}
    for label, positives in others.items():
        covered = int(np.count_nonzero(cover & positives))
        overall = np.count_nonzero(positives) / goal.dataset.rows
        chance = bdtrc(covered - 1, support, overall) if covered > 1 else 1
        if chance * len(others) < SIGNIFICANCE:
            found.append((chance, Enrichment(label, covered, covered / support, float(overall))))
    return [each for _, each in sorted(found, key=lambda pair: pair[0])[:MAX_ENRICHED]]
