"""β against label support: how the Fβ measures weigh recall for rare and for common labels."""

import math
from dataclasses import dataclass

import numpy as np

from scenthound.analysis.settings import Settings
from scenthound.analysis.task import Task
from scenthound.datasets.dataset import Dataset

_POINTS = 200


@dataclass(frozen=True)
class Point:
    support: int
    beta: float
    name: str = ""


@dataclass(frozen=True)
class BetaCurve:
    x_beta: float | None  # None where no label stands out as common, so that β is always 1
    l_beta: float
    curve: list[Point]
    labels: list[Point]


def beta_curve(dataset: Dataset, x_beta: float | None, l_beta: float | None) -> BetaCurve:
    task = Task(dataset, Settings.parse({"measure": "rfbeta", "x_beta": x_beta, "l_beta": l_beta}))
    supports = {name: int(positives.sum()) for name, positives in dataset.labels.items()}
    along = np.unique(np.linspace(0, 1.1 * max(supports.values()), _POINTS).astype(int)).tolist()
    return BetaCurve(
        x_beta=task.scoring.x_beta if math.isfinite(task.scoring.x_beta) else None,
        l_beta=task.scoring.l_beta,
        curve=[Point(support, task.beta(support)) for support in along],
        labels=[Point(support, task.beta(support), name) for name, support in supports.items()],
    )
