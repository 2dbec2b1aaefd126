"""Sheets as an Excel workbook, in which text stays text and nothing is cut short."""

import io

from scenthound.analysis.output.sheets import Sheet
from scenthound.errors import InputError


def to_workbook(*sheets: Sheet) -> bytes:
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as workbook:
        bold = workbook.add_format({"bold": True})
        for sheet in sheets:
            page = workbook.add_worksheet(sheet.title or None)
            page.freeze_panes(1, 0)
            for place in range(len(sheet.header)):
                longest = max(len(str(row[place])) for row in (sheet.header, *sheet.rows[:50]))
                page.set_column(place, place, min(70, longest + 2))
            for number, row in enumerate((sheet.header, *sheet.rows)):
                for place, cell in enumerate(row):
                    # Not `write`, which takes "{=…}" for a formula, among other guesses.
                    write = page.write_string if isinstance(cell, str) else page.write
                    if write(number, place, cell, None if number else bold):
                        raise InputError("This is more than Excel can hold. Export it as CSV.")
    return file.getvalue()
