import json

import pytest

import scenthound

NEW = """\
O=C1CCCCCCCCCCCCCO1 tetradecanolide
CCOC(C)=O ethyl acetate
C1CC broken
C1CCCCCCCCCCCCC(=O)O1 the same again
"""
FUNGI = "size,cap,toxic\n" + "".join(
    f"{size},{cap},{int(size > 4 and cap == 'flat')}\n"
    for size in range(12)
    for cap in ("flat", "bell", "7")
)


@pytest.fixture
def file(tmp_path):
    def write(name, content):
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def run(cli):
    return lambda *arguments: cli(*arguments, "--format", "json")


@pytest.fixture
def musk(run):
    quick = ("--iterations", "200", "--no-validate")
    return run("combine", "demo", "--target", "musk", *quick).json()


@pytest.fixture
def toxic(run, file):
    data = file("fungi.csv", FUNGI)
    return run("mine", data, "--target", "toxic", "--top", "1", "--no-validate").json()


def test_a_combination_scores_new_smiles_row_for_row(run, file, musk):
    applied = run("apply", file("musk.json", musk), file("new.smi", NEW)).json()
    assert [
        (row["row"], bool(row["matches"]), bool(row["undecided"])) for row in applied["rows"]
    ] == [
        (1, True, False),
        (2, False, False),
        (3, False, True),
        (4, True, False),
    ]
    assert not any(rule["rescored"] for rule in applied["rules"])
    assert any("model-labelled" in note for note in applied["notes"])


def test_rules_applied_to_their_own_data_give_back_their_counts(run, file, musk):
    applied = run("apply", file("musk.json", musk), "demo").json()
    assert applied["rules"] == [rule | {"rescored": True} for rule in musk["rules"]]
    assert sum(bool(row["matches"]) for row in applied["rows"]) == musk["support"]


def test_rules_are_rescored_on_new_labels(run, file, toxic):
    new = file("new.csv", "size,cap,toxic\n9,flat,1\n8,flat,0\n1,flat,1\n9,bell,0\n")
    (rule,) = run("apply", file("rules.json", toxic), new).json()["rules"]
    assert (rule["support"], rule["hits"], rule["recall"]) == (2, 1, 0.5)


@pytest.mark.parametrize(
    ("rows", "fired"), [("9,FLAT\n", [True]), ("9,7\n10,7\n", [False, False]), (",flat\n", [False])]
)
def test_a_few_new_rows_are_read_as_the_mined_ones_were(run, file, toxic, rows, fired):
    applied = run("apply", file("rules.json", toxic), file("new.csv", "size,cap\n" + rows)).json()
    assert [bool(row["matches"]) for row in applied["rows"]] == fired


def test_a_list_of_known_positives_shows_the_recall(run, file, musk):
    known = file("known.csv", "SMILES,odors\nO=C1CCCCCCCCCCCCCO1,musk\nCCO,musk;sweet\n")
    rules = run("apply", file("musk.json", musk), known).json()["rules"]
    assert all(rule["rescored"] for rule in rules)
    assert max(rule["recall"] for rule in rules) == 0.5


@pytest.mark.parametrize("target", ["size", "cap=flat"])
def test_rules_on_a_number_or_a_category_give_back_their_scores(run, file, target):
    data = file("fungi.csv", FUNGI + "12.5,flat,1\n" * 6)
    options = ("--roles", "toxic=descriptor", "--no-validate")
    found = run("mine", data, "--target", target, *options).json()
    applied = run("apply", file("rules.json", found), data).json()
    assert [(rule["id"], rule["quality"], rule["rescored"]) for rule in applied["rules"]] == [
        (rule["id"], rule["quality"], True) for rule in found["rules"]
    ]


def test_own_substructures_travel_with_the_rules(run, file):
    own = ("--smarts", "thio=[#16;!$(s1cncc1)]", "--max-conditions", "1", "--top", "1")
    found = run("mine", "demo", "--target", "sulfurous", "--no-validate", *own).json()
    assert found["rules"][0]["text"] == "thio ≥ 1 → sulfurous"
    applied = run("apply", file("rules.json", found), file("new.smi", "CCCS\nCCCO\n")).json()
    assert [bool(row["matches"]) for row in applied["rows"]] == [True, False]


def refusal(result):
    assert (result.code, result.out) == (2, "")
    return result.err


def test_a_missing_column_is_refused(run, file, toxic):
    assert "“cap”" in refusal(run("apply", file("r.json", toxic), file("n.csv", "size,x\n1,2\n")))


def test_other_descriptor_definitions_are_refused(run, file, musk):
    older = file("older.json", musk | {"descriptor_set": "dragon-6"})
    assert "dragon-6" in refusal(run("apply", older, file("new.smi", NEW)))
    theirs = file("theirs.json", musk | {"computed": {}})
    assert "is not defined as it was" in refusal(run("apply", theirs, file("new.smi", NEW)))
    bare = file("bare.csv", "largest ring,x\n15,2\n")
    assert "no column of SMILES" in refusal(run("apply", file("musk.json", musk), bare))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("size ≥ 4", "not JSON"),
        ([], "not a file of rules"),
        ({"rules": [{"labels": ["x"]}]}, "rules.0.conditions"),
        ({"rules": []}, "no rules"),
        ({"rules": "in another shape", "format": 99}, "newer"),
    ],
)
def test_a_bad_file_of_rules_is_refused(run, file, content, cause):
    assert cause in refusal(run("apply", file("rules.json", content), "demo"))


def test_combine_prints_its_front_and_writes_a_report(cli, tmp_path):
    report = tmp_path / "musk.html"
    options = ("--iterations", "200", "--no-validate", "--seed", "31", "--report", report)
    result = cli("combine", "demo", "--target", "musk", "--front", *options)
    assert "any of these" in result.out
    assert "Pareto front" in result.out
    page = report.read_text(encoding="utf-8")
    assert all(part in page for part in ("muscone", "<svg", "seed = 31", "model-labelled"))


def test_the_python_api_combines_and_applies(file):
    found = scenthound.combine("demo", target="musk", max_rules=2, iterations=200, no_validate=True)
    assert len(found.rules) == 2
    assert found.matches(scenthound.load("demo")).sum() == found.counts.support
    frame = scenthound.apply(found, file("new.smi", NEW)).to_frame()
    assert frame["prediction"].tolist() == ["musk", "", "cannot tell", "musk"]


def test_arctanders_musks_combine_and_apply_to_new_smiles(run, file, shared):
    atlas = shared / "data" / "pyrfume" / "arctander_1960"
    found = run("combine", atlas, "--target", "musky", "--no-validate").json()
    assert found["f1"] >= 0.7
    assert len(found["rules"]) <= 3
    rows = run("apply", file("musky.json", found), file("new.smi", NEW)).json()["rows"]
    assert [bool(row["matches"]) for row in rows] == [True, False, False, True]
