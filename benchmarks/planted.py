"""Tables with known patterns in noise, and how much of them a result recovers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scenthound.analysis.conditions import Condition, Interval, OneOf, cover_of
from scenthound.datasets.dataset import Column, Dataset, Mask

TARGET = "positive"


class Recipe(NamedTuple):
    """The parameters of Table 10 in Bosc's thesis."""

    rows: int
    columns: int
    domain: int  # values of each column
    patterns: int
    support: int = 100  # positives made for each pattern
    out_factor: float = 0.1  # negatives that it also covers, for each of those
    noise_rate: float = 0.1  # the chance that such a positive falls outside it


SMALL, LARGE = Recipe(2_000, 5, 10, 3), Recipe(50_000, 25, 50, 25)


class Planted(NamedTuple):
    dataset: Dataset
    patterns: list[list[Condition]]

    @property
    def covers(self) -> list[Mask]:
        return [cover_of(pattern, self.dataset) for pattern in self.patterns]


def _dataset(columns: list[Column], positives: Mask) -> Dataset:
    return Dataset("planted", tuple(columns), {TARGET: positives}, np.arange(len(positives)) + 2)


def planted_categories(recipe: Recipe, seed: int = 0) -> Planted:
    """Each pattern has 2 to 5 conditions and rows of its own. All other rows are negatives."""
    random = np.random.default_rng(seed)
    codes = random.integers(recipe.domain, size=(recipe.columns, recipe.rows), dtype=np.int32)
    names = tuple(f"v{value}" for value in range(recipe.domain))
    own = recipe.support + round(recipe.support * recipe.out_factor)
    places = random.choice(recipe.rows, (recipe.patterns, own), replace=False)
    positives = np.zeros(recipe.rows, dtype=np.bool_)
    patterns: list[list[Condition]] = []
    for rows in places:
        length = random.integers(2, min(5, recipe.columns) + 1)
        columns = random.choice(recipe.columns, length, replace=False)
        values = random.integers(recipe.domain, size=length)
        positives[rows[: recipe.support]] = True
        noisy = positives[rows] & (random.random(own) < recipe.noise_rate)
        codes[np.ix_(columns, rows[~noisy])] = values[:, None]
        codes[columns[0], rows[noisy]] = (
            values[0] + random.integers(1, recipe.domain, noisy.sum())
        ) % recipe.domain
        pairs = zip(columns, values, strict=True)
        patterns.append([OneOf(column=f"c{each}", values=(names[value],)) for each, value in pairs])
    table = [Column(f"c{n}", "category", "descriptor", line, names) for n, line in enumerate(codes)]
    return Planted(_dataset(table, positives), patterns)


def planted_boxes(rows: int = 20_000, columns: int = 30, boxes: int = 12, seed: int = 0) -> Planted:
    """Uniform noise. A box has 2 or 3 intervals and 1% of the rows, 90% of them positives.

    Of the other rows 1% are positives. No row is moved, so a box shows in the label alone.
    """
    random = np.random.default_rng(seed)
    values = random.random((columns, rows))
    table = [Column(f"x{n}", "numeric", "descriptor", line) for n, line in enumerate(values)]
    patterns: list[list[Condition]] = []
    for _ in range(boxes):
        chosen = random.choice(columns, random.integers(2, 4), replace=False)
        width = 0.01 ** (1 / len(chosen))
        lows = zip(chosen, random.uniform(0, 1 - width, len(chosen)), strict=True)
        patterns.append([Interval(column=f"x{n}", min=low, max=low + width) for n, low in lows])
    inside = np.any(Planted(_dataset(table, values[0] < 0), patterns).covers, axis=0)
    return Planted(_dataset(table, random.random(rows) < np.where(inside, 0.9, 0.01)), patterns)


def jaccard(first: Mask, second: Mask) -> float:
    return float(np.count_nonzero(first & second) / np.count_nonzero(first | second))


def completeness(hidden: Sequence[Mask], found: Sequence[Mask]) -> float:
    """The mean, over the hidden covers, of the best Jaccard index with a found one."""
    best = [max((jaccard(cover, other) for other in found), default=0) for cover in hidden]
    return float(np.mean(best))


def redundancy(found: Sequence[Mask], overlap: float = 0.7) -> float:
    """The share of the covers, best first, that the thesis's filter on similarity drops."""
    kept: list[Mask] = []
    for cover in found:
        if all(jaccard(cover, other) <= overlap for other in kept):
            kept.append(cover)
    return 1 - len(kept) / len(found) if found else 0.0
