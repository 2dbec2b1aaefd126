import csv
import io

import pytest


def test_json_gives_rows_columns_and_labels(cli, table, odorants):
    described = cli("describe", table, "--format", "json").json()
    assert described["rows"] == 200
    assert described["labels"] == {name: odorants[name].sum() for name in ("musk", "green")}
    shape = {"name": "shape", "kind": "category", "role": "descriptor", "missing": 0}
    assert shape.items() <= described["columns"][1].items()


def test_notes_go_to_standard_error(cli, table):
    notes = cli("describe", table, "--format", "json").json()["notes"]
    printed = cli("describe", table, "--format", "csv")
    assert notes and all(note in printed.err for note in notes)
    names = [row["name"] for row in csv.DictReader(io.StringIO(printed.out))]
    assert names == ["weight", "shape", "noise", "musk", "green"]


def test_import_options_reach_the_loader(cli, table):
    options = ["--labels", "musk", "--ignore", "noise", "--ignore", "shape", "--format", "json"]
    described = cli("describe", table, *options, "--roles", "weight=identifier").json()
    roles = [column["role"] for column in described["columns"]]
    assert roles == ["identifier", "ignored", "ignored", "label", "descriptor"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--labels", "musc"], "“musk”"), (["--header-row", "-1"], "--header-row cannot be -1")],
)
def test_a_bad_option_is_named(cli, table, options, cause):
    printed = cli("describe", table, *options)
    assert (printed.code, printed.out) == (2, "")
    assert cause in printed.err


def test_a_missing_file_is_named(cli, tmp_path):
    printed = cli("describe", tmp_path / "absent.csv")
    assert (printed.code, printed.out) == (2, "")
    assert "absent.csv" in printed.err
