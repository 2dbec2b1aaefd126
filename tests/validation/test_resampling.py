import numpy as np
import pytest

from scenthound.analysis.validation.groups import groups_of
from scenthound.analysis.validation.resampling import held_out_rows, shuffled_order
from scenthound.errors import InputError
from tests.validation.tables import noise, table, with_structures

SMILES = ["C[C@H](O)CC", "CC[C@@H](C)O", "Cc1ccccc1", "Oc1ccccc1", "CCO", "OCC", "", ""]


def test_copies_are_one_group_whatever_their_spelling_or_stereochemistry():
    dataset = with_structures(noise(0, rows=8), SMILES)
    assert groups_of(dataset).tolist() == [0, 0, 1, 2, 3, 3, 4, 5]
    assert groups_of(dataset, "scaffold").tolist() == [0, 0, 1, 1, 2, 2, 3, 4]


def test_scaffolds_need_structures():
    with pytest.raises(InputError, match="SMILES"):
        groups_of(noise(0), "scaffold")


def test_equal_rows_are_copies_only_where_chance_would_not_make_them_equal():
    assert groups_of(noise(0, rows=50).take(np.arange(150) % 50)).tolist() == [*range(50)] * 3
    coarse = table(np.random.default_rng(0).integers(0, 3, (2, 100)).astype(float))
    assert groups_of(coarse).tolist() == [*range(100)]


@pytest.mark.parametrize("seed", range(5))
def test_folds_partition_the_rows_keep_groups_whole_and_share_out_the_positives(seed):
    random = np.random.default_rng(seed)
    groups, positives = random.integers(0, 300, 400), random.random(400) < 0.1
    folds = held_out_rows(groups, (~positives).astype(int), seed)
    assert (np.sum(folds, axis=0) == 1).all()
    assert not any(set(groups[rows]) & set(groups[~rows]) for rows in folds)
    assert np.ptp([positives[rows].sum() for rows in folds]) <= 1
    assert np.ptp([rows.sum() for rows in folds]) <= 8


def test_a_shuffle_moves_copies_together():
    copies = np.r_[np.arange(40), np.arange(20)]
    order = shuffled_order(copies, seed=0, number=0)
    assert sorted(order) == [*range(60)]
    assert (copies[order][:20] == copies[order][40:]).all()
    assert (order != np.arange(60)).mean() > 0.8
    assert (order != shuffled_order(copies, seed=0, number=1)).any()
