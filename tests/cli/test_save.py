import json

import pandas as pd
import pytest

import scenthound

QUICK = ("--target", "musk", "--iterations", 20, "--no-validate")


@pytest.mark.filterwarnings("ignore:The default load_merged_cells")
@pytest.mark.parametrize("command", ["describe", "mine", "combine", "atlas", "apply", "transfer"])
def test_every_result_is_saved_in_every_form(cli, command, table, odorants, tmp_path):
    given = [table, *QUICK]
    if command == "describe":
        given = [table]
    elif command in ("apply", "transfer"):
        odorants[:100].to_csv(half := tmp_path / "half.csv", index=False)
        cli("atlas", half, *QUICK, "--save", rules := tmp_path / "rules.json")
        given = [rules, table, *(["--mined-on", half] if command == "transfer" else [])]
    files = {form: tmp_path / f"saved.{form}" for form in ("json", "csv", "xlsx", "html")}
    saving = [word for file in files.values() for word in ("--save", file)]
    printed = cli(command, *given, *saving, "--format", "json").json()

    assert json.loads(files["json"].read_bytes()) == printed
    assert files["csv"].read_bytes().startswith(b"\xef\xbb\xbf")
    plain, workbook = pd.read_csv(files["csv"]), pd.read_excel(files["xlsx"], engine="calamine")
    assert len(plain) and plain.iloc[:, 0].tolist() == workbook.iloc[:, 0].tolist()
    assert "musk" in files["html"].read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("odorants.csv", "replace the input"), ("a.pdf", ".xlsx"), ("absent/a.csv", "no folder")],
)
def test_a_bad_file_is_refused_before_the_work(cli, table, name, cause):
    before = table.read_bytes()
    refused = cli("mine", table, "--save", table.parent / name)
    assert (refused.code, refused.out, table.read_bytes()) == (2, "", before)
    assert cause in refused.err


def test_a_file_that_cannot_be_written_does_not_lose_the_result(cli, table, tmp_path):
    (folder := tmp_path / "taken.csv").mkdir()
    printed = cli("mine", table, *QUICK, "--save", folder)
    assert printed.code == 2 and "→ musk" in printed.out and "cannot be written" in printed.err


def test_python_applies_saved_rules_and_chosen_ones(odorants, tmp_path):
    result = scenthound.mine(odorants, target="musk", iterations=20, no_validate=True, top=1)
    result.save(saved := tmp_path / "rules.json")
    for rules in (saved, result.rules, result.rules[0]):
        predicted = scenthound.apply(rules, odorants).to_frame()["prediction"]
        assert (predicted == "musk").tolist() == (odorants.musk == 1).tolist()
