"""The one error that is the user's to fix, and help in wording it."""

import difflib
from collections.abc import Iterable


class InputError(ValueError):
    """A file or setting that cannot be used. Its message names the cause and is shown as it is."""


def unknown_name(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a misspelt column, label or sheet, with the nearest real name."""
    by_folded = {each.casefold(): each for each in known}
    nearest = difflib.get_close_matches(name.casefold(), by_folded, n=1)
    if nearest:
        hint = f"Did you mean “{by_folded[nearest[0]]}”?"
    elif by_folded:
        names = list(by_folded.values())
        hint = f"Choose from: {', '.join(names[:12])}{', …' if len(names) > 12 else '.'}"
    else:
        hint = "There are none to choose from."
    return InputError(f"There is no {kind} named “{name}”. {hint}")
