"""The best run of bins, exactly, for any measure.

A run beats a quality when its gain lies above a curve in its support. Within a band of supports
a straight line under that curve is tested in one pass. Where the curve is straight (WRAcc, F
scores, precision) this is Dinkelbach's iteration; elsewhere bands are split until it is exact.
"""

import math
from typing import NamedTuple

from scenthound_miners.goals import hits_needed, quality
from scenthound_miners.jit import routine
from scenthound_miners.measures import Goal
from scenthound_miners.workspace import Bins

_SLACK = 1e-9  # in hits: absorbs rounding, so that a run does not beat itself
NO_ANCHOR = -1


class Span(NamedTuple):
    """The bins from `first` up to, not including, `end`. A run must hold the anchor, if any."""

    first: int
    end: int
    anchor: int


class Run(NamedTuple):
    quality: float
    first: int
    end: int  # not included; 0 when no run was found


@routine
def run_of(bins: Bins, goal: Goal, first: int, end: int) -> Run:
    support = int(bins.supports[end] - bins.supports[first])
    if support < goal.min_support:
        return Run(-math.inf, first, end)
    return Run(quality(goal, support, bins.gains[end] - bins.gains[first]), first, end)


@routine
def _line_under(goal: Goal, wanted: float, least: int, most: int) -> tuple[float, float]:
    """Slope and offset of a line that a cover with such a support must pass to beat `wanted`."""
    at_least = hits_needed(goal, least, wanted)
    if least == most:
        return 0.0, at_least + _SLACK
    slope = (hits_needed(goal, most, wanted) - at_least) / (most - least)
    middle = (least + most) // 2
    sag = at_least + slope * (middle - least) - hits_needed(goal, middle, wanted)
    # A convex curve sags below its chord by at most three times its sag near the middle.
    return slope, at_least - slope * least - 3 * max(sag, 0.0) + _SLACK


@routine
def _height_bound(bins: Bins, span: Span, slope: float) -> float:
    """The most that any run rises above the slope, whatever its support."""
    gains, supports = bins.gains[span.first : span.end + 1], bins.supports[span.first :]
    lowest, height = math.inf, 0.0
    for edge in range(len(gains)):
        level = gains[edge] - slope * supports[edge]
        # Not min and max, whose care for NaN would double the time of this hottest loop.
        lowest = level if level < lowest else lowest
        height = level - lowest if level - lowest > height else height
    return height


@routine
def _run_at_height(bins: Bins, span: Span, slope: float, height: float) -> tuple[int, int]:
    """The first run that reaches the bound above."""
    gains, supports = bins.gains[span.first : span.end + 1], bins.supports[span.first :]
    lowest, first, end = math.inf, 0, 0
    for end in range(len(gains)):
        level = gains[end] - slope * supports[end]
        lowest = level if level < lowest else lowest
        if level - lowest >= height:
            break
    while gains[first] - slope * supports[first] > lowest:
        first += 1
    return span.first + first, span.first + end


@routine
def _highest_run(
    bins: Bins, span: Span, slope: float, least: int, most: int
) -> tuple[float, int, int]:
    """The run with such a support that rises most above the slope: a sliding minimum."""
    gains, supports, queue = bins.gains, bins.supports, bins.queue
    last_first = span.end if span.anchor == NO_ANCHOR else span.anchor
    best = (-math.inf, 0, 0)
    head, tail, first = 0, 0, span.first
    for end in range(max(span.first, span.anchor) + 1, span.end + 1):
        while first <= last_first and supports[end] - supports[first] >= least:
            level = gains[first] - slope * supports[first]
            while (
                tail > head and gains[queue[tail - 1]] - slope * supports[queue[tail - 1]] > level
            ):
                tail -= 1
            queue[tail] = first
            tail, first = tail + 1, first + 1
        while tail > head and supports[end] - supports[queue[head]] > most:
            head += 1
        if tail > head:
            start = queue[head]
            height = gains[end] - gains[start] - slope * (supports[end] - supports[start])
            if height > best[0]:
                best = (height, start, end)
    return best


@routine
def best_run(bins: Bins, span: Span, goal: Goal, floor: float, max_support: int) -> Run:
    """The best run whose quality is above the floor."""
    best = Run(floor, 0, 0)
    bands, pending = bins.bands, 1
    bands[0, 0] = goal.min_support
    bands[0, 1] = min(max_support, int(bins.supports[span.end] - bins.supports[span.first]))
    while pending:
        pending -= 1
        least, most = bands[pending, 0], bands[pending, 1]
        if least > most:
            continue
        slope, offset = _line_under(goal, best.quality, least, most)
        height = _height_bound(bins, span, slope)
        if height <= offset:
            continue
        first, end = _run_at_height(bins, span, slope, height)
        anchored = span.anchor == NO_ANCHOR or first <= span.anchor < end
        if not (anchored and least <= bins.supports[end] - bins.supports[first] <= most):
            height, first, end = _highest_run(bins, span, slope, least, most)
            if height <= offset:
                continue
        run = run_of(bins, goal, first, end)
        if run.quality > best.quality:
            best = run
            next_slope, next_offset = _line_under(goal, best.quality, least, most)
            if abs(next_slope - slope) > 1e-13 or height > next_offset:
                pending += 1
        elif least < most:
            # By ratio, since the curves bend most at small supports.
            middle = int(math.sqrt(least * most))
            bands[pending, 1] = middle
            bands[pending + 1, 0], bands[pending + 1, 1] = middle + 1, most
            pending += 2
    return best


@routine
def best_bin(bins: Bins, span: Span, goal: Goal, floor: float, max_support: int) -> Run:
    """Likewise, of runs of one bin."""
    best = Run(floor, 0, 0)
    for first in range(span.first, span.end):
        allowed = bins.supports[first + 1] - bins.supports[first] <= max_support
        if allowed and span.anchor in (NO_ANCHOR, first):
            run = run_of(bins, goal, first, first + 1)
            if run.quality > best.quality:
                best = run
    return best
