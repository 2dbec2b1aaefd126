"""Finds descriptors that are a label in another form: a rule on one would explain nothing."""

import re

import numpy as np

from scenthound.datasets.dataset import Column, Mask
from scenthound.datasets.labels.flags import as_flags
from scenthound.datasets.labels.words import split_words
from scenthound.datasets.spelling import fold

_AFFIX = (
    r"(is|has|not|non|no|odou?r|smells?|label|class|target|flag|binary|bin|bool|yn|yesno|text|code"
    r"|score|rating|intensity|strength|note|like|mean|raw|copy|\d{1,2})"
)
# In a smaller table, a real descriptor may agree with a label on every row by chance.
_ROWS_FOR_AGREEMENT = 20


def copies_of_labels(
    columns: list[Column], labels: dict[str, Mask], label_columns: list[str]
) -> list[str]:
    by_name = {_letters(name): positives for name, positives in labels.items()}
    titles = set(by_name) | set(map(_letters, label_columns))
    patterns = {
        np.packbits(each).tobytes()
        for positives in labels.values()
        if len(positives) >= _ROWS_FOR_AGREEMENT and 5 <= positives.sum() <= len(positives) - 5
        for each in (positives, ~positives)
    }
    return [
        column.name
        for column in columns
        if _named_after(column.name, titles)
        or _spells_out(column, by_name)
        or (
            (flags := as_flags(column)) is not None
            and np.packbits(flags == 1).tobytes() in patterns
        )
    ]


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold()) or name


def _named_after(name: str, titles: set[str]) -> bool:
    """As "is_musk" or "Musk score" is after "musk". Short names such as y2 tell nothing."""
    letters = _letters(name)
    bare = {letters, re.sub(f"^{_AFFIX}", "", letters)}
    bare |= {re.sub(f"{_AFFIX}$", "", each) for each in bare}
    # Att12 is not a copy of a label Att1, but "musk (2)" is a repeated header.
    numbered = letters[-1].isdigit() and not re.search(r"(\(\d+\)|\.\d)$", name)
    return not numbered and any(len(each) > 2 for each in bare & titles)


def _spells_out(column: Column, labels: dict[str, Mask]) -> bool:
    """Its values name a label, on rows that have that label."""
    if column.kind != "category":
        return False
    named = agreeing = 0
    for code, words in enumerate(split_words(list(column.categories))):
        for word in words:
            if (positives := labels.get(_letters(fold(word)))) is not None and len(word) > 1:
                rows = column.values == code
                named += int(rows.sum())
                agreeing += int(positives[rows].sum())
    return named > 0 and agreeing >= 0.9 * named
