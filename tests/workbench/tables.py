"""Small datasets for the workbench's tests."""

import numpy as np

from scenthound.datasets.dataset import Column, Dataset


def numeric(name, values):
    return Column(name, "numeric", "descriptor", np.array(values, dtype=float))


def category(name, values):
    names = tuple(sorted(set(values)))
    codes = np.array([names.index(value) for value in values], dtype=np.int32)
    return Column(name, "category", "descriptor", codes, names)


def table(*columns, **labels):
    masks = {name: np.array(values, dtype=bool) for name, values in labels.items()}
    return Dataset("table", columns, masks, np.arange(len(columns[0].values)) + 2)


def random_table(seed, rows=80):
    """Four columns, one with gaps, and a label that follows two of them loosely."""
    random = np.random.default_rng(seed)
    a, b, c = random.integers(0, 8, (3, rows))
    gappy = np.where(random.random(rows) < 0.1, np.nan, random.normal(size=rows).round(1))
    sweet = ((a >= 5) | (b <= 1)) ^ (random.random(rows) < 0.1)
    columns = numeric("a", a), numeric("b", b), numeric("gappy", gappy)
    return table(*columns, category("cap", ["xyz"[i % 3] for i in c]), sweet=sweet, sour=c > 5)
