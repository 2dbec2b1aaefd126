import csv
import io
import json

import pytest

from scenthound.analysis.output.sheets import Sheet
from scenthound.analysis.output.shown import Shown
from scenthound.analysis.output.text import as_text
from scenthound.cli.output import emit, note

AWKWARD = "[bold]a[/x] :smile: \x1b[2J\x9b\u202e"


class Given(Shown):
    def __init__(self, sheet, document=None):
        self.sheet, self.document = sheet, document

    def sheets(self, brief=False):
        yield self.sheet

    def to_json(self):
        return self.document


@pytest.mark.parametrize("text", ["=1+1", "+1", "-2 ≤ x ≤ 3", "@SUM(A1)", "\t=1", " =1"])
def test_csv_text_is_never_a_formula(text):
    written = Sheet([text, "n"], [[text, -1.5]]).to_csv()
    assert list(csv.reader(io.StringIO(written))) == [[f"'{text}", "n"], [f"'{text}", "-1.5"]]


def test_csv_keeps_other_text_exactly():
    cells = ['a, "b"\nc', "MW ≥ 3 → musk"]
    written = Sheet(cells, [[None, 0]]).to_csv()
    assert list(csv.reader(io.StringIO(written))) == [cells, ["", "0"]]


def test_tables_and_notes_show_markup_and_controls_as_text(capsys):
    emit(Given(Sheet([AWKWARD], [[AWKWARD]], title=AWKWARD)), "table", [])
    note(AWKWARD)
    shown = r"[bold]a[/x] :smile: \u001b[2J\u009b\u202e"
    out, err = capsys.readouterr()
    assert (out.count(shown), err.count(shown)) == (3, 1)


def test_json_reads_back_exactly_and_holds_no_control(capsys):
    emit(Given(Sheet([], []), {AWKWARD: "\\\x9b"}), "json", [])
    out = capsys.readouterr().out
    assert json.loads(out) == {AWKWARD: "\\\x9b"}
    assert out.isascii()


def test_a_piped_table_keeps_each_rule_on_one_line(capsys):
    rule = " and ".join(["weight ≥ 238.4"] * 30)
    emit(Given(Sheet(["rule", "quality"], [[rule, 0.004567]])), "table", [])
    assert f"{rule} 0.00457" in " ".join(capsys.readouterr().out.splitlines()[-1].split())


def test_a_narrow_terminal_wraps_the_text_and_keeps_the_numbers_in_line():
    rows = [["weight ≥ 238.4 and rings ≤ 2\nlogP ≥ 4", 31], ["麝香", 4]]
    assert as_text(Sheet(["rule", "hits"], rows), 26).splitlines() == [
        "rule                  hits",
        "──────────────────────────",
        "weight ≥ 238.4          31",
        "  and rings ≤ 2",
        "logP ≥ 4",
        "麝香                     4",
    ]


def test_a_notebook_shows_text_as_text_and_says_what_it_leaves_out():
    long = Given(Sheet(["<b>"], [[f"<img>\n{number}"] for number in range(150)]))
    shown, page = long._repr_html_(), long.to_html()
    assert "<img" not in shown + page and "&lt;img&gt;<br>99" in shown
    assert "first 100 of 150" in shown and "<br>149" not in shown and "<br>149" in page
