import pytest

from scenthound.datasets.chemistry.structures import Structure, parse_structures, scaffold_key


def test_spellings_of_one_molecule_agree():
    assert len(set(parse_structures(["CCO", "OCC", " C(C)O ", "[H]OCC", "[CH3:1]CO"]))) == 1


def test_stereoisomers_share_an_identity_but_isotopologues_do_not():
    geraniol, nerol, light, heavy = parse_structures(
        ["CC(C)=CCC/C(C)=C/CO", r"CC(C)=CCC/C(C)=C\CO", "CO", "[2H]C([2H])([2H])O"]
    )
    assert geraniol.smiles != nerol.smiles
    assert geraniol.identity == nerol.identity
    assert light.identity != heavy.identity


def test_fragments_are_counted_as_bonded_not_as_written():
    assert [each.fragments for each in parse_structures(["CC(=O)[O-].[Na+]", "C1.C1"])] == [2, 1]


def test_a_blank_is_no_fault():
    assert parse_structures(["", "  "]) == [Structure(), Structure()]


@pytest.mark.parametrize(
    ("smiles", "cause"),
    [
        ("C1CC", "not valid SMILES"),
        ("CC O", "not valid SMILES"),
        ("CC–O", "not valid SMILES"),
        ("C(C)(C)(C)(C)C", "too many bonds"),
        ("c1cccc1", "aromatic ring"),
        ("*CC", "unspecified atom"),
        ("C" * 501, "500 atoms"),
        ("C" * 5000, "4,000 characters"),
    ],
    ids=lambda text: text[:16],
)
def test_a_bad_structure_names_its_cause_and_prints_nothing(smiles, cause, capfd):
    (structure,) = parse_structures([smiles])
    assert cause in structure.problem
    assert structure.smiles == ""
    assert capfd.readouterr() == ("", "")


def test_scaffolds_drop_side_chains():
    assert scaffold_key("COc1cc(C=O)ccc1O") == scaffold_key("Cc1ccccc1") == "c1ccccc1"
    assert scaffold_key("CCCCO") == scaffold_key("nonsense") == ""
