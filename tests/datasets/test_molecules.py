import pytest

from scenthound.errors import InputError
from tests.datasets.readings import descriptors, labels, rows_reported, values

TABLE = """name,SMILES,odors
(R)-octenol,CCCCC[C@@H](O)C=C,Mushroom
octenol,C=CC(O)CCCCC,mushroom;earthy
hexanal,CCCCCC=O,green
a salt,CCCC(=O)[O-].[Na+],cheesy
a slip,CC(C,green
no structure,,earthy
not smelled,CCO,
"""


def test_the_defaults_account_for_every_row(read):
    dataset = read(TABLE)
    assert dataset.row_names == ["(R)-octenol", "hexanal"]
    assert (labels(dataset)["mushroom"], labels(dataset)["earthy"]) == ([1, 0], [1, 0])
    assert values(dataset, "carbon atoms") == [8, 6]
    causes = ["Merged", "salt", "is bad", "is missing", "unlabelled"]
    assert [rows_reported(dataset, cause) for cause in causes] == [[3], [5], [6], [7], [8]]


@pytest.mark.parametrize(
    ("options", "rows", "carbons"),
    [
        ({"repeats": "keep"}, [2, 3, 4], [8, 8, 6]),
        ({"mixtures": "largest"}, [2, 4, 5], [8, 6, 4]),
        ({"no_structure": "keep"}, [2, 4, 5, 6, 7], [8, 6, None, None, None]),
        ({"unlabelled": "keep"}, [2, 4, 8], [8, 6, 2]),
        ({"keep_rows": True}, [2, 3, 4, 5, 6, 7, 8], [8, 8, 6, None, None, None, 2]),
    ],
)
def test_choices(read, options, rows, carbons):
    dataset = read(TABLE, **options)
    assert (dataset.row_numbers.tolist(), values(dataset, "carbon atoms")) == (rows, carbons)


def test_first_takes_no_labels_from_repeats_and_whole_keeps_the_ion(read):
    assert labels(read(TABLE, repeats="first"))["earthy"] == [0, 0]
    assert "[Na+]" in values(read(TABLE, mixtures="whole"), "SMILES")[-1]


def test_rows_with_measurements_of_their_own_are_not_lost(read):
    dataset = read("SMILES,dose,musk\nCCO,1,0\nOCC,10,1\nOCC,10,1\n,5,1\n")
    # Merging only the two that agree would shift the mean of a numeric target.
    assert values(dataset, "dose") == [1, 10, 10, 5]
    assert values(read("SMILES,dose,x,musk\nCCO,1,,0\nOCC,1,,1\nCC,5,2,0\n"), "dose") == [1, 5]


@pytest.mark.parametrize("header", ["Subject", "participant ID"])
def test_each_person_keeps_their_answer_and_is_in_no_rule(read, header):
    dataset = read(f"{header},SMILES,musk\n1,CCO,1\n2,CCO,0\n3,CCO,0\n1,CCC,0\n")
    assert (descriptors(dataset), labels(dataset)) == ({}, {"musk": [1, 0, 0, 0]})


def test_the_top_fifth_is_of_the_mean_ratings(read):
    rows = [f"{who},{'C' * n}O,{n + 50 * who}" for who in (1, 2) for n in range(1, 11)]
    dataset = read("\n".join(["subject,SMILES,sweet", *rows]), labels="sweet")
    assert labels(dataset) == {"sweet": [0] * 8 + [1] * 2}


def test_ratings_of_a_repeated_molecule_are_averaged(read):
    dataset = read("SMILES,sweet\nCCO,10\nOCC,70\nCCC,60\n", labels="sweet", threshold=50)
    assert (values(dataset, "sweet"), labels(dataset)) == ([40, 60], {"sweet": [0, 1]})


def test_own_substructures_and_clashing_names(read):
    text = "structure,carbon atoms,musk\nCCCCC#N,70,1\nCCCCC=O,80,0\n"
    dataset = read(text, all_rdkit=True)
    assert values(dataset, "HeavyAtomCount") == [6, 6]
    assert values(dataset, "carbon atoms") == [5, 5]
    assert values(dataset, "carbon atoms (file)") == [70, 80]
    assert values(read(text, smarts=["carbonyl=C=O"]), "carbonyl") == [0, 1]
    with pytest.raises(InputError, match="no column of structures"):
        read("x,musk\n2,1\n3,0\n", smarts={"carbonyl": "C=O"})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("new.smi", "CCO ethyl alcohol\nCCCC=O\tbutanal\n"),
        ("new.smi", "smiles name\nCCO ethanol\nCCCC=O butanal\n"),
        ("new.txt", "CCO\nCCCC=O\n"),
        ("new.csv", "SMILES\nCCO\nCCCC=O\n"),
    ],
)
def test_a_list_of_new_molecules(read, name, content):
    assert values(read(content, name, keep_rows=True), "carbon atoms") == [2, 4]


def test_one_new_row_keeps_its_columns_readable(read):
    dataset = read("MW,shape,batch\n240,ring,7\n", keep_rows=True, kinds={"batch": "category"})
    assert [(c.kind, c.texts()) for c in dataset.descriptors] == [
        ("numeric", ["240"]),
        ("category", ["ring"]),
        ("category", ["7"]),
    ]


def test_ignored_structures_give_no_descriptors(read):
    dataset = read("SMILES,x,musk\nCCO,5,1\nCC(,6,0\n", roles={"SMILES": "ignored"})
    assert ([column.name for column in dataset.descriptors], dataset.rows) == (["x"], 2)


def test_a_label_that_only_a_repeat_records_is_recorded(read):
    dataset = read("SMILES,musk,rose\nCCO,,1\nOCC,1,0\nCCC,0,0\n", target="musk")
    assert labels(dataset)["musk"] == [1, 0]
