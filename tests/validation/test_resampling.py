import numpy as np
import pandas as pd
import pytest

import scenthound
from scenthound.analysis.validation.groups import Grouped, groups_of
from scenthound.analysis.validation.resampling import held_out_rows, shuffled_order
from scenthound.errors import InputError
from tests.validation.tables import noise, table

SMILES = ["C[C@H](O)CC", "CC[C@@H](C)O", "Cc1ccccc1", "Oc1ccccc1", "CCO", "OCC", "", ""]


def test_copies_are_one_group_whatever_their_spelling_or_stereochemistry():
    frame = pd.DataFrame({"smiles": SMILES, "dose": np.arange(8) + 0.5, "y": [0, 1] * 4})
    dataset = scenthound.load(frame, keep_rows=True)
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


def test_a_shuffle_mixes_a_group_and_gives_it_the_labels_of_one_of_like_size():
    sizes = np.r_[np.arange(8, 16), 200, np.ones(30, dtype=int)]
    copies = np.random.default_rng(0).permutation(np.repeat(np.arange(len(sizes)), sizes))
    order = shuffled_order(copies, seed=0, number=0)
    partners = np.concatenate([np.unique(copies[order][copies == at]) for at in range(len(sizes))])
    assert sorted(partners) == [*range(len(sizes))]
    assert sorted(partners[:8]) == [*range(8)] != partners[:8].tolist()
    assert np.mean((order == np.arange(len(copies)))[copies == 8]) < 0.1


@pytest.mark.parametrize(
    ("heading", "asked", "by"),
    [
        ("Mouse", "molecule", "Mouse"),
        ("Name", "molecule", "Name"),
        ("Cage", "cage", "Cage"),
        ("Cage", "molecule", "molecule"),
    ],
)
def test_rows_of_one_subject_or_name_or_chosen_value_stay_together(heading, asked, by):
    subjects, random = np.arange(60) % 12, np.random.default_rng(0)
    frame = pd.DataFrame({heading: [f"m{at}" for at in subjects], "x": random.normal(size=60)})
    grouped = Grouped.of(scenthound.load(frame.assign(y=subjects % 2)), asked)
    expected = np.arange(60) if by == "molecule" else subjects
    assert grouped.by == by and grouped.together.tolist() == expected.tolist()
    assert grouped.copies.tolist() == expected.tolist()


def test_subjects_come_before_a_number_that_each_of_them_repeats():
    rows = np.arange(60)
    frame = pd.DataFrame({"No.": rows % 5, "Mouse": [f"m{at // 5}" for at in rows], "x": rows / 7})
    dataset = scenthound.load(frame.assign(y=rows % 2), roles={"No.": "identifier"})
    assert dataset.name_column == "No." and Grouped.of(dataset, "molecule").by == "Mouse"


def test_stimuli_that_every_subject_had_are_what_stays_together():
    stimuli = np.arange(200) % 20
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 4))[stimuli], columns=[*"abcd"])
    frame = frame.assign(Mouse=[f"m{at // 20}" for at in range(200)], y=stimuli % 2)
    assert groups_of(scenthound.load(frame)).tolist() == stimuli.tolist()


@pytest.mark.parametrize(
    ("heading", "cells", "target"),
    [
        ("animal", ["cat", "dog", "cow", "hen", "pig", "fox"], "y"),
        ("animal", [0.5, 1.5, 2, 3, 4, 5], "y"),
        ("animal", [0, 1, 2, 3, 4, 5], "animal"),
        ("Patient", ["a1", "a2", "b1", "b2", "c1", "c2"], "Patient=a1"),
        ("Name", [*"abcde", *["unknown"] * 7], "y"),
    ],
)
def test_a_kind_a_rating_a_target_or_a_placeholder_is_no_subject(heading, cells, target):
    rows = np.arange(60)
    frame = pd.DataFrame({heading: cells * (60 // len(cells)), "x": rows / 7, "y": rows % 7 // 4})
    assert groups_of(scenthound.load(frame, target=target)).tolist() == rows.tolist()
