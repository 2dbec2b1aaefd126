"""The sealed test set, and the test on another dataset."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import scenthound
from scenthound.analysis.conditions import Interval
from scenthound.analysis.rules import Rule
from scenthound.analysis.validation.sealing import SealOptions, sealed_rows
from scenthound.analysis.validation.transfer import shared_rows
from scenthound.analysis.validation.trial import try_rules
from scenthound.datasets.storage import to_bytes
from tests.cli.running import cli
from tests.validation.tables import QUICK, noise, planted, scrambled, table, with_structures

__all__ = ["cli"]


def rule(column, least, label, **more):
    conditions = (Interval(column=column, min=least),)
    return Rule(conditions=conditions, labels=(label,), support=0, quality=0, **more)


def test_intervals_are_wilsons():
    # Newcombe 1998, table II: 81 of 263 gives .2553 to .3662, and 15 of 148 gives .0624 to .1605.
    rows = np.arange(263.0)
    [score] = try_rules([rule("x0", 0, "a")], table(rows[None], a=rows < 81)).scores
    expected = {"value": 81 / 263, "low": 0.2553, "high": 0.3662}
    assert score["precision"] == pytest.approx(expected, abs=1e-4)
    assert score["f1"]["value"] == pytest.approx(2 * 81 / (263 + 81))
    assert score["f1"]["low"] == pytest.approx(2 * 0.2553 / 1.2553, abs=1e-4)


def test_f1_counts_both_false_alarms_and_misses():
    rows = np.arange(100.0)
    [score] = try_rules(
        [rule("x0", 60, "a")], table(rows[None], a=(rows > 39) & (rows < 70))
    ).scores
    assert score["f1"]["value"] == pytest.approx(2 * 10 / (40 + 30))


def test_nothing_covered_has_no_precision_and_a_number_has_a_mean():
    dataset = table(np.array([np.arange(6.0), [9, 9, 9, 1, 2, 3]]), a=np.arange(6) < 2)
    trial = try_rules([rule("x0", 99, "a"), rule("x0", 3, "x1", direction="low")], dataset)
    empty, numeric = trial.scores
    assert empty["precision"] is None and empty["recall"]["value"] == 0
    margin = 4.3027 / 3**0.5
    assert numeric["mean"] == pytest.approx(
        {"value": 2, "low": 2 - margin, "high": 2 + margin}, 1e-3
    )
    assert len(trial.to_frame()) == 2


def test_changing_sealed_rows_changes_nothing_that_is_worked_on():
    dataset = planted(0)
    sealed = sealed_rows(dataset, SealOptions())
    first, second = scenthound.seal(dataset), scenthound.seal(scrambled(dataset, sealed))
    assert sealed.sum() == 60 and to_bytes(first.data) == to_bytes(second.data)
    rules, again = (
        scenthound.mine(each.data, target="sweet", no_validate=True, **QUICK).rules[:1]
        for each in (first, second)
    )
    assert rules == again
    [true], [false] = first.open(rules).scores, second.open(rules).scores
    assert true["hits"] == (rules[0].matches(dataset) & sealed & dataset.labels["sweet"]).sum()
    assert true["f1"] != false["f1"]


def test_only_the_first_look_is_blind_and_a_refused_one_does_not_count():
    seal = scenthound.seal(planted(0))
    with pytest.raises(scenthound.InputError):
        seal.open([rule("nothing", 0, "sweet")])
    assert [seal.open([rule("x0", 0, "sweet")]).blind for _ in range(2)] == [True, False]
    assert len(seal.log) == 2 and "No longer blind" in repr(seal.log[1].trial)


@pytest.mark.parametrize("on_all_rows", [False, True])
def test_rules_that_were_mined_on_the_sealed_rows_too_are_not_blind(on_all_rows):
    seal = scenthound.seal(whole := planted(0))
    found = scenthound.mine(whole if on_all_rows else seal.data, "sweet", no_validate=True, **QUICK)
    assert seal.open(found).blind != on_all_rows


def test_copies_are_sealed_together():
    sealed = sealed_rows(noise(0, rows=50).take(np.arange(100) % 50), SealOptions())
    assert sealed.sum() == 20 and (sealed[:50] == sealed[50:]).all()


def test_shared_molecules_are_found_by_structure_or_else_by_equal_rows():
    ours = with_structures(noise(0, rows=3), ["OCC", "C[C@H](O)CC", "CCC"])
    theirs = with_structures(noise(1, rows=2), ["CCC(C)O", "CCO"])
    assert shared_rows(ours, theirs).tolist() == [True, True, False]
    plain = planted(0)
    assert shared_rows(plain, plain.take(np.arange(100))).tolist() == [True] * 100 + [False] * 200


def test_labels_are_mapped_by_spelling_or_by_hand():
    both = planted(0)
    mined = both.take(np.arange(100))
    rules = {"rules": [rule("x2", 1.1, "musky").model_dump(), rule("x0", 0, "sugary").model_dump()]}
    trial = scenthound.transfer(rules, both, mined)
    hits = (both.column("x2").values >= 1.1) & both.labels["musk"]
    assert trial.rows == 200 and [each["hits"] for each in trial.scores] == [hits[100:].sum()]
    assert "“musky” is “musk” there." in trial.notes and "“sugary”" in trial.notes[-1]
    assert len(scenthound.transfer(rules, both, mined, {"sugary": "sweet"}).scores) == 2
    with pytest.raises(scenthound.InputError, match="none is new"):
        scenthound.transfer(rules, mined, both)
    with pytest.raises(scenthound.InputError, match="has no label"):
        scenthound.transfer(rules, replace(both, labels={"x": both.labels["sour"]}), mined)


def test_the_command_on_two_atlases_of_molecules(cli, tmp_path):
    def atlas(name, chains, odor):
        odors = [f"{odor}; sweet" if length > 8 else "green; sweet" for length in chains]
        smiles = ["C" * length + "O" for length in chains]
        pd.DataFrame({"smiles": smiles, "odors": odors}).to_csv(tmp_path / name, index=False)
        return tmp_path / name

    first, second = atlas("a.csv", range(2, 16), "waxy"), atlas("b.csv", range(1, 21), "fatty")
    found = cli("mine", first, "--target", "waxy", "--top", 1, "--no-validate", "--format", "json")
    (rules := tmp_path / "rules.json").write_text(json.dumps(found.json()))
    command = ["transfer", rules, second, "--mined-on", first, "--format", "json"]
    trial = cli(*command, "--map", "waxy=fatty").json()
    assert (trial["rows"], trial["scores"][0]["positives"]) == (6, 5)
    wrong = atlas("c.csv", range(5, 11), "waxy")
    assert "not mined on" in cli("transfer", rules, second, "--mined-on", wrong).err
    assert cli(*command).code == cli(*command, "--map", "waxy").code == 2
