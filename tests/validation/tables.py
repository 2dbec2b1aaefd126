"""Tables whose truth is known."""

from dataclasses import replace

import numpy as np
import pandas as pd

from scenthound.datasets.dataset import Column, Dataset

QUICK = {"iterations": 40, "trees": 1, "node_cap": 2_000, "top": 3, "threads": 1}


def table(values, **labels):
    columns = (Column(f"x{at}", "numeric", "descriptor", row) for at, row in enumerate(values))
    return Dataset("table", tuple(columns), labels, np.arange(values.shape[1]) + 2)


def noise(seed, rows=150, columns=5):
    random = np.random.default_rng(seed)
    return table(random.normal(size=(columns, rows)).round(2), sweet=random.random(rows) < 0.2)


def planted(seed, rows=300, columns=5, flipped=0.04):
    """Sweet where x0 and x1 are high, musk where x2 is high or x3 is low; sour is noise."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(columns, rows)).round(2)
    flips = random.random((2, rows)) < flipped
    return table(
        x,
        sweet=((x[0] > 0) & (x[1] > 0.2)) ^ flips[0],
        musk=((x[2] > 1.1) | (x[3] < -1.1)) ^ flips[1],
        sour=random.random(rows) < 0.15,
    )


def with_structures(dataset, smiles):
    column = Column("smiles", "structure", "identifier", np.array(smiles, dtype=object))
    return replace(dataset, columns=(*dataset.columns, column))


def scrambled(dataset, rows, seed=99):
    """Other descriptors and the opposite labels in these rows."""
    random = np.random.default_rng(seed)
    columns = (
        replace(each, values=np.where(rows, random.normal(size=dataset.rows), each.values))
        if each.kind == "numeric"
        else each
        for each in dataset.columns
    )
    labels = {name: has ^ rows for name, has in dataset.labels.items()}
    return replace(dataset, columns=tuple(columns), labels=labels)


def timeless(entries):
    return [entry | {"search_seconds": 0} for entry in entries]


def frame_of(dataset):
    labels = {name: has * 1 for name, has in dataset.labels.items()}
    return pd.DataFrame({each.name: each.values for each in dataset.columns} | labels)
