import csv
import io
import json
import signal
import subprocess
import sys

import pytest


def test_json_holds_the_planted_rule_with_true_counts(cli, table, odorants):
    found = cli("mine", table, "--target", "musk", "--format", "json").json()
    assert {"rules", "search_seconds", "iterations", "complete"} <= found.keys()
    best, musks = found["rules"][0], odorants["musk"].sum()
    assert {condition["column"] for condition in best["conditions"]} == {"weight", "shape"}
    assert (best["labels"], best["support"], best["hits"]) == (["musk"], musks, musks)
    assert best["quality"] == pytest.approx(1)


def test_the_three_formats_show_the_same_rules(cli, table):
    line = ["mine", table, "--target", "green", "--top", "3", "--no-validate", "--format"]
    rules = cli(*line, "json").json()["rules"]
    rows = list(csv.DictReader(io.StringIO(cli(*line, "csv").out)))
    assert len(rules) == 3
    assert [(row["id"], float(row["quality"])) for row in rows] == [
        (rule["id"], rule["quality"]) for rule in rules
    ]
    shown = cli(*line, "table")
    assert all(rule["text"] in shown.out for rule in rules)
    assert "not a prediction" in shown.err


def test_settings_reach_the_search(cli, table):
    options = "--algorithm beam --max-conditions 1 --ignore weight --min-support 30 --no-validate"
    rules = cli("mine", table, *options.split(), "--format", "json").json()["rules"]
    assert {label for rule in rules for label in rule["labels"]} == {"musk", "green"}
    for rule in rules:
        (condition,) = rule["conditions"]
        assert condition["column"] != "weight" and rule["support"] >= 30


def test_no_rule_is_a_result_with_a_hint(cli, table):
    options = "--target musk --min-support 150 --ignore weight --ignore noise --format json"
    printed = cli("mine", table, *options.split())
    assert printed.json()["rules"] == []
    assert "lower minimum support" in printed.err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--target musc", "“musk”"),
        ("--top 0", "--top cannot be 0"),
        ("--seconds nan", "--seconds"),
        ("--algorithm best", "--algorithm"),
        ("--ignore wieght", "“weight”"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(cli, table, options, cause):
    printed = cli("mine", table, *options.split())
    assert (printed.code, printed.out) == (2, "")
    assert cause in printed.err


def test_ctrl_c_prints_the_best_so_far(table):
    line = ["mine", table, "--target", "green", "--seconds", "600", "--format", "json"]
    with subprocess.Popen(
        [sys.executable, "-m", "scenthound", *line],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        assert any(said.startswith("Searching: ") for said in process.stderr)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=120)
    assert process.returncode == 130
    assert json.loads(out)["rules"]
    assert "best rules so far" in err and "Traceback" not in err
