"""Real files, against the counts that their sources state."""

import pandas as pd
import pytest

from scenthound.datasets.load import load
from tests.datasets.readings import rows_of


@pytest.mark.parametrize(
    ("path", "rows", "labels"),
    [
        ("mcts4dm-olfaction", 1689, 1),
        ("multilabel/emotions.arff", 593, 6),
        ("multilabel/cal500.arff", 502, 174),
        ("multilabel/yeast.arff", 2417, 14),
        ("multilabel/medical.arff", 978, 45),
        ("pyrfume/arctander_1960", 3102, 77),
        ("pyrfume/leffingwell/leffingwell_data.csv", 3523, 113),
        ("pyrfume/dravnieks_1985", 160, 146),
        ("pyrfume/dravnieks_1985/DravnieksGrid.xlsx", 160, 0),
        ("pyrfume/keller_2016", 480, 22),
    ],
)
def test_every_row_is_kept_or_accounted_for_once(shared, path, rows, labels):
    dataset = load(shared / "data" / path)
    gone = [row for f in dataset.report if f.effect in ("dropped", "merged") for row in rows_of(f)]
    assert len({*gone, *dataset.row_numbers.tolist()}) == len(gone) + dataset.rows == rows
    assert len(dataset.labels) == labels
    if dataset.structures:
        assert all(column.definition for column in dataset.descriptors)


def test_benchmark_tables_read_as_pandas_reads_them(shared):
    paths = list((shared / "data/benchmarks").glob("*.csv"))
    assert paths
    for path in paths:
        frame, dataset = pd.read_csv(path), load(path)
        target = frame.pop(frame.columns[-1])
        assert list(dataset.labels) == [target.name]
        assert (dataset.labels[target.name] == target).all()
        varying = frame.loc[:, frame.nunique() > 1]
        assert [column.name for column in dataset.descriptors] == list(varying)
        for column in dataset.descriptors:
            ours = pd.Series(column.values if column.kind == "numeric" else column.texts())
            assert ours[column.present].tolist() == varying[column.name].dropna().tolist()
