"""Rows of results, and CSV in which text stays text when a spreadsheet opens it."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

_FORMULA_STARTS = ("=", "+", "-", "@")


def spreadsheet_safe(cell: Any) -> Any:
    """Text that a spreadsheet would run gets a leading apostrophe. Numbers stay numbers."""
    runs = isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if runs else cell


@dataclass(frozen=True)
class Sheet:
    """A cell is text, a number, or None when empty."""

    header: Sequence[str]
    rows: Sequence[Sequence[Any]]
    title: str = ""

    @classmethod
    def of(cls, records: Iterable[Mapping[str, Any]], keys: Sequence[str], title: str = "") -> Self:
        return cls(keys, [[record.get(key) for key in keys] for record in records], title)

    def to_csv(self) -> str:
        """For a download, encode it as utf-8-sig: Excel garbles ≥ and → without the mark."""
        text = io.StringIO()
        csv.writer(text).writerows(map(spreadsheet_safe, row) for row in (self.header, *self.rows))
        return text.getvalue()
