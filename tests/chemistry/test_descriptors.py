"""Expected values are counted from the structural formulas, not taken from RDKit."""

import csv
from pathlib import Path

import numpy as np
import pytest
from rdkit import Chem

from scenthound.analysis.conditions import quote
from scenthound.datasets.chemistry.descriptors import (
    counted_atoms,
    describe_structures,
    readable_descriptors,
)
from scenthound.datasets.chemistry.structures import read_molecule
from scenthound.errors import InputError
from tests.chemistry.test_demo import DEMO

SMILES = {row["name"]: row["SMILES"] for row in DEMO} | {
    "spiro[4.5]decane": "C1CCC2(CC1)CCCC2",
    "2-methylthiophene": "Cc1cccs1",
    "dimethylacetamide": "CC(=O)N(C)C",
    "acetic anhydride": "CC(=O)OC(C)=O",
    "dimethyl carbonate": "COC(=O)OC",
    "sodium acetate": "CC(=O)[O-].[Na+]",
}
with Path(__file__).with_name("counted_values.csv").open(encoding="utf-8") as file:
    COUNTED = {
        row["molecule"]: {
            name: float(value)
            for name, value in (pair.split("=") for pair in row["values"].split("; "))
        }
        for row in csv.DictReader(file)
    }


def values_of(smiles, **options):
    return {column.name: column.values[0] for column in describe_structures([smiles], **options)}


@pytest.mark.parametrize("molecule", COUNTED)
def test_values_equal_those_counted_from_the_formula(molecule):
    found = values_of(SMILES[molecule])
    assert {name: found[name] for name in COUNTED[molecule]} == pytest.approx(
        COUNTED[molecule], abs=0.01
    )


def test_every_descriptor_has_a_counted_example():
    shown = {name for values in COUNTED.values() for name, value in values.items() if value}
    assert shown == {column.name for column in readable_descriptors()}


def test_names_print_without_quotes_and_definitions_differ():
    columns = readable_descriptors()
    assert [quote(column.name) for column in columns] == [column.name for column in columns]
    assert len({column.definition for column in columns}) == len(columns)


def test_the_order_of_atoms_changes_nothing():
    written = list(SMILES.values())
    shuffled = [Chem.MolToRandomSmilesVect(read_molecule(s), 1, randomSeed=7)[0] for s in written]
    for one, other in zip(describe_structures(written), describe_structures(shuffled), strict=True):
        assert one.values.tolist() == other.values.tolist(), one.name


def test_skipping_a_family_never_hides_a_match():
    graphs = [read_molecule(smiles) for smiles in SMILES.values()]
    for column in describe_structures(SMILES.values()):
        if column.smarts:
            assert [len(counted_atoms(g, column)) for g in graphs] == column.values.tolist()


def test_missing_and_bad_structures_give_missing_values():
    reports = []
    columns = describe_structures(["CCO", "", "C1", "CCO"], progress=lambda *p: reports.append(p))
    assert {tuple(column.present) for column in columns} == {(True, False, False, True)}
    assert reports[-1] == (3, 3)


def test_own_substructures_and_all_of_rdkit():
    found = values_of("OCCO", extra_smarts={"carbinols": " [CH2]O "}, all_rdkit=True)
    assert (found["carbinols"], found["fr_Al_OH"]) == (2, 2)
    assert "Ipc" not in found
    assert not np.isinf(list(found.values())).any()


@pytest.mark.parametrize(
    ("name", "smarts", "cause"),
    [
        ("x", "[C", "not valid SMARTS"),
        ("x", "C O", "not valid SMARTS"),
        ("x", "", "not valid SMARTS"),
        ("x", "C.C", "several pieces"),
        (" ", "C", "needs a name"),
        ("esters", "C", "already a descriptor"),
    ],
)
def test_a_bad_substructure_is_refused(name, smarts, cause):
    with pytest.raises(InputError, match=cause):
        describe_structures(["CCO"], {name: smarts})
