import io
import zipfile
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
import xlsxwriter
from rdkit import Chem

from scenthound.datasets import limits, storage
from scenthound.datasets.foreign import read_foreign
from scenthound.datasets.formats import BY_SUFFIX
from scenthound.datasets.load import load, load_files
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.report import Finding, Report
from scenthound.errors import InputError
from tests.datasets.readings import descriptors, labels, rows_reported, values

FRAME = pd.DataFrame(
    {"kind": ["a", "b", "a"], "x": [0.1 + 0.2, 1.234, None], "musk": [True, False, True]}
)
READING = {"x": [0.1 + 0.2, 1.234, None], "kind": ["a", "b", "a"]}, {"musk": [1, 0, 1]}
ARFF = "@relation r\n@attribute musk {0,1}\n@attribute x numeric\n@attribute 'kind' {a,b}\n@data\n"


def test_frames_and_parquet_keep_every_digit(read):
    for dataset in (load(FRAME), read(FRAME.to_parquet(), "table.parquet")):
        assert (descriptors(dataset), labels(dataset)) == READING


def test_a_frame_with_named_rows_and_lists_of_labels():
    frame = pd.DataFrame({"x": [1, "n.d.", 3], "odor": [["a b"], ["c"], []]}, index=list("pqr"))
    dataset = load(frame)
    assert descriptors(dataset) == {"x": [1, None, 3]}
    assert labels(dataset) == {"a b": [1, 0, 0], "c": [0, 1, 0]}
    assert dataset.row_names == ["p", "q", "r"]


def test_a_workbook_and_its_sheets(read):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as workbook:
        workbook.add_worksheet("Cover").write(0, 0, "Results")
        for name, scale in (("Panel", 1), ("Doubled", 2)):
            rows = [
                ["A title"],
                [],
                ["x", "y", "musk"],
                [1.234 * scale, "0,5", True],
                [2, "1", False],
            ]
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 1, row)
    dataset = read(stream.getvalue(), "book.xlsx")
    assert descriptors(dataset) == {"x": [1.234, 2], "y": [0.5, 1]}
    assert (labels(dataset), dataset.row_numbers.tolist()) == ({"musk": [1, 0]}, [4, 5])
    assert values(read(stream.getvalue(), "book.xlsx", sheet="doubled"), "x") == [2.468, 2]
    with pytest.raises(InputError, match="Did you mean “Panel”"):
        read(stream.getvalue(), "book.xlsx", sheet="Pannel")


@pytest.mark.parametrize(
    "data",
    [
        "1,0.30000000000000004,a\n0,1.234,b\n% a comment\n1,?,a\n",
        "{0 1,1 0.30000000000000004}\n{1 1.234,2 b}\n{0 1,1 ?}\n",
    ],
)
def test_dense_and_sparse_arff(read, data):
    dataset = read(ARFF + data, "table.arff", target="musk")
    assert (descriptors(dataset), labels(dataset)) == READING


def test_mulan_xml_names_the_labels(write):
    arff = "@relation r\n@attribute p {0,1}\n@attribute q {0,1}\n@attribute r {0,1}\n@data\n"
    write("t.xml", '<labels xmlns="urn:labels"><label name="q"></label></labels>')
    assert labels(load(write("t.arff", arff + "1,0,0\n0,1,1\n"))) == {"q": [0, 1]}


def test_sdf(read):
    records = []
    for name, smiles, odors in [("a", "CCO", "sweet;vinous"), ("b", "CC=O", "sweet")]:
        block = Chem.MolToMolBlock(Chem.AddHs(Chem.MolFromSmiles(smiles)))
        records.append(f"{name}{block}> <odors>\n{odors}\n\n$$$$\n")
    broken = records[0].replace(" C ", " N ", 1).replace(" C ", " F ", 1)
    dataset = read(records[0] + broken + records[1], "molecules.sdf")
    assert (dataset.row_names, values(dataset, "SMILES")) == (["a", "b"], ["CCO", "CC=O"])
    assert labels(dataset) == {"sweet": [1, 1], "vinous": [1, 0]}
    assert rows_reported(dataset, "too many bonds") == [2]


@pytest.mark.parametrize("suffix", ["xlsx", "parquet", "arff", "sdf", "zip", "csv.gz"])
def test_a_damaged_file_is_refused_by_name(read, suffix):
    with pytest.raises(InputError, match="damaged"):
        read(b"PK\x03\x04 not what it says", f"damaged.{suffix}")


@pytest.mark.parametrize("suffix", BY_SUFFIX)
def test_every_suffix_has_a_reader_and_is_in_the_manual(read, suffix):
    with pytest.raises(InputError, match=f"empty{suffix}"):
        read(b"", f"empty{suffix}")
    assert f"`{suffix}`" in (Path(__file__).parents[2] / "docs/data.md").read_text("utf-8")


@pytest.mark.parametrize("content", [b"%PDF-1.4\nx,y\n1,2\n", b"\xff\xd8\xff\xe0\0\x10JFIF\0"])
def test_another_kind_of_file_is_told_the_formats(write, content):
    path = write("scans/results.other", content)
    for source in (path, path.parent):
        with pytest.raises(InputError, match="reads CSV, TSV, Excel"):
            load(source)


def test_tables_join_on_their_key_and_report_the_unmatched(write):
    left = write("left.csv", "CID,MW\n1,10\n2,20\n3,30\n")
    right = write("right.csv", "cid,musk\n3.0,1\n9,1\n1,0\n")
    for dataset in (load([left, right]), load(left, labels=right)):
        assert (descriptors(dataset), labels(dataset)) == ({"MW": [10, 30]}, {"musk": [0, 1]})
        assert rows_reported(dataset, "unmatched in right.csv") == [3]
        assert rows_reported(dataset, "In right.csv") == [3]


