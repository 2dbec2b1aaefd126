"""Yes/no columns, in the spellings that people and spreadsheets use."""

import numpy as np
from numpy.typing import NDArray

from scenthound.datasets.dataset import Column
from scenthound.datasets.numbers import is_no_value

_PAIRS = (
    "1/0 1.0/0.0 yes/no y/n true/false t/f vrai/faux oui/non ja/nein wahr/falsch sí/no si/no sì/no "
    "verdadero/falso vero/falso sim/não waar/onwaar +/- x/- ✓/✗ ✔/✘ ☑/☐ positive/negative pos/neg "
    "present/absent active/inactive"
)
_YES, _NO = (set(side) for side in zip(*(pair.split("/") for pair in _PAIRS.split()), strict=True))


def as_flags(column: Column) -> NDArray[np.float64] | None:
    """1, 0 or NaN (not known) for each row; None if the column is not of this form."""
    if column.kind == "numeric":
        if np.abs(column.values[:20]).max() > 1:
            return None
        flags = column.values
        if (flags == -1).any() and (flags == 1).any() and not (flags == 0).any():
            flags = np.where(flags == -1, 0.0, flags)
        if not ((flags == 0) | (flags == 1) | np.isnan(flags)).all():
            return None
    elif column.kind == "category":
        words = [category.casefold() for category in column.categories]
        meanings = np.array([1 if w in _YES else 0 if w in _NO else np.nan for w in words])
        counts = np.bincount(column.values[column.present], minlength=len(words))
        strays = np.isnan(meanings) & ~np.array([is_no_value(word) for word in words], dtype=bool)
        # Single letters are flags only in their own pairs: x and n may be any two codes.
        letters = {word for word in words if len(word) == 1 and word.isalpha()}
        paired = any(letters <= pair for pair in ({"y", "n"}, {"t", "f"}, {"x"}))
        if not paired or counts[strays].sum() > max(0.05 * counts.sum(), counts.sum() >= 5):
            return None
        flags = np.append(meanings, np.nan)[column.values]
    else:
        return None
    if np.isnan(flags).all():
        return None
    if (flags == 0).any():
        return flags
    # Where only the positives are ticked, a blank means no. Beside blanks, “?” still means unknown.
    blank = ~column.present
    return np.where(blank if blank.any() else np.isnan(flags), 0.0, flags)


def meaning_of(word: str) -> bool | None:
    """None for a word that says neither yes nor no."""
    return True if word.casefold() in _YES else False if word.casefold() in _NO else None


def is_flag_word(text: str) -> bool:
    return meaning_of(text) is not None
