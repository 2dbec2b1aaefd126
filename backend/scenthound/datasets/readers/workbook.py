"""Excel and OpenDocument workbooks, through calamine."""

import io
import re
import zipfile
import zlib
from functools import cache

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetVisibleEnum,
)

from scenthound.datasets import limits
from scenthound.datasets.files import File, check_unpacked
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.readers.grid import table_from_rows
from scenthound.datasets.report import Report, listing
from scenthound.datasets.spelling import known_name
from scenthound.datasets.table import Table
from scenthound.errors import InputError

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]{0,40}?r="([A-Z]{1,3})(\d{1,10})"[^>/]{0,80}>')


def read_workbook(file: File, options: ImportOptions, report: Report) -> Table:
    stream = io.BytesIO(file.content())
    try:
        if zipfile.is_zipfile(stream):
            check_unpacked(file.name, zipfile.ZipFile(stream))
            _check_extent(file.name, zipfile.ZipFile(stream))
        stream.seek(0)
        workbook = CalamineWorkbook.from_filelike(stream)
        sheet = _sheet(workbook, options.sheet)
        limits.check_shape(file.name, sheet.total_height, sheet.total_width, as_objects=True)
        rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
        _fill_merged_cells(rows, sheet)
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(
            f"{file.name} is not a readable workbook: {error}. "
            "If it is text, as some instruments' exports are, rename it to end in .csv."
        ) from None
    if len(workbook.sheet_names) > 1:
        report.choices["sheet"] = workbook.sheet_names
        others = listing(name for name in workbook.sheet_names if name != sheet.name)
        report.note(f"Read sheet “{sheet.name}” of {file.name}, and not {others} (--sheet)")
    return table_from_rows(file.name, rows, options.header_row, report)


def _fill_merged_cells(rows: list[list[str]], sheet: CalamineSheet) -> None:
    """A cell merged down a column holds for each of its rows, but is stored in the first only."""
    try:
        ranges = sheet.merged_cell_ranges
    except MergedCellsNotSupported:  # OpenDocument
        return
    # Where all its cells are merged, a record is just two lines high.
    is_record = list(map(any, rows))
    for (top, left), (bottom, right) in ranges:
        if left == right < len(rows[0]):
            for row in range(top + 1, min(bottom + 1, len(rows))):
                if rows[row][left] or not rows[top][left]:
                    break
                if is_record[row]:
                    rows[row][left] = rows[top][left]


def _check_extent(name: str, archive: zipfile.ZipFile) -> None:
    """Calamine allocates a sheet's whole rectangle, so one stray far cell would exhaust memory."""
    for member in archive.namelist():
        if not (member.startswith("xl/worksheets/") and member.endswith(".xml")):
            continue
        rows = columns = 0
        with archive.open(member) as sheet:
            while block := sheet.read(1 << 22):
                for letters, digits in _FILLED_CELL.findall(block):
                    rows, columns = max(rows, int(digits)), max(columns, _column_number(letters))
        subject = f"A sheet of {name}, counted to its farthest filled cell,"
        limits.check_shape(subject, rows, columns, as_objects=True)


@cache
def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _sheet(workbook: CalamineWorkbook, wanted: str | None) -> CalamineSheet:
    if wanted is not None:
        return _load(workbook, known_name("sheet", wanted, workbook.sheet_names))
    for about in workbook.sheets_metadata:
        # A cover sheet is passed over.
        sheet = _load(workbook, about.name)
        if about.visible == SheetVisibleEnum.Visible and sheet.height > 2 and sheet.width > 1:
            return sheet
    return _load(workbook, workbook.get_sheet_by_index(0, load_merged_cells=False).name)


def _load(workbook: CalamineWorkbook, name: str) -> CalamineSheet:
    try:
        return workbook.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return workbook.get_sheet_by_name(name, load_merged_cells=False)


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, float):
        # A fourth decimal shows that the point in 1.234 does not group thousands.
        text = repr(cell).removesuffix(".0")
        return text + "0" if text[-4:-3] == "." else text
    return str(cell)
