"""Numbers as people write them: either decimal mark, grouped digits, marks for no value."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from scenthound.datasets.dataset import Mask
from scenthound.datasets.spelling import NARROW, PADDING
from scenthound.datasets.table import Cells, as_arrow, matching, only

Mark = Literal["point", "comma"]

NO_VALUE = (
    r"(?i)^(|na|n/a|n\.a\.?|<na>|nan|null|none|nil|nd|n\.d\.?|unknown|missing|\?+|[-–—.]+|#n/a)$"
)
# What spreadsheets and descriptor programs write where a calculation failed.
_FAILURE = (
    r"(?i)^#[a-z/0]+[!?]$|^[-+]?(inf|infinity|∞)$|^(err|error|failed)\b|division by zero"
    r"|empty sequence|invalid value|missing 3d|multiple fragments|divide by zero"
)
_ACCOUNTING_NEGATIVE = r"^\(([\d.,]*\d)\)$|^([\d.,]*\d)-$"
_WITH_UNIT = (
    r"^([-+−]?[\d.,]*\d)([ \x{a0}][a-zA-Z°µÅα-ωΩа-я][^\s,;]{0,9}|°[CF]?|[mµμunk][gLlMmsV]|pp[mb])$"
)
# A spread after a mean, or the stars of significance.
_ANNOTATED = r"^([-+−]?[\d.,]*\d)(?: ?(?:±|\+/-) ?[\d.,]*\d| ?[*†‡]+)$"
_TIMES_TEN = r"^([-+−]?[\d.,]*\d) ?[×x*·] ?10(?:\^|([-−]))([-+−]?\d+)$"


def _pattern(decimal: str, group: str) -> str:
    whole = rf"(\d+|[1-9]\d{{0,2}}([{group} '’\x{{a0}}\x{{202f}}\x{{2009}}]\d{{3}})+)"
    return rf"^'?[-+−–]?({whole}([{decimal}]\d*)?|[{decimal}]\d+)([eE][-+−]?\d+)?[ \x{{a0}}]?%?$"


_PATTERNS: dict[Mark, str] = {"point": _pattern(".", ","), "comma": _pattern(",", ".")}


@dataclass(frozen=True)
class Numbers:
    """A column's distinct texts read as numbers, in both ways; NaN where one is not a number."""

    point: NDArray[np.float64]
    comma: NDArray[np.float64] | None  # None where no text holds a comma
    no_value: Mask
    failure: Mask
    reworded: dict[str, Mask]  # the texts that were not plain numbers, by what was done

    @property
    def is_number(self) -> Mask:
        either = self.point if self.comma is None else np.fmax(self.point, self.comma)
        return np.asarray(np.isfinite(either))

    @property
    def evident_marks(self) -> set[Mark]:
        """The decimal marks that some cell cannot be read without."""
        if self.comma is None:
            return set()
        point, comma = np.isfinite(self.point), np.isfinite(self.comma)
        needed: dict[Mark, Mask] = {"point": point & ~comma, "comma": comma & ~point}
        return {mark for mark, cells in needed.items() if cells.any()}

    @property
    def ambiguous(self) -> Mask:
        if self.comma is None:
            return np.zeros(len(self.point), dtype=np.bool_)
        return np.asarray(np.abs(self.point - self.comma) > 0)

    def read(self, mark: Mark) -> NDArray[np.float64]:
        """A cell that can be read only with the other mark is read with that."""
        if self.comma is None:
            return self.point
        first, second = (self.point, self.comma) if mark == "point" else (self.comma, self.point)
        return np.where(np.isnan(first), second, first)


