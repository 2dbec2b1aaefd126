"""A bound as it is shown: the roundest number between two neighbouring values of its column."""

import math
from contextlib import suppress


def round_bound(kept: float, excluded: float) -> float:
    """A bound that keeps the first value and excludes the second.

    It has the fewest digits, and then lies nearest the middle.
    """
    if kept < excluded:
        return 0.0 - round_bound(-kept, -excluded)
    if excluded < 0 <= kept:
        return 0.0
    middle, half_gap = kept / 2 + excluded / 2, kept / 2 - excluded / 2
    # Any rounder number in the gap is also the only multiple of the first power tried.
    first = -math.ceil(math.log10(half_gap or kept - excluded) + 0.31)
    for digits in range(first, first + 4):
        with suppress(OverflowError):  # near the largest float there is
            bound = round(middle, digits)
            if excluded < bound <= kept:
                return bound
            if round(kept, digits) == kept:  # both ends are round, and the tie fell the other way
                break
    return kept
