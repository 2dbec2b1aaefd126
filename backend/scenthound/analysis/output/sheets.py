"""Rows of results, and CSV in which text stays text when a spreadsheet opens it."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    import pandas as pd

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

    @classmethod
    def of_columns(cls, columns: Iterable[tuple[str, Sequence[Any]]], title: str = "") -> Self:
        header, cells = zip(*columns, strict=True)
        return cls(header, list(zip(*cells, strict=True)), title)

    @property
    def text_places(self) -> list[int]:
        """The columns that hold any text. The others are numbers, which align to the right."""
        places = range(len(self.header))
        return [at for at in places if any(isinstance(row[at], str) for row in self.rows)]

    def to_csv(self) -> str:
        text = io.StringIO()
        csv.writer(text).writerows(map(spreadsheet_safe, row) for row in (self.header, *self.rows))
        return text.getvalue()

    def to_csv_file(self) -> bytes:
        """With a byte order mark, without which Excel garbles ≥ and →."""
        return self.to_csv().encode("utf-8-sig")

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.rows, columns=list(self.header))


def rule_sheet(rules: Sequence[Mapping[str, Any]], brief: bool = False) -> Sheet:
    """A row for each rule in its JSON form. A brief sheet leaves out what only scripts need."""
    numeric = any(rule.get("direction") for rule in rules)
    counts = ["support", *(["mean"] if numeric else ["hits", "precision", "recall"]), "quality"]
    if brief:
        return Sheet.of(({"rule": rule["text"], **rule} for rule in rules), ["rule", *counts])
    flat = ({**rule, "labels": "; ".join(rule["labels"])} for rule in rules)
    return Sheet.of(flat, ["text", "labels", *counts, "id"], "Rules")
