"""Columns that say which person or animal a row was measured on."""

import re

from scenthound.datasets import names
from scenthound.datasets.dataset import Column
from scenthound.datasets.labels.flags import as_flags

_FEWEST_NAMES = 5  # fewer words are rather groups, such as expert and novice


def holds_subjects(column: Column) -> bool:
    """The header is not enough: “animal” is also an odor, and “participant” a yes or no."""
    if not names.is_subject(column.name) or column.role == "label" or as_flags(column) is not None:
        return False
    if column.kind == "numeric":
        return not (column.values % 1 > 0).any()
    numbered = [bool(re.search(r"\d", text)) for text in {*column.texts()} - {""}]
    named = len(numbered) >= _FEWEST_NAMES and not names.is_also_a_kind(column.name)
    return named or 2 * sum(numbered) > len(numbered)