def test_a_key_with_two_names_must_be_chosen(write):
    files = [write("a.csv", "id,MW\np,10\nq,20\n"), write("b.csv", "name,musk\nq,1\np,0\n")]
    with pytest.raises(InputError, match=r"--join-on.*“id=name”"):
        load(files)
    assert labels(load(files, join_on="id=name")) == {"musk": [0, 1]}


def test_a_key_that_repeats_on_both_sides_is_refused(write):
    files = [write("a.csv", "id,MW\np,10\np,20\n"), write("b.csv", "id,musk\np,1\np,0\n")]
    with pytest.raises(InputError, match="repeats in both"):
        load(files)


def test_a_file_of_labels_with_a_row_for_each_word(write):
    words = write("words.csv", "id,odor\np,rose\nq,musk\np,musk\n")
    dataset = load(write("a.csv", "id,MW\np,10\nq,20\n"), labels=words)
    assert labels(dataset) == {"musk": [1, 1], "rose": [1, 0]}


def test_properties_and_qualities_join_by_row_order(write):
    folder = write("pair/properties.csv", "MW\tring\n10\t1\n20\t0\n").parent
    write("pair/qualities.csv", "musk\n0\n1\n")
    dataset = load(folder)
    assert (list(descriptors(dataset)), labels(dataset)) == (["MW", "ring"], {"musk": [0, 1]})
    write("pair/qualities.csv", "musk\n0\n1\n1\n")
    with pytest.raises(InputError, match=r"has 2 rows and qualities\.csv has 3"):
        load(folder)


def test_an_upload_cannot_name_a_file_of_the_server(write):
    private = write("private/labels.csv", "musk\n0\n1\n")
    with pytest.raises(InputError, match="no column or file"):
        load_files([write("a.csv", "MW\n5\n6\n")], ImportOptions(labels=private), Report())


@pytest.mark.parametrize(
    ("limit", "unit"),
    [
        ("BYTES", "bytes"),
        ("ROWS", "rows"),
        ("COLUMNS", "columns"),
        ("CELLS", "cells"),
        ("LABELS", "different labels"),
        ("MOLECULES", "molecules"),
    ],
)
def test_limits(read, monkeypatch, limit, unit):
    monkeypatch.setattr(limits, f"MAX_{limit}", 1)
    with pytest.raises(InputError, match=f"{unit}, and the limit is 1"):
        read("SMILES,odors\nCCO,a;b\nCCC,c\n")


@pytest.mark.parametrize("name", ["packed.zip", "packed.xlsx"])
def test_the_unpacked_size_is_checked_first(read, monkeypatch, name):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 10_000)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("table.csv", "0" * 20_000)
    with pytest.raises(InputError, match="20,000 bytes when unpacked"):
        read(stream.getvalue(), name)


def test_the_stored_form_loses_nothing_and_never_varies():
    dataset = load("demo")
    blob = storage.to_bytes(dataset)
    again = storage.from_bytes(blob)
    assert again.model_labelled and again.descriptor_set
    assert (again.describe(), again.row_names) == (dataset.describe(), dataset.row_names)
    assert labels(again) == labels(dataset)
    for one, other in zip(again.columns, dataset.columns, strict=True):
        assert (one.texts(), one.smarts, one.definition) == (
            other.texts(),
            other.smarts,
            other.definition,
        )
    assert storage.to_bytes(again) == blob


def test_a_stray_far_cell_in_a_workbook_is_refused_before_it_is_loaded(read):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["x", "musk"])
        sheet.write("XFD1048576", 1)
    with pytest.raises(InputError, match="farthest filled cell"):
        read(stream.getvalue(), "book.xlsx")


def test_intervals_sparse_columns_and_index_levels_of_a_frame():
    frame = pd.DataFrame(
        {
            "band": pd.cut([1, 5, 9, 2], [0, 3, 6, 9]),
            "count": pd.arrays.SparseArray([0, 2, 0, 7]),
            "musk": [1, 0, 0, 1],
        },
        index=pd.MultiIndex.from_arrays([list("pqrs"), [1, 2, 3, 3]], names=["name", "dose"]),
    )
    dataset = load(frame, labels=frame.columns[-1:])
    assert descriptors(dataset) == {
        "dose": [1, 2, 3, 3],
        "band": ["(0, 3]", "(3, 6]", "(6, 9]", "(0, 3]"],
        "count": [0, 2, 0, 7],
    }
    assert dataset.row_names == list("pqrs")


def test_case_tells_structures_apart_in_a_join(write):
    left = write("left.csv", "SMILES,dose\nC1CCCCC1,5\nc1ccccc1,7\n")
    dataset = load([left, write("right.csv", "SMILES,sweet\nc1ccccc1,1\nC1CCCCC1,0\n")])
    assert (values(dataset, "aromatic rings"), labels(dataset)) == ([0, 1], {"sweet": [0, 1]})


def test_a_zip_of_several_folders_is_refused(read):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("2025/properties.csv", "MW\n5\n6\n")
        archive.writestr("2026/qualities.csv", "musk\n1\n0\n")
    with pytest.raises(InputError, match="several folders"):
        read(stream.getvalue(), "panels.zip")


@pytest.mark.parametrize("part", ["categories", "report"])
def test_a_dataset_from_elsewhere_is_checked(part):
    dataset = load(FRAME)
    assert read_foreign(storage.to_bytes(dataset)).describe() == dataset.describe()
    kind, *others = dataset.columns
    damage = {
        "categories": {"columns": (replace(kind, categories=("a",)), *others)},
        "report": {"report": (Finding("note", "text", count="many"),)},
    }
    with pytest.raises(InputError, match="is damaged"):
        read_foreign(storage.to_bytes(replace(dataset, **damage[part])))
