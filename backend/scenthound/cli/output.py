"""Results go to standard output, notes to standard error, and users' text stays text in both."""

import json
import re
import sys
from typing import Any, Literal

from scenthound.analysis.output.sheets import Sheet

Format = Literal["table", "json", "csv"]

# Control characters drive a terminal, and the direction marks reorder what it shows.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_PIPE_WIDTH = 10_000


def printable(text: str) -> str:
    """Control characters are shown as escapes, which are also valid inside a JSON string."""
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def note(*lines: str) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr, flush=True)


def emit(form: Format, document: Any, sheet: Sheet, *more: Sheet) -> None:
    """Prints the document as JSON, the first sheet as CSV, or all the sheets as tables."""
    if form == "json":
        print(printable(json.dumps(document, ensure_ascii=False, allow_nan=False, indent=2)))
    elif form == "table":
        print_tables(sheet, *more)
    elif sys.stdout.isatty():
        print(printable(sheet.to_csv().replace("\r\n", "\n")), end="")
    else:
        sys.stdout.buffer.write(sheet.to_csv().encode(errors="backslashreplace"))
    sys.stdout.flush()


def _cell_text(cell: Any) -> str:
    if isinstance(cell, float):
        return f"{cell:.3f}" if cell == 0 or 0.1 <= abs(cell) < 1e6 else f"{cell:#.3g}"
    return "" if cell is None else printable(str(cell))


def print_tables(*sheets: Sheet) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    # In a pipe a row is one line, so that grep finds whole rules.
    console = Console(width=None if sys.stdout.isatty() else _PIPE_WIDTH)
    for position, sheet in enumerate(each for each in sheets if each.rows):
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for place, heading in enumerate(sheet.header):
            numbers = not any(isinstance(row[place], str) for row in sheet.rows)
            table.add_column(
                Text(printable(heading)),
                justify="right" if numbers else "left",
                no_wrap=numbers,
                overflow="fold",
            )
        for row in sheet.rows:
            table.add_row(*(Text(_cell_text(cell)) for cell in row))
        if position:
            console.print()
        if sheet.title:
            console.print(Text(printable(sheet.title), style="bold"))
        console.print(table)
