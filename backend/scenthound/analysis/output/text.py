"""Sheets as text for a terminal, in which users' text cannot drive the terminal."""

import re
import textwrap
from itertools import zip_longest
from typing import Any

from scenthound.analysis.output.sheets import Sheet

# Control characters drive a terminal, and the direction marks reorder what it shows.
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_GAP = "  "
_NARROWEST = 16


def printable(text: str) -> str:
    """Control characters are shown as escapes, which are also valid inside a JSON string."""
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def cell_text(cell: Any) -> str:
    if isinstance(cell, float):
        return f"{cell:.3f}" if cell == 0 or 0.01 <= abs(cell) < 1e6 else f"{cell:#.3g}"
    return "" if cell is None else printable(str(cell))


def as_text(sheet: Sheet, width: int | None = None) -> str:
    """Text is wrapped to fit `width`. Without one, grep finds whole rules.

    Not rich's Table, which takes 20 s for 100,000 rows.
    """
    from rich.cells import cell_len

    rows = [[cell_text(cell).split("\n") for cell in row] for row in (sheet.header, *sheet.rows)]
    widths = [
        max(cell_len(line) for cell in column for line in cell)
        for column in zip(*rows, strict=True)
    ]
    texts = sheet.text_places
    while width and texts and len(_GAP) * (len(widths) - 1) + sum(widths) > width:
        if widths[widest := max(texts, key=widths.__getitem__)] <= _NARROWEST:
            break
        widths[widest] -= 1

    def fitted(cell: list[str], place: int) -> list[str]:
        room = widths[place]
        if place not in texts:
            return [line.rjust(room) for line in cell]
        parts = (part for line in cell for part in _wrapped(line, room))
        return [part + " " * (room - cell_len(part)) for part in parts]

    def lines_of(row: list[list[str]]) -> str:
        lines = zip_longest(*map(fitted, row, range(len(row))), fillvalue="")
        return "\n".join(
            _GAP.join(part or " " * room for part, room in zip(line, widths, strict=True)).rstrip()
            for line in lines
        )

    header, *body = map(lines_of, rows)
    rule = "─" * (len(_GAP) * (len(widths) - 1) + sum(widths))
    return "\n".join([*filter(None, [printable(sheet.title)]), header, rule, *body])


def _wrapped(line: str, room: int) -> list[str]:
    """A rule breaks between its conditions, if each fits: NULs hold their words together."""
    if len(line) <= room:
        return [line]
    clauses = re.split(" (?=and |→ )", line)
    glued = (each.replace(" ", "\0") if len(each) <= room - 2 else each for each in clauses)
    lines = textwrap.wrap(" ".join(glued), room, subsequent_indent="  ", break_on_hyphens=False)
    return [each.replace("\0", " ") for each in lines]
