"""What every result can do: show itself in a terminal or a notebook, and save itself."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scenthound.analysis.output.sheets import Sheet
from scenthound.analysis.output.text import as_text, cell_text, printable
from scenthound.analysis.output.workbook import to_workbook
from scenthound.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

_FORMS = ("json", "csv", "xlsx", "html")
_ROWS_AT_A_GLANCE = 100


class Shown(ABC):
    @abstractmethod
    def to_json(self) -> dict[str, Any]: ...

    @abstractmethod
    def sheets(self, brief: bool = False) -> Iterator[Sheet]:
        """The main one first. Brief ones are for reading, and leave out what only scripts need."""

    @property
    def remarks(self) -> Sequence[str]:
        """The sentences that go under the sheets."""
        return ()

    @property
    def reading_notes(self) -> Sequence[str]:
        """What the import took for what, and which rows it dropped."""
        return ()

    def about(self) -> Sheet:
        """The last sheet of a workbook."""
        return Sheet(["note"], [[each] for each in (*self.remarks, *self.reading_notes)], "About")

    def to_frame(self) -> "pd.DataFrame":
        return next(self.sheets()).to_frame()

    def to_html(self) -> str:
        """A page that stands alone."""
        head = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Scenthound</title>'
        style = "<style>body { font-family: system-ui, sans-serif; margin: 2em }</style>"
        return head + style + self._fragment(list(self.sheets(brief=True)))

    def to_bytes(self, form: str) -> bytes:
        if form == "csv":
            return next(self.sheets()).to_csv_file()
        if form == "xlsx":
            return to_workbook(*self.sheets(), self.about())
        return self.to_html().encode() if form == "html" else json_bytes(self.to_json())

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a .json, .csv, .xlsx or .html file."""
        path = Path(path).expanduser()
        try:
            path.write_bytes(self.to_bytes(form_to_save(path)))
        except OSError as error:
            raise InputError(f"“{path}” cannot be written: {error.strerror}.") from None

    def __repr__(self) -> str:
        tables = "\n\n".join(map(as_text, self._at_a_glance()))
        return "\n".join(filter(None, [tables, *map(printable, self.remarks)]))

    def _repr_html_(self) -> str:
        # These classes keep Jupyter from taking text between dollar signs for mathematics.
        fragment = self._fragment(self._at_a_glance())
        return f'<div class="tex2jax_ignore mathjax_ignore">{fragment}</div>'

    def _at_a_glance(self) -> list[Sheet]:
        return [_shortened(sheet) for sheet in self.sheets(brief=True) if sheet.rows]

    def _fragment(self, sheets: list[Sheet]) -> str:
        parts = [_as_html(sheet) for sheet in sheets if sheet.rows]
        parts.append(f"<p>{_markup(*self.remarks)}</p>")
        if notes := _markup(*self.reading_notes):
            parts.append(f"<details><summary>How the data was read</summary>{notes}</details>")
        return "".join(parts)


def form_to_save(path: Path) -> str:
    """Raises InputError for a file that could not be saved, so that long work can ask first."""
    if (form := path.suffix.lower().removeprefix(".")) not in _FORMS:
        raise InputError(f"“{path}” must end in one of .{', .'.join(_FORMS)}.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder “{path.parent}” to save in.")
    return form


def json_bytes(document: Any) -> bytes:
    return json.dumps(document, ensure_ascii=False, allow_nan=False, indent=2).encode()


def _shortened(sheet: Sheet) -> Sheet:
    if len(sheet.rows) <= _ROWS_AT_A_GLANCE:
        return sheet
    title = f"{sheet.title} (the first {_ROWS_AT_A_GLANCE} of {len(sheet.rows):,})"
    return replace(sheet, rows=sheet.rows[:_ROWS_AT_A_GLANCE], title=title.strip())


def _markup(*lines: str) -> str:
    return escape("\n".join(lines)).replace("\n", "<br>")


def _as_html(sheet: Sheet) -> str:
    texts = sheet.text_places

    def line(tag: str, row: Sequence[Any]) -> str:
        cells = (
            f'<{tag} style="text-align:{"left" if place in texts else "right"};padding:.2em .6em">'
            f"{_markup(cell_text(cell))}</{tag}>"
            for place, cell in enumerate(row)
        )
        return f"<tr>{''.join(cells)}</tr>"

    body = "".join(line("td", row) for row in sheet.rows)
    title = sheet.title and f"<p><b>{_markup(sheet.title)}</b></p>"
    return f"{title}<table><thead>{line('th', sheet.header)}</thead><tbody>{body}</tbody></table>"
