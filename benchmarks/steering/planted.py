"""Five rules planted in noise. The expert is after the weakest."""

from collections.abc import Iterable
from itertools import islice

import numpy as np

from benchmarks.planted import jaccard
from benchmarks.steering.sessions import Round, guided, unguided
from benchmarks.steering.tastes import working_columns
from scenthound.analysis.conditions import Interval
from scenthound.analysis.rules import Rule
from scenthound.analysis.settings import Algorithm, Settings
from scenthound.analysis.task import Task
from scenthound.datasets.dataset import Column, Dataset

_ROWS, _COLUMNS = 4_000, 30
# The rows of each planted rule. In the second table, parts of the others outscore the fifth.
SIZES = {"close": (130, 120, 110, 100, 90), "buried": (160, 140, 120, 100, 60)}
# Under F1 or WRAcc a widened corner outscores the planted one, which then is not fifth best.
_SETTINGS = Settings(target="hit", measure="binomial", threads=1)
_REACHED = 0.8  # the Jaccard index with the planted cover


def planted_table(sizes: tuple[int, ...], seed: int) -> tuple[Dataset, Rule]:
    """Each rule is a corner of three columns of its own; 0.5% of the labels are flipped."""
    random = np.random.default_rng(seed)
    values = random.random((_COLUMNS, _ROWS))
    triples = random.permutation(_COLUMNS)[: 3 * len(sizes)].reshape(-1, 3)
    depths = values[triples].max(axis=1)
    covers = [depth < np.sort(depth)[size] for depth, size in zip(depths, sizes, strict=True)]
    label = np.any(covers, axis=0) ^ (random.random(_ROWS) < 0.005)
    columns = (Column(f"x{n}", "numeric", "descriptor", each) for n, each in enumerate(values))
    dataset = Dataset("planted", tuple(columns), {"hit": label}, np.arange(_ROWS))
    side = depths[-1][covers[-1]].max()
    conditions = [Interval(column=f"x{n}", max=side) for n in triples[-1]]
    return dataset, Task(dataset, _SETTINGS).score(conditions, ["hit"])


def reaches(sizes: tuple[int, ...], algorithm: Algorithm, seed: int) -> tuple[bool, bool]:
    """Whether the rule is proposed after at most 30 ratings: with the expert, and without."""
    dataset, planted = planted_table(sizes, seed)
    wanted, columns = planted.matches(dataset), {each.column for each in planted.conditions}
    settings = _SETTINGS.model_copy(update={"algorithm": algorithm, "seed": seed})

    def is_warm(rule: Rule) -> bool:
        return bool(columns.intersection(working_columns(rule, dataset)))

    def offers_it(rounds: Iterable[Round]) -> bool:
        offered = (rule for each in islice(rounds, 4) for rule in each.proposals)
        return any(jaccard(rule.matches(dataset), wanted) >= _REACHED for rule in offered)

    return offers_it(guided(dataset, settings, is_warm)), offers_it(
        unguided(dataset, settings).rounds
    )