def read_numbers(cells: Cells, with_comma: bool = False) -> Numbers:
    """`with_comma` tries a decimal comma even where no cell has a comma, as for 1.234."""
    texts = cells.distinct
    if not with_comma:
        blank = np.from_dlpack(pc.binary_length(texts)) == 0
        with suppress(pa.ArrowInvalid):
            plain = _floats(texts, ~blank)
            return Numbers(plain, None, np.isnan(plain), np.isinf(plain), {})
    no_value, failure = matching(texts, NO_VALUE), matching(texts, _FAILURE)
    if not with_comma:
        # Arrow compiles a pattern at each use, which adds up over thousands of columns.
        with suppress(pa.ArrowInvalid):
            plain = _floats(texts, ~(no_value | failure))
            return Numbers(plain, None, no_value, failure | np.isinf(plain), {})
    if matching(texts, "[０-９]").any():
        texts = as_arrow([text.translate(NARROW) for text in texts.to_pylist()])
    if (annotated := matching(texts, _ANNOTATED)).any():
        texts = pc.replace_substring_regex(texts, _ANNOTATED, r"\1")
    if matching(texts, _TIMES_TEN).any():
        texts = pc.replace_substring_regex(texts, _TIMES_TEN, r"\1e\2\3")
    texts, with_unit = _without_unit(texts)
    negative = matching(texts, _ACCOUNTING_NEGATIVE)
    # Beside ordinary negatives, brackets must mean something else, such as an estimate.
    if negative.any() and not matching(texts, r"^[-−][\d.,]").any():
        texts = pc.replace_substring_regex(texts, _ACCOUNTING_NEGATIVE, r"-\1\2")
    point = _read(texts, "point")
    comma = _read(texts, "comma") if with_comma or matching(texts, ",").any() else None
    reworded = {
        "the unit or percent sign was dropped": with_unit | matching(texts, "%$"),
        "the spread (±) or the stars after a number were dropped": annotated,
        "brackets or a final minus were read as a negative number": negative,
    }
    return Numbers(point, comma, no_value, failure | np.isinf(point), reworded)


def _without_unit(texts: pa.Array) -> tuple[pa.Array, Mask]:
    """Only a unit that every number of the column has, since 5 mg and 2 g do not compare."""
    with_unit = matching(texts, _WITH_UNIT)
    if with_unit.sum() > 1 and not matching(texts, _PATTERNS["point"]).any():
        units = pc.replace_substring_regex(only(texts, with_unit), _WITH_UNIT, r"\2")
        if len(pc.utf8_trim(units, PADDING).unique()) == 1:
            return pc.replace_substring_regex(texts, _WITH_UNIT, r"\1"), with_unit
    return texts, np.zeros_like(with_unit)


def is_no_value(text: str) -> bool:
    return bool(re.match(NO_VALUE, text))


def shows_decimal_point(cells: Cells) -> bool:
    """Some cell, such as 0.5 or 12.25, cannot be a whole number with grouped digits."""
    return bool(matching(cells.distinct[:1_000], r"^-?(0\.\d+|\d+\.(\d{1,2}|\d{4,}))$").any())


def may_group_digits(cells: Cells) -> bool:
    """Some cell, such as 1.234, might be a whole number, and none shows that it is not."""
    sample = cells.distinct[:1_000]
    return bool(matching(sample, r"\d\.\d{3}$").any()) and not shows_decimal_point(cells)


def _floats(texts: pa.Array, chosen: Mask) -> NDArray[np.float64]:
    values = np.full(len(texts), np.nan)
    if chosen.any():
        values[chosen] = np.from_dlpack((texts if chosen.all() else only(texts, chosen)).cast("f8"))
    return values


def _read(texts: pa.Array, mark: Mark) -> NDArray[np.float64]:
    chosen = matching(texts, _PATTERNS[mark])
    if chosen.any():
        decimal = "." if mark == "point" else ","
        texts = pc.replace_substring_regex(texts, "[−–]", "-")
        texts = pc.replace_substring_regex(texts, rf"[^-\deE{decimal}]", "")
        texts = pc.replace_substring(texts, ",", ".")
    return _floats(texts, chosen)
