"""The older and the open workbook formats read like a text file."""

import io
import zipfile

import pytest
import xlsxwriter
import xlwt

from scenthound.errors import InputError
from tests.datasets.readings import descriptors, labels

ROWS = [["A title"], [], ["name", "x", "musk"], ["é", 1.234, True], ["b", "n.d.", False]]
ROWS += [["c", 238, True]]


def xls():
    workbook, stream = xlwt.Workbook(), io.BytesIO()
    workbook.add_sheet("Cover").write(0, 0, "Results")
    sheet = workbook.add_sheet("Panel")
    for number, row in enumerate(ROWS):
        for place, cell in enumerate(row):
            sheet.write(number, place, cell)
    workbook.save(stream)
    return stream.getvalue()


def ods_cell(cell):
    if isinstance(cell, bool):
        value = f'office:value-type="boolean" office:boolean-value="{str(cell).lower()}"'
    elif isinstance(cell, str):
        value = 'office:value-type="string"'
    else:
        value = f'office:value-type="float" office:value="{cell}"'
    return f"<table:table-cell {value}><text:p>{cell}</text:p></table:table-cell>"


def ods():
    """Padded with empty cells to the sheet's edges, as LibreOffice saves a formatted one."""
    padding = '<table:table-cell table:number-columns-repeated="1000"/></table:table-row>'
    rows = "".join(f"<table:table-row>{''.join(map(ods_cell, row))}{padding}" for row in ROWS)
    rows += f'<table:table-row table:number-rows-repeated="1048000">{padding}'
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Panel">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return stream.getvalue()


@pytest.mark.parametrize("workbook", [xls, ods])
def test_a_workbook_reads_cell_for_cell(read, workbook):
    dataset = read(workbook(), f"panel.{workbook.__name__}")
    assert (descriptors(dataset), labels(dataset)) == (
        {"x": [1.234, None, 238]},
        {"musk": [1, 0, 1]},
    )
    assert (dataset.row_names, dataset.row_numbers.tolist()) == (["é", "b", "c"], [4, 5, 6])


@pytest.mark.parametrize("content", [xls()[:2_500], ods()[:300], b"x\tmusk\n1\t0\n"])
def test_a_cut_or_misnamed_workbook_is_refused(read, content):
    with pytest.raises(InputError, match="not a readable workbook"):
        read(content, "panel.xls")


def test_a_cell_merged_down_holds_for_each_of_its_rows(read):
    with xlsxwriter.Workbook(stream := io.BytesIO()) as workbook:
        sheet = workbook.add_worksheet()
        sheet.merge_range("A1:A2", "family")
        sheet.merge_range("B1:C1", "Results")
        sheet.merge_range("A3:A4", "ester")
        sheet.merge_range("A5:A6", "ketone")
        sheet.write_column("B2", ["MW", 1.5, 2, 3, 4, 5])
        sheet.write_column("C2", ["musk", 0, 0, 1, 1, 0])
    dataset = read(stream.getvalue(), "panel.xlsx", labels="musk")
    assert descriptors(dataset)["family"] == ["ester", "ester", "ketone", "ketone", None]


def test_a_record_two_lines_high_is_one_row(read):
    with xlsxwriter.Workbook(stream := io.BytesIO()) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row("A1", ["MW", "logP"])
        for top in (1, 3, 5):
            for left in (0, 1):
                sheet.merge_range(top, left, top + 1, left, top + left)
    assert descriptors(read(stream.getvalue(), "panel.xlsx"))["MW"] == [1, 3, 5]
