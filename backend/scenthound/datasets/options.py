"""The import options: one model for the command line, the API, the preview page and the docs."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationInfo, field_validator

from scenthound.datasets.column_types import Kind, Role
from scenthound.options import option


class ImportOptions(BaseModel):
    """None and "auto" stand for what the data suggests; the report says what that was."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    labels: tuple[str, ...] = option(
        (),
        "labels",
        "Labels",
        "A label column, a glob of them, or a file of labels (table or MULAN XML). "
        "Default: detected.",
    )
    target: str | None = option(
        None, "labels", "Target", "The label or column to be explained: never a descriptor."
    )
    label_form: Literal["auto", "words", "category", "ratings"] = option(
        "auto",
        "labels",
        "Label form",
        "What a label column holds, unless it is yes/no: lists of words, one category a row, or "
        "ratings.",
    )
    threshold: float | None = option(
        None,
        "labels",
        "Rating threshold",
        "A rating at or above this gives the label. Default: the top fifth of each column.",
    )
    merge_labels: dict[str, str] = option(
        {}, "labels", "Labels to merge", "Count one label as another, as musky=musk."
    )
    unlabelled: Literal["auto", "drop", "keep"] = option(
        "auto",
        "labels",
        "Rows with no label",
        "auto leaves a row out of the searches for a label that it does not record; keep counts "
        "it as a negative; drop also drops a row that says no to every label.",
    )
    ignore: tuple[str, ...] = option(
        (), "columns", "Columns left out", "A column never to use in a rule."
    )
    kinds: dict[str, Kind] = option(
        {},
        "columns",
        "Column kinds",
        "Read a column as numeric, category, text or structure, as batch=category.",
    )
    roles: dict[str, Role] = option(
        {},
        "columns",
        "Column roles",
        "Use a column as descriptor, label, identifier or ignored, as code=identifier.",
    )
    sheet: str | None = option(
        None, "file", "Sheet", "The workbook's sheet to read. Default: the first with a table."
    )
    header_row: int | None = option(
        None,
        "file",
        "Header row",
        "The row that names the columns; 0 if none does. Default: detected.",
        ge=0,
        le=100,
    )
    encoding: str | None = option(
        None, "file", "Encoding", "The text encoding, if not UTF-8, UTF-16 or Windows-1252."
    )
    decimal: Literal["auto", "point", "comma"] = option(
        "auto", "file", "Decimal mark", "Needed only where 1,234 could be read either way."
    )
    join_on: str | None = option(
        None,
        "file",
        "Join on",
        "The column that matches the rows of two tables, or left=right if its names differ. "
        "Default: the identifier that they share.",
    )
    behavior: str | None = option(
        None,
        "file",
        "Behaviour file",
        "The file of a Pyrfume archive to take labels from. Default: the first that holds any.",
    )
    repeats: Literal["merge", "first", "keep"] = option(
        "merge",
        "molecules",
        "Repeated molecules",
        "merge makes one row with all their labels; first keeps the first row; keep keeps all. "
        "Stereoisomers count as one molecule.",
    )
    mixtures: Literal["auto", "largest", "whole"] = option(
        "auto",
        "molecules",
        "Salts and mixtures",
        "auto treats them as having no usable structure; largest describes the largest fragment; "
        "whole describes all fragments together.",
    )
    no_structure: Literal["auto", "drop", "keep"] = option(
        "auto",
        "molecules",
        "Rows with no usable structure",
        "keep leaves their computed descriptors missing. auto keeps them only if the table has "
        "descriptors of its own.",
    )
    smarts: dict[str, str] = option(
        {},
        "molecules",
        "Your own substructures",
        "Also count a SMARTS pattern, as nitrile=C#N.",
    )
    all_rdkit: bool = option(
        False, "molecules", "All of RDKit's descriptors", "Also compute all of RDKit's descriptors."
    )
    keep_rows: bool = option(
        False,
        "file",
        "Keep every row",
        "Drop and merge no row, as when scoring new molecules with saved rules.",
    )

    @field_validator("labels", "ignore", mode="before")
    @classmethod
    def _one_or_several(cls, given: Any) -> Any:
        if isinstance(given, Iterable) and not isinstance(given, str):
            return [str(each) for each in given]
        return () if given is None else (str(given),)

    @field_validator("merge_labels", "kinds", "roles", "smarts", mode="before")
    @classmethod
    def _from_pairs(cls, given: Any, info: ValidationInfo) -> Any:
        """Takes NAME=VALUE texts too, as a command line gives them."""
        pairs = [given] if isinstance(given, str) else given
        if not isinstance(pairs, list | tuple):
            return given
        if not all(isinstance(pair, str) and "=" in pair for pair in pairs):
            raise ValueError("write each as NAME=VALUE")
        # A SMARTS pattern may hold "=", and so may a column's name.
        split = str.split if info.field_name == "smarts" else str.rsplit
        return {name.strip(): value.strip() for name, value in (split(p, "=", 1) for p in pairs)}
