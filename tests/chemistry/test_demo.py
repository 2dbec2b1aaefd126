"""The formulas were worked out from the names, by the model that wrote the demo."""

import csv
from collections import Counter
from pathlib import Path

from rdkit.Chem import FindMolChiralCenters
from rdkit.Chem.rdMolDescriptors import CalcMolFormula

import scenthound.datasets
from scenthound.datasets.chemistry.structures import parse_structures, read_molecule


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


DEMO = rows_of(Path(scenthound.datasets.__file__).with_name("demo.csv"))


def test_every_structure_has_the_formula_of_its_name():
    formulas = rows_of(Path(__file__).with_name("demo_formulas.csv"))
    assert {row["name"]: CalcMolFormula(read_molecule(row["SMILES"])) for row in DEMO} == {
        row["name"]: row["formula"] for row in formulas
    }


def test_no_name_or_molecule_comes_twice():
    structures = parse_structures(row["SMILES"] for row in DEMO)
    assert len({each.identity for each in structures}) == len(DEMO) >= 300
    assert len({row["name"].casefold() for row in DEMO}) == len(DEMO)
    assert {each.fragments for each in structures} == {1}


def test_every_odor_has_enough_molecules_to_mine():
    odors = Counter(odor for row in DEMO for odor in row["odors"].split(";"))
    assert min(odors.values()) >= 8
    assert odors["musk"] >= 30


def test_the_minty_carvone_is_the_one_drawn():
    (smiles,) = [row["SMILES"] for row in DEMO if row["name"] == "(R)-carvone"]
    assert [hand for _, hand in FindMolChiralCenters(read_molecule(smiles))] == ["R"]


def test_structures_agree_with_the_public_atlases_that_have_the_same_names(shared):
    public = {}
    for atlas in ("arctander_1960", "leffingwell", "dravnieks_1985"):
        for row in rows_of(shared / "data" / "pyrfume" / atlas / "molecules.csv"):
            public[row["name"].casefold()] = row["IsomericSMILES"]
    pairs = {
        row["name"]: parse_structures([row["SMILES"], public[row["name"].casefold()]])
        for row in DEMO
        if row["name"].casefold() in public
    }
    assert len(pairs) >= 200
    assert [
        name for name, (ours, theirs) in pairs.items() if ours.identity != theirs.identity
    ] == []
