import csv
import io
import json
import re
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from python_calamine import CalamineWorkbook

from scenthound.analysis.conditions import Interval
from scenthound.analysis.goal import Goal
from scenthound.analysis.output.sheets import Sheet
from scenthound.analysis.output.workbook import to_workbook
from scenthound.analysis.rule_set import RuleSet
from scenthound.analysis.workbench.exports import Export
from scenthound.datasets.dataset import Column
from scenthound.errors import InputError
from tests.workbench.tables import numeric, table

ROWS = 700
NAMES = ["=1+1", "{=1+1}", "<script>x</script>", "007", *(f"n{at}" for at in range(4, ROWS))]
COLUMN = "=<b>weight"


@pytest.fixture(scope="module")
def export():
    rows = np.arange(ROWS)
    names = Column("name", "text", "identifier", np.array(NAMES, dtype=object))
    dataset = replace(table(numeric(COLUMN, rows), names, sweet=rows < 600), name_column="name")
    goal = Goal(dataset, ["sweet"])
    bounds = [{"max": 299}, {"min": 500, "max": 649}]
    rules = [goal.score([Interval(column=COLUMN, **each)]) for each in bounds]
    search = {"name": "first <i>try", "settings": {"seed": 4711, "top": None}}
    return Export(RuleSet(goal, rules), "<u>mine", "=note", [search])


def test_json_has_the_union(export):
    document = json.loads(export.to_bytes("json"))
    assert (document["support"], document["hits"], len(document["rules"])) == (450, 400, 2)


def test_csv_has_every_row_and_no_formula(export):
    header, *rows = csv.reader(io.StringIO(export.to_bytes("rows.csv").decode("utf-8-sig")))
    outcomes = ["hit"] * 300 + ["miss"] * 200 + ["hit"] * 100 + ["false alarm"] * 50
    assert [row[2] for row in rows] == outcomes + ["correct rejection"] * 50
    assert not [cell for row in (header, *rows) for cell in row if cell.startswith("=")]


def test_excel_has_every_row_with_text_as_text_and_numbers_as_numbers(export):
    content = export.to_bytes("xlsx")
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    _, *rows = book.get_sheet_by_name("Rows", load_merged_cells=False).to_python()
    assert [row[1] for row in rows] == NAMES
    assert [row[-1] for row in rows] == list(range(ROWS))
    with zipfile.ZipFile(io.BytesIO(content)) as parts:
        assert not [name for name in parts.namelist() if re.search(b"<f[ >]", parts.read(name))]


def test_a_cell_too_long_for_excel_is_refused_not_cut():
    with pytest.raises(InputError, match="more than Excel can hold"):
        to_workbook(Sheet(["words"], [["x" * 40_000]]))


def test_the_report_is_whole_self_contained_and_free_of_users_markup(export):
    page = export.to_bytes("html").decode()
    assert {f"n{at}" for at in range(4, 650)} <= set(re.findall(r"n\d+", page))
    assert "seed = 4711" in page
    assert not re.search(r"<(script|b|u|i)>|src=|href=", page)
