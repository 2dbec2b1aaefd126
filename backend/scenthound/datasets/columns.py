"""Decides what each column is, and turns its cells into values."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from scenthound.datasets import names
from scenthound.datasets.dataset import Column, Kind, Mask, Role
from scenthound.datasets.dates import holds_dates
from scenthound.datasets.decimal_marks import DecimalMarks
from scenthound.datasets.labels.flags import is_flag_word
from scenthound.datasets.numbers import Numbers, read_numbers
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.report import Report, listing
from scenthound.datasets.spelling import fold, tidy
from scenthound.datasets.subjects import holds_subjects
from scenthound.datasets.table import Cells, Table, matching, only

_DRAGON_MISSING = -999
_MOST_CATEGORIES = 1_000


def type_columns(table: Table, options: ImportOptions, report: Report) -> dict[str, Column]:
    """Every column with its kind, and its role as far as the column alone shows it."""
    columns: dict[str, Column] = {}
    marks = DecimalMarks(table, options)
    structure = _structure_column(table)
    set_aside: dict[str, list[str]] = defaultdict(list)
    for position, (name, cells) in enumerate(table.columns.items()):
        report.progress("Reading values", position / len(table.columns))
        numbers = read_numbers(cells)
        kind = table.kinds.get(name) or _kind(name, cells, numbers, options.keep_rows)
        if name == structure:
            kind = "structure"
        elif kind == "structure" or (names.is_structure(name) and kind == "category"):
            kind = "text"
        if kind == "numeric":
            column = _numeric(name, table, numbers, marks, report)
        elif kind == "category":
            column = _category(name, table, report)
        else:
            column = Column(name, kind, "ignored", cells.values())
        role = table.roles.get(name)
        if role is None:
            role, reason = _role(column, cells)
            if reason:
                set_aside[reason].append(name)
        columns[name] = replace(column, role=role)
    for reason, titles in set_aside.items():
        report.note(f"Set aside, as {reason}: {listing(titles)}")
    if marks.with_comma:
        report.note(f"Read with a decimal comma: {listing(marks.with_comma)}")
    return columns


def _structure_column(table: Table) -> str | None:
    if declared := [name for name, kind in table.kinds.items() if kind == "structure"]:
        return declared[-1]
    undecided = {name: cells for name, cells in table.columns.items() if name not in table.kinds}
    titled = [name for name in undecided if names.is_structure(name)]
    for name in sorted(titled, key=lambda name: -int(undecided[name].filled().sum())):
        if not read_numbers(undecided[name]).is_number.all():
            return name
    for name, cells in undecided.items():
        if not any(names.looks_like_smiles(text.as_py()) for text in cells.distinct[:4]):
            continue
        sample = [text for text in cells.distinct[:50].to_pylist() if text]
        likely = [text for text in sample if names.looks_like_smiles(text)]
        # Codes such as N, S and CO are SMILES too, but short ones.
        if len(likely) >= 0.7 * len(sample) and (
            len(table.columns) == 1 or max(map(len, likely)) > 4
        ):
            from scenthound.datasets.molecules import count_readable

            if count_readable(likely) >= 0.6 * len(sample):
                return name
    return None


def _kind(name: str, cells: Cells, numbers: Numbers, scoring: bool) -> Kind:
    counts, is_number = cells.counts(), numbers.is_number
    words = ~(is_number | numbers.no_value | numbers.failure)
    in_numbers, in_words = counts[is_number].sum(), counts[words].sum()
    if not in_words and (in_numbers or numbers.failure.any() or not cells.filled().any()):
        whole = not (numbers.point[is_number] % 1 > 0).any()
        return "text" if whole and in_numbers and names.is_identifier(name) else "numeric"
    if names.is_identifier(name) or names.is_name(name):
        return "text"
    if len(cells.distinct) < 20 and all(is_flag_word(text) for text in cells.texts if text):
        return "category"
    beyond_range = counts[matching(cells.distinct, r"^[<>≤≥]=? ?-?[\d.,]+$")].sum()
    if in_numbers >= max(in_words - beyond_range, 1):
        # 1, 2, 3, "more" is a category; measurements with a few remarks among them are not.
        measured = is_number.sum() > 10 or (numbers.read("comma")[is_number] % 1 > 0).any()
        if measured or in_words <= max(1, 0.05 * in_numbers):
            return "numeric"
    distinct, filled = int(words.sum() + is_number.sum()), in_numbers + in_words
    if distinct > _MOST_CATEGORIES or names.is_prose(name):
        return "text"
    repeats = distinct <= filled / 2 or (distinct < filled and distinct <= 12) or distinct <= 2
    wordy = np.mean([len(text) for text in cells.texts]) > 60
    return "category" if (repeats or scoring) and not wordy else "text"


def _role(column: Column, cells: Cells) -> tuple[Role, str]:
    """With the reason, for a column that could be in a rule but should not."""
    name = column.name
    known_by = names.is_identifier(name) or names.is_name(name)
    if column.kind == "structure" or (column.kind == "text" and known_by):
        return "identifier", ""
    unique = len(cells.distinct) == len(cells.codes)
    counter = unique and (names.may_count_rows(name) or names.is_name(name))
    if counter and column.kind != "text" and not (column.values % 1 > 0).any():
        return "identifier", ""
    may_rate_an_odor = column.kind == "numeric" and fold(name) == "animal"
    if holds_subjects(column) and not may_rate_an_odor:
        return "identifier", ""
    if holds_dates(column, cells):
        return "ignored", "dates"
    if column.kind == "text":
        brief = np.mean([text.count(" ") for text in cells.texts[:200]]) < 3
        return "identifier" if unique and brief and not names.is_prose(name) else "ignored", ""
    if names.is_data_split(name) and len(cells.distinct) <= 11:
        return "ignored", "a split of the data"
    return "descriptor", ""


def _numeric(
    name: str, table: Table, numbers: Numbers, marks: DecimalMarks, report: Report
) -> Column:
    cells, values = table.columns[name], marks.read(name, numbers).copy()

    def tell(what: str, texts: Mask) -> None:
        if texts.any():
            report.add("changed", f"In “{name}”, {what}", table.row_numbers[texts[cells.codes]])

    unread = ~np.isfinite(values)
    if unread.any():
        unread[cells.codes[~cells.filled()]] = False
        examples = listing(only(cells.distinct, unread)[:1_000].to_pylist(), 3)
        tell(f"read as missing: {examples}", unread)
    # Where other values lie as far out, -999 is a measurement.
    dragon = values == _DRAGON_MISSING
    if dragon.any() and not ((values < _DRAGON_MISSING / 2) & ~dragon & ~unread).any():
        tell("-999 is Dragon's mark for no value, and was read as missing", dragon)
        unread |= dragon
    for what, texts in numbers.reworded.items():
        tell(what, texts & ~unread)
    values[unread] = np.nan
    return Column(name, "numeric", "descriptor", values[cells.codes])


def _category(name: str, table: Table, report: Report) -> Column:
    cells = table.columns[name]
    spellings: dict[str, list[int]] = defaultdict(list)
    for code in np.argsort(-cells.counts(), kind="stable").tolist():
        text = tidy(cells.texts[code])
        # Case carries meaning in short codes: Co is not CO.
        caseless = len(text) > 2 or text.lower() in ("no", "ja", "si")
        if text not in ("", "#N/A"):
            spellings[fold(text).rstrip(".") if caseless else text].append(code)
    groups = sorted((tidy(cells.texts[codes[0]]), codes) for codes in spellings.values())
    positions = np.full(len(cells.texts), -1, dtype=np.int32)
    for position, (_, codes) in enumerate(groups):
        positions[codes] = position
    if others := [code for _, codes in groups for code in codes[1:]]:
        merged = listing(cells.texts[code] for code in others)
        rows = table.row_numbers[np.isin(cells.codes, others)]
        report.add("changed", f"In “{name}”, {merged} took the commoner case and spacing", rows)
    if "#N/A" in cells.texts:
        rows = table.row_numbers[cells.codes == cells.texts.index("#N/A")]
        report.add("changed", f"In “{name}”, read as missing: “#N/A”", rows)
    categories = tuple(text for text, _ in groups)
    return Column(name, "category", "descriptor", positions[cells.codes], categories)
