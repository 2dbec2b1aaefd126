"""Names as people type them: the same but for case and spacing."""

import re
import unicodedata
from collections.abc import Iterable

from scenthound.errors import unknown_name

# Spaces of all widths, and the invisible marks that come with pasted text.
PADDING = " \t\r\n\u00a0\u202f\u2009\u3000\u200b\u200e\u200f\ufeff"
# East Asian keyboards type full-width letters and digits.
NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).strip(PADDING).split())


def fold(text: str) -> str:
    """Equal for spellings that differ only by case or spacing."""
    return re.sub(r"[\s_]+", "", tidy(text).translate(NARROW).casefold())


def find_name(name: str, known: Iterable[str]) -> str | None:
    """The name itself, or else the only one that differs from it just by case or spacing."""
    names = list(known)
    if name in names:
        return name
    alike = [each for each in names if fold(each) == fold(name)]
    return alike[0] if len(alike) == 1 else None


def known_name(kind: str, name: str, known: Iterable[str]) -> str:
    """As `find_name`, with an error that suggests the nearest name of this kind."""
    names = list(known)
    if (found := find_name(name, names)) is None:
        raise unknown_name(kind, name, names)
    return found


def unused_name(name: str, taken: Iterable[str]) -> str:
    names, candidate, number = set(taken), name, 1
    while candidate in names:
        number += 1
        candidate = f"{name} ({number})"
    return candidate
