"""A target means the same whether the import is told of it or a search names it later."""

import numpy as np
import pandas as pd
import pytest

import scenthound
from scenthound.analysis.settings import Settings
from scenthound.analysis.task import Task
from scenthound.datasets import storage
from scenthound.datasets.targets import find_target
from scenthound.errors import InputError

ROW = np.arange(40)
WEIGHT, LOGP = 100.5 + ROW * 7 % 40, ROW % 9 / 2
MUSK, ROSE, RING = (WEIGHT > 125) * 1, (ROW % 3 == 0) * 1, ROW // 2 % 2
FAMILY = np.array(["ester", "ketone", "alcohol", "ketone", "ester"])[ROW % 5]
ESTER = FAMILY == "ester"


def words(has, yes, no):
    return np.where(has, yes, no)


def gaps(values, mark=None):
    """The first six rows do not say."""
    return [mark] * 6 + list(values[6:])


def table(**columns):
    return pd.DataFrame(columns)


# The table, the target, the descriptors, and the positives among the rows that are mined.
CASES = {
    "unrecorded": (table(MW=WEIGHT, musk=gaps(MUSK), rose=ROSE), "musk", ["MW"], MUSK[6:]),
    "yes and no in the middle": (
        table(MW=WEIGHT, musk=gaps(words(MUSK, "yes", "no"), "?"), logP=LOGP),
        "Musk",
        ["MW", "logP"],
        MUSK[6:],
    ),
    "a copy": (table(MW=WEIGHT, musk=MUSK, liked=1 - MUSK, P=LOGP), "musk", ["MW", "P"], MUSK),
    "all two-valued": (table(musk=MUSK, a=ROSE, b=RING), "musk", ["a", "b"], MUSK),
    "the other end": (table(musk=MUSK, MW=WEIGHT, ring=RING), "musk", ["MW", "ring"], MUSK),
    "two words beside it": (
        table(MW=WEIGHT, solvent=words(RING, "oil", "water"), musk=MUSK),
        "musk",
        ["MW", "solvent"],
        MUSK,
    ),
    "a category": (table(family=gaps(FAMILY), MW=WEIGHT), "family = Ester", ["MW"], ESTER[6:]),
    "a bare value": (table(family=FAMILY, family_code=ROW % 5, MW=WEIGHT), "ester", ["MW"], ESTER),
    "a word of a list": (
        table(MW=WEIGHT, odor=words(MUSK, words(ROSE, "musk;rose", "musk"), "green")),
        "odor=musk",
        ["MW"],
        MUSK,
    ),
    "another word for no": (table(MW=WEIGHT, musk=MUSK), "musk=false", ["MW"], 1 - MUSK),
    "decomposed accent": (table(MW=WEIGHT, musqué=MUSK), "musque\u0301", ["MW"], MUSK),
    "a number": (
        table(odor=gaps(FAMILY), liking_mean=LOGP * 2, MW=WEIGHT, liking=LOGP),
        "liking",
        ["odor", "MW"],
        LOGP.mean() < LOGP,
    ),
    "a number beside unlabelled rows": (
        table(MW=WEIGHT, liking=LOGP, musk=gaps(MUSK)),
        "liking",
        ["MW"],
        LOGP.mean() < LOGP,
    ),
    "a category beside unlabelled rows": (
        table(MW=WEIGHT, family=FAMILY, odor=gaps(words(MUSK, "musk;sweet", "green"))),
        "family=ester",
        ["MW"],
        ESTER,
    ),
}


@pytest.mark.parametrize("told", [True, False])
@pytest.mark.parametrize("case", CASES)
def test_a_target_named_early_or_late(case, told):
    frame, target, descriptors, positives = CASES[case]
    stored = storage.to_bytes(scenthound.load(frame, target=target if told else None))
    task = Task(storage.from_bytes(stored), Settings(target=target))
    assert [column.name for column in task.columns] == descriptors
    assert task.positives(task.labels).tolist() == positives.astype(bool).tolist()


def test_combine_atlas_and_apply_leave_out_the_rows_that_do_not_say():
    data = scenthound.load(frame := CASES["unrecorded"][0].assign(rose=gaps(ROSE[::-1])[::-1]))
    quick = {"iterations": 20, "no_validate": True}
    combined = scenthound.combine(data, "rose", max_rules=1, **quick)
    [rule] = combined.rules
    assert rule.support == rule.matches(data)[:-6].sum()
    assert scenthound.apply(combined, frame).rules == [rule]
    assert (
        scenthound.atlas(data, min_positives=5, max_rules=1, **quick).entries["rose"]["rules"][0][
            "id"
        ]
        == rule.id
    )


def test_a_search_for_every_label_takes_no_blank_for_a_no():
    rare = [1, 0, 1] + [None] * 37
    frame = table(MW=WEIGHT, musk=gaps(MUSK), rose=gaps(ROSE[::-1])[::-1], amber=rare)
    result = scenthound.mine(scenthound.load(frame), iterations=20, no_validate=True)
    both = frame.dropna(subset=["musk", "rose"])
    assert {rule.labels for rule in result.rules} == {("musk",), ("rose",)}
    for rule in result.rules:
        covered = both[rule.matches(both)]
        assert (rule.support, rule.hits) == (len(covered), covered[rule.labels[0]].sum())
    assert scenthound.apply(result, frame).rules == result.rules
    assert any("Not searched" in note and "amber" in note for note in result.notes)


def test_the_choices_of_a_person_outlast_the_target():
    frame, target, *_ = CASES["a copy"]
    task = Task(scenthound.load(frame, roles="liked=descriptor"), Settings(target=target))
    assert "liked" in [column.name for column in task.columns]
    kept = scenthound.load(CASES["unrecorded"][0], unlabelled="keep")
    assert Task(kept, Settings(target="musk")).dataset.rows == 40


def test_a_row_with_only_its_target_is_left_out():
    data = scenthound.load(table(smiles=["CCO", "xx", "CCC", "CCN"], liking=[1.5, 2, 3, 4]))
    assert Task(data, Settings(target="liking")).dataset.row_numbers.tolist() == [1, 3, 4]


def test_a_slip_among_zeros_and_ones_is_named():
    data = scenthound.load(table(MW=WEIGHT, musk=[*MUSK[:-1], 11]))
    with pytest.raises(InputError, match="except for 11 in row 40"):
        Task(data, Settings(target="musk"))
    assert Task(data, Settings(target="musk", measure="mean-shift")).is_numeric


def test_columns_of_two_words_are_labels_and_stay_apart():
    frame = table(sweet=words(MUSK, "high", "low"), sour=words(ROSE, "high", "low"), MW=WEIGHT)
    labels = scenthound.load(frame).labels
    assert labels["sweet=high"].tolist() == (MUSK == 1).tolist()
    assert labels["sour=high"].tolist() == (ROSE == 1).tolist()


def test_a_target_in_sets_of_labels_keeps_the_rows_that_record_them_all():
    rare = [1, 0, 1] + [None] * 37
    data = scenthound.load(table(MW=WEIGHT, musk=gaps(MUSK), rose=gaps(ROSE)[::-1], amber=rare))
    found = find_target(data, "musk", in_sets=True)
    assert list(found.dataset.labels) == ["musk", "rose"]
    assert found.dataset.row_numbers.tolist() == list(range(7, 35))
    assert "amber" in find_target(data, "amber", in_sets=True).dataset.labels
