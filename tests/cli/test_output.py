import csv
import io
import json

import pytest

from scenthound.analysis.output.sheets import Sheet
from scenthound.cli.output import emit, note

AWKWARD = "[bold]a[/x] :smile: \x1b[2J\x9b\u202e"


@pytest.mark.parametrize("text", ["=1+1", "+1", "-2 ≤ x ≤ 3", "@SUM(A1)", "\t=1", " =1"])
def test_csv_text_is_never_a_formula(text):
    written = Sheet([text, "n"], [[text, -1.5]]).to_csv()
    assert list(csv.reader(io.StringIO(written))) == [[f"'{text}", "n"], [f"'{text}", "-1.5"]]


def test_csv_keeps_other_text_exactly():
    cells = ['a, "b"\nc', "MW ≥ 3 → musk"]
    written = Sheet(cells, [[None, 0]]).to_csv()
    assert list(csv.reader(io.StringIO(written))) == [cells, ["", "0"]]


def test_tables_and_notes_show_markup_and_controls_as_text(capsys):
    emit("table", None, Sheet([AWKWARD], [[AWKWARD]], title=AWKWARD))
    note(AWKWARD)
    shown = r"[bold]a[/x] :smile: \u001b[2J\u009b\u202e"
    out, err = capsys.readouterr()
    assert (out.count(shown), err.count(shown)) == (3, 1)


def test_json_reads_back_exactly_and_holds_no_control(capsys):
    emit("json", {AWKWARD: "\\\x9b"}, Sheet([], []))
    out = capsys.readouterr().out
    assert json.loads(out) == {AWKWARD: "\\\x9b"}
    assert out.isascii()


def test_a_piped_table_keeps_each_rule_on_one_line(capsys):
    rule = " and ".join(["weight ≥ 238.4"] * 30)
    emit("table", None, Sheet(["rule", "quality"], [[rule, 0.04567]]))
    assert f"{rule} 0.0457" in " ".join(capsys.readouterr().out.splitlines()[-1].split())
