"""What a person likes, as a sum of effects on the rating that they would give a rule."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from scenthound.analysis.steering.sketches import NO_COLUMN, Sketches
from scenthound.analysis.steering.survey import Survey
from scenthound_miners.arrays import Bits, Flags, Floats, Ints
from scenthound_miners.guidance import RowValues, sums_over

# A gauge is a number that describes a rule: these four, then its cover's mean of each profile.
LENGTH, PRECISION, RECALL, LOG_SUPPORT, FIRST_PROFILE = range(5)
_SHARPNESS = 1.5
_SEED_PULL = 0.7
_ENOUGH = 0.45  # the appeal, above that of a typical rule, from which the taste is 1


class Groups(NamedTuple):
    """Traits of the form “uses one of these columns”."""

    names: list[str]
    members: Flags  # (groups, columns + 1)
    # Whether only a condition that matters counts. A taste for columns asks that; a distaste
    # is met by any mention.
    strict: Flags

    def values(self, sketches: Sketches) -> Floats:
        values = np.zeros((len(sketches.columns), len(self.names)))
        for columns, roles in zip(sketches.columns.T, sketches.roles.T, strict=True):
            held = self.members.T[columns] * np.where(self.strict, roles[:, None], 1.0)
            np.maximum(values, held, out=values)
        return values


class Steps(NamedTuple):
    """Traits of the form “this gauge is above that bar”, with a soft edge."""

    gauges: Ints
    bars: Floats
    widths: Floats

    def values(self, readings: Floats) -> Floats:
        """`readings` is (any number, steps)."""
        return np.asarray(((readings - self.bars) / (2 * self.widths)).clip(-0.5, 0.5) + 0.5)


def read_gauges(sketches: Sketches, profile_values: RowValues) -> Floats:
    """(rules, gauges), with these profiles only."""
    shape = sketches.lengths, sketches.precisions, sketches.recalls, np.log(sketches.supports)
    means = sums_over(sketches.covers, profile_values) / sketches.supports[:, None]
    return np.column_stack([*shape, means])


class Landmark(NamedTuple):
    """A rule to steer toward or away from, on its own labels."""

    rows: Bits
    labels: Flags


@dataclass
class Preference:
    """Effects are in units of a rating: -1 is a dislike and 1 a like."""

    survey: Survey
    groups: Groups
    group_effects: Floats
    steps: Steps
    step_effects: Floats
    column_effects: Floats  # (columns + 1,) for each condition
    label_effects: Floats
    resemblance: Floats  # (rows,) summed over the cover, and divided by the root of its support
    typical: float = 0.0  # the sum of effects for a rule of average appeal
    leeway: float = 0.0  # the benefit of the doubt that a good rule on the edge of the taste gets
    # The rest was said outright, not inferred.
    too_long: tuple[int, ...] = ()
    unwanted: tuple[Bits, ...] = ()  # covers
    known: tuple[Landmark, ...] = ()  # hits
    seeds: tuple[Landmark, ...] = ()  # covers

    def taste(self, sketches: Sketches, lenient: bool = False) -> Floats:
        """From -1 to 1, however many ratings agree.

        It is level at the top: among rules that will be liked anyway, quality alone decides.
        """
        surplus = self.appeal(sketches) - self.typical + lenient * self.leeway
        return np.where(
            surplus > 0, np.minimum(surplus / _ENOUGH, 1), np.tanh(_SHARPNESS * surplus)
        )

    def appeal(self, sketches: Sketches) -> Floats:
        return np.asarray(sum(part.sum(axis=1) for part in self.parts(sketches).values()))

    def parts(self, sketches: Sketches) -> dict[str, Floats]:
        """Each (rules, any number)."""
        by_column = self.column_effects[sketches.columns] * (sketches.columns != NO_COLUMN)
        readings = read_gauges(sketches, self._row_values)
        root = np.sqrt(sketches.supports)[:, None]
        return {
            "groups": self.groups.values(sketches) * self.group_effects,
            "steps": self.steps.values(readings[:, self._read[1]]) * self.step_effects,
            "columns": np.where(by_column > 0, by_column * sketches.roles, by_column),
            "labels": sketches.labels * self.label_effects / _label_counts(sketches),
            "resemblance": readings[:, -1:] * root,
            "too_long": 0.4 - 1.2 * (sketches.lengths[:, None] >= np.array(self.too_long[:1])),
            "unwanted": 0.4 - 1.4 * _share_within(sketches.covers, self.unwanted),
            "known": self._novelty(sketches),
            "seeds": self._nearness_to_seeds(sketches),
        }

    def finds_fault(self, sketches: Sketches) -> Flags:
        """Whether each rule lacks a trait that is clearly liked, or has one that is clearly not."""
        parts = self.parts(sketches)
        flawless = np.maximum(np.append(self.group_effects, self.step_effects), 0).sum()
        return np.asarray(flawless - parts["groups"].sum(axis=1) - parts["steps"].sum(axis=1) > 0.8)

    @cached_property
    def _read(self) -> tuple[Ints, Ints]:
        """The profiles that the steps need, and each step's place among the gauges then read."""
        gauges, places = np.unique(
            np.append(np.arange(FIRST_PROFILE), self.steps.gauges), return_inverse=True
        )
        return gauges[FIRST_PROFILE:] - FIRST_PROFILE, places[FIRST_PROFILE:]

    @cached_property
    def _row_values(self) -> RowValues:
        needed = self._read[0]
        profiles = [self.survey.profile_values[:, needed]] if len(needed) else []
        return np.column_stack([*profiles, self.resemblance]).astype(np.float32)

    def _novelty(self, sketches: Sketches) -> Floats:
        """A rule loses by the share of its hits that known rules explain."""
        if not self.known:
            return np.zeros((len(sketches.covers), 0))
        explained = np.zeros_like(sketches.covers)
        for each in self.known:
            explained[sketches.labels[:, each.labels].any(axis=1)] |= each.rows
        hits = np.maximum(_count(sketches.hit_covers), 1)
        return np.asarray(0.8 - 2 * (_count(sketches.hit_covers & explained) / hits)[:, None])

    def _nearness_to_seeds(self, sketches: Sketches) -> Floats:
        nearest = np.zeros((len(sketches.covers), 1))
        for each in self.seeds:
            shared = _count(sketches.covers & each.rows) / _count(sketches.covers | each.rows)
            same_labels = sketches.labels[:, each.labels].any(axis=1)
            nearest = np.maximum(nearest, (shared * same_labels)[:, None])
        return _SEED_PULL * nearest


def _count(covers: Bits) -> Floats:
    return np.asarray(np.bitwise_count(covers).sum(axis=-1), dtype=np.float64)


def _label_counts(sketches: Sketches) -> Floats:
    return np.asarray(np.maximum(sketches.labels.sum(axis=1, keepdims=True), 1))


def _share_within(covers: Bits, others: tuple[Bits, ...]) -> Floats:
    if not others:
        return np.zeros((len(covers), 0))
    within = _count(covers & np.bitwise_or.reduce(others))
    return np.asarray((within / np.maximum(_count(covers), 1))[:, None])
