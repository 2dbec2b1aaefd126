import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenthound.datasets.labels.words import near_spellings, split_words
from scenthound.errors import InputError
from tests.datasets.readings import descriptors, labels, rows_reported

EXPECTED = {"fruity": [1, 0, 1], "green": [0, 1, 1]}


@pytest.mark.parametrize(
    "cells",
    [
        ["fruity", "green", "fruity;green"],
        ["fruity", "green", '"fruity, green"'],
        ["fruity", "green", "fruity | green"],
        ["fruity", "green", "fruity/green"],
        ["fruity", "green", "fruity green"],
        ["Fruity ", "green", "fruity;GREEN;"],
        ["Fruity", "Green", '"Fruity, green"'],
        ["['fruity']", "['green']", "\"['fruity', 'green']\""],
    ],
)
def test_a_column_of_words(read, cells):
    dataset = read("MW,odors\n" + "".join(f"{n}.5,{cell}\n" for n, cell in enumerate(cells)))
    assert labels(dataset) == EXPECTED
    assert list(descriptors(dataset)) == ["MW"]


@given(
    st.lists(st.lists(st.sampled_from(["rose", "black currant", "bée"]), min_size=2), min_size=1),
    st.sampled_from([";", "; ", ",", " , ", "|", "/", " + ", "\n", "list"]),
)
def test_words_survive_any_separator(rows, separator):
    texts = [repr(words) if separator == "list" else separator.join(words) for words in rows]
    assert split_words(texts, by_space=True) == rows


@pytest.mark.parametrize(
    ("header", "options", "found"),
    [
        ("x,b,y,c,d", {}, ["c", "d"]),
        ("a,b,x,c,y", {}, ["a", "b"]),
        ("a,x,y,d", {}, ["d"]),
        ("a,b,x,d", {"target": "a"}, ["a", "b"]),
        ("x,b,y,d", {"target": "b"}, ["d", "b"]),
        ("x,b,y,d", {"ignore": "y"}, ["d"]),
        ("a,b,x,d", {}, ["a", "b", "d"]),
        ("a,b,x,d", {"target": "d"}, ["d"]),
        ("a,b,c", {}, []),
        ("a,b,c", {"target": "a"}, ["a"]),
        ("x,a,b,c", {"labels": ["a", "C"]}, ["a", "c"]),
        ("x,a,b,c", {"labels": "[ab]"}, ["a", "b"]),
    ],
)
def test_which_two_valued_columns_are_labels(read, header, options, found):
    columns = {"a": "1000", "b": "0100", "c": "0010", "d": "0001", "x": "2345", "y": "7968"}
    names = header.split(",")
    rows = [",".join(columns[name][row] for name in names) for row in range(4)]
    dataset = read("\n".join([header, *rows]), **options)
    assert list(dataset.labels) == found
    assert set(descriptors(dataset)) == set(names) - {*found, options.get("ignore")}


def test_one_letter_categories_stay_descriptors(read):
    dataset = read("odor,cap,poisonous\nf,x,1\nn,n,0\nf,x,1\nn,n,0\n")
    assert list(descriptors(dataset)) == ["odor", "cap"]


def test_a_category_as_labels(read):
    text = "MW,family\n1,musk\n2,rose\n3,musk\n4,amber\n"
    assert labels(read(text, labels="family"))["musk"] == [1, 0, 1, 0]
    assert list(descriptors(read(text, target="musk"))) == ["MW"]


def test_ratings(read):
    text = "MW,sweet\n" + "".join(f"{100 + n},{n}\n" for n in range(10))
    assert labels(read(text, labels="sweet")) == {"sweet": [0] * 8 + [1] * 2}
    assert labels(read(text, target="sweet", threshold=5)) == {"sweet": [0] * 5 + [1] * 5}
    assert labels(read(text, target="sweet")) == {}


TWICE = "MW,words,fruity,green\n1,fruity,1,0\n2,green,0,1\n3,fruity;green,1,1\n"


@pytest.mark.parametrize("options", [{}, {"labels": "words"}, {"labels": ["fruity", "green"]}])
def test_neither_form_of_a_label_is_a_descriptor(read, options):
    dataset = read(TWICE + "4,green,0,1\n", **options)
    assert list(descriptors(dataset)) == ["MW"]
    assert labels(dataset) == {"fruity": [1, 0, 1, 0], "green": [0, 1, 1, 1]}


def test_copies_by_name_or_by_value_are_set_aside(read):
    rows = [f"{n % 5},{'yes' if n % 2 else 'no'},{n % 3 % 2},{n}.5,{n % 2}" for n in range(24)]
    dataset = read("\n".join(["Musk score,liked,ring,MW,musk", *rows]))
    assert list(descriptors(dataset)) == ["ring", "MW"]


def test_a_row_whose_target_is_unknown_is_no_negative(read):
    text = "MW,musk,rose\n1,1,0\n2,,1\n3,0,0\n4,NA,\n5,0,1\n"
    assert read(text, target="musk").row_numbers.tolist() == [2, 4, 6]
    assert rows_reported(read(text), "Unlabelled") == [5]
    assert rows_reported(read(text), "leave the row out") == [3]
    assert read(text, unlabelled="keep").rows == 5
    assert read(text, unlabelled="drop").row_numbers.tolist() == [2, 3, 6]


def test_near_spellings_are_offered_and_merged_only_on_request(read):
    counts = {"musk": 9, "musky": 2, "camphoraceous": 5, "camphoreous": 1, "pear": 3, "peach": 4}
    assert near_spellings(counts) == [("camphoreous", "camphoraceous"), ("musky", "musk")]
    text = "MW,odors\n1,musk;sweet\n2,musky\n3,sweet\n"
    assert labels(read(text))["musk"] == [1, 0, 0]
    assert labels(read(text, merge_labels="musky=musk")) == {"musk": [1, 1, 0], "sweet": [1, 0, 1]}
    with pytest.raises(InputError, match="no label named “muskie”"):
        read(text, merge_labels="muskie=musk")


@pytest.mark.parametrize("options", [{}, {"target": "class=good"}])
def test_a_class_at_the_end_leaves_a_flag_at_the_start_a_descriptor(read, options):
    dataset = read("ring,MW,class\n1,5,good\n0,6,bad\n1,7,bad\n", **options)
    assert {"ring", "MW"} <= set(descriptors(dataset))


def test_phrases_in_a_category_do_not_displace_a_yes_no_label(read):
    dataset = read("quality,musk\nvery high,1\nhigh,0\nvery low,1\nlow,0\nlow,1\n")
    assert (list(descriptors(dataset)), list(dataset.labels)) == (["quality"], ["musk"])


def test_a_question_mark_among_ticks_is_no_no(read):
    dataset = read("MW,musk\n1,x\n2,\n3,?\n4,x\n", target="musk")
    assert (dataset.row_numbers.tolist(), labels(dataset)) == ([2, 3, 5], {"musk": [1, 0, 1]})


def test_names_under_the_header_odor_are_no_labels(read):
    dataset = read("Odor,MW\n" + "".join(f"{letter}anol,{ord(letter)}\n" for letter in "abcdefgh"))
    assert (labels(dataset), dataset.row_names[0]) == ({}, "aanol")


def test_a_key_beside_the_table_is_no_label(read):
    dataset = read("MW,musk,,Key\n1,1,,1 is yes\n2,0,,0 is no\n3,1,,\n4,0,,\n5,0,,\n")
    assert list(dataset.labels) == ["musk"]


def test_how_a_stimulus_was_given_is_no_label(read):
    assert labels(read("Dilution,liking\nlow,1.5\nhigh,2\nlow,3\n")) == {}
    assert labels(read("MW,solvent\n5,1\n6,0\n")) == {"solvent": [1, 0]}


def test_a_class_may_be_named_like_a_setup_or_a_person(read):
    assert set(labels(read("age,condition\n5,healthy\n6,sick\n7,sick\n"))) == {"healthy", "sick"}
    assert labels(read("age,participant\n5,1\n6,0\n7,0\n")) == {"participant": [1, 0, 0]}


def test_notes_on_a_few_molecules_are_remarks(read):
    assert set(labels(read("SMILES,Notes\nCCO,sweet\nCCC,green\nCCN,\n"))) == {"sweet", "green"}
    assert labels(read("SMILES,Notes\nCCO,check the formula\nCCC,\nCCN,\n")) == {}
