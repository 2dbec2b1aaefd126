"""Learns a preference from ratings that came without a reason."""

import numpy as np

from scenthound.analysis.conditions import quote
from scenthound.analysis.steering.inference import Candidates, infer
from scenthound.analysis.steering.preference import (
    FIRST_PROFILE,
    LENGTH,
    Groups,
    Preference,
    Steps,
    read_gauges,
)
from scenthound.analysis.steering.sketches import NO_COLUMN, Sketches
from scenthound.analysis.steering.survey import Survey
from scenthound_miners.arrays import Flags, Floats, Ints
from scenthound_miners.bits import unpack
from scenthound_miners.problem import ANY_LABEL

# The prior chance that a trait is of each kind. The kind's traits share it equally.
_COLUMN, _FAMILY, _LABEL, _PROFILE = 0.15, 0.2, 0.15, 0.25
_SHAPES = (0.08, 0.08, 0.05, 0.04)  # length, precision, recall, support
_BARS = np.array([0.1, 0.25, 0.4, 0.55, 0.7, 0.85])  # quantiles of a gauge among the rated rules
_EDGE = 0.25  # the half-width of a step's soft edge, in standard deviations
# Guesses at how much alike columns, alike covers and alike labels make for alike ratings.
_MIXES = ((0.05, 0.05, 0.05), (0.3, 0.05, 0.05), (0.05, 0.7, 0.05), (0.05, 0.05, 0.6))
_KINSHIP = 0.5  # the part of a column's smooth effect that correlated columns share
_PUSHES, _LENGTH_PUSH = (1.2, 1.2, 1.5), 0.4
_TRAITS_KEPT = 40
_LEEWAY = 0.5  # of the gap from disliked to liked rules, when the latest ratings are all likes


def no_preference(survey: Survey) -> Preference:
    columns, nothing = len(survey.columns) + 1, np.zeros(0)
    return Preference(
        survey,
        Groups([], np.zeros((0, columns), dtype=np.bool_), np.zeros(0, dtype=np.bool_)),
        nothing,
        Steps(np.zeros(0, dtype=np.int64), nothing, nothing),
        nothing,
        np.zeros(columns),
        np.zeros(len(survey.space.labels)),
        np.zeros(survey.space.task.dataset.rows),
    )


def learn(survey: Survey, rated: Sketches, ratings: Floats, noise: Floats) -> Preference:
    """`ratings` are 1 or -1, and `noise` is the variance of each."""
    if not len(ratings):
        return no_preference(survey)
    used = np.unique(rated.columns[rated.columns != NO_COLUMN])
    groups, group_priors = _groups(survey, used.tolist())
    readings = read_gauges(rated, survey.profile_values)
    steps, step_priors = _steps(readings)
    step_values = steps.values(readings[:, steps.gauges])
    labels = rated.labels / np.maximum(rated.labels.sum(axis=1, keepdims=True), 1)
    if (target := survey.space.problem.limits.target) != ANY_LABEL:
        labels[:, target] = 0  # every rule has it
    met = np.flatnonzero(labels.any(axis=0))
    candidates = Candidates(
        np.hstack([groups.values(rated), step_values, labels[:, met]]),
        np.log(np.concatenate([group_priors, step_priors, _shared(_LABEL, len(met))])),
        np.append(np.where(groups.strict, 1.0, -1.0), np.zeros(len(step_priors) + len(met))),
    )

    # A liked rule speaks for the conditions that matter in it; a disliked one, against all.
    roles = np.maximum(rated.roles, 0.3 * (ratings < 0)[:, None])
    uses = ((rated.columns[:, :, None] == used) * roles[:, :, None]).sum(axis=1)
    kinship = np.array([_kinship(survey, column) for column in used.tolist()])
    kinship = kinship.reshape(len(used), len(survey.columns))
    roots = np.sqrt(rated.supports)
    shared = np.array(
        [np.bitwise_count(rated.covers & cover).sum(axis=1) for cover in rated.covers]
    )
    kernels = [uses @ kinship[:, used] @ uses.T, shared / np.outer(roots, roots), labels @ labels.T]
    effects, pulls = infer(ratings, noise, candidates, np.array(kernels), _MIXES)

    group_effects, step_effects, of_labels = np.split(
        effects, np.cumsum([len(group_priors), len(step_priors)])
    )
    # What all rated rules share is never blamed by the evidence, though it may be the fault.
    # So while likes are rare, the search is also pushed away from whatever it has shown in vain.
    push = restlessness(ratings > 0) * (ratings < 0) / max(int((ratings < 0).sum()), 1)
    pulls -= np.outer(_PUSHES, push)
    on_length = steps.gauges == LENGTH
    step_effects[on_length] -= _LENGTH_PUSH * push @ step_values[:, on_length]
    label_effects = pulls[2] @ labels
    label_effects[met] += of_labels
    resemblance = np.zeros(survey.space.task.dataset.rows)
    for cover, pull in zip(rated.covers, pulls[1] / roots, strict=True):
        resemblance[unpack(cover, len(resemblance))] += pull
    chosen, kept = _strongest(group_effects), _strongest(step_effects)
    preference = Preference(
        survey,
        Groups([groups.names[each] for each in chosen], *(part[chosen] for part in groups[1:])),
        group_effects[chosen],
        Steps(steps.gauges[kept], steps.bars[kept], steps.widths[kept]),
        step_effects[kept],
        np.append(pulls[0] @ uses @ kinship, 0),
        label_effects,
        resemblance,
    )
    appeal, liked = preference.appeal(rated), ratings > 0
    high, low = (float(appeal[side].mean()) if side.any() else 0.0 for side in (liked, ~liked))
    preference.typical = (high + low) / 2
    preference.leeway = _LEEWAY * max(high - low, 0) * float(liked[-15:].mean())
    return preference


def restlessness(liked: Flags) -> float:
    """From 0 to 1: how sure it is that hardly any of the latest rules pleased."""
    latest = liked[-20:]
    return float(np.clip((0.4 - latest.mean()) / 0.25, 0, 1) * len(latest) / 20)


def _shared(chance: float, count: int) -> Floats:
    return np.full(count, chance / max(count, 1))


def _strongest(effects: Floats) -> Ints:
    order = np.argsort(-np.abs(effects), kind="stable")[:_TRAITS_KEPT]
    return np.asarray(order[np.abs(effects[order]) > 1e-3])


def _kinship(survey: Survey, column: int) -> Floats:
    kinship = _KINSHIP * survey.correlations(column) ** 4
    kinship[column] = 1
    return np.asarray(kinship)


def _groups(survey: Survey, used: list[int]) -> tuple[Groups, Floats]:
    families = survey.families_of(used)
    names = [quote(survey.columns[column].name) for column in used]
    names += [family.name for family in families]
    members = np.zeros((len(names), len(survey.columns) + 1), dtype=np.bool_)
    members[np.arange(len(used)), used] = True
    for place, family in enumerate(families, len(used)):
        members[place, :-1] = family.members
    priors = np.append(_shared(_COLUMN, len(used)), _shared(_FAMILY, len(families)))
    strict = np.repeat([True, False], len(names))
    return Groups(names * 2, np.tile(members, (2, 1)), strict), np.tile(priors / 2, 2)


def _steps(readings: Floats) -> tuple[Steps, Floats]:
    spreads, ordered = readings.std(axis=0), np.sort(readings, axis=0)
    varied = np.flatnonzero(spreads > 1e-6)
    varied = varied[varied != LENGTH]
    lower = (_BARS * (len(readings) - 1)).astype(np.int64)
    bars = (ordered[lower] + ordered[np.minimum(lower + 1, len(readings) - 1)])[:, varied].T / 2
    lengths = np.arange(1, readings[:, LENGTH].max()) + 0.5
    gauges = np.append(np.full(len(lengths), LENGTH), np.repeat(varied, len(_BARS)))
    steps = Steps(
        gauges,
        np.append(lengths, bars),
        np.append(np.full(len(lengths), 0.5), np.repeat(_EDGE * spreads[varied], len(_BARS))),
    )
    kinds = np.minimum(gauges, FIRST_PROFILE)
    return steps, np.array([*_SHAPES, _PROFILE])[kinds] / np.bincount(kinds)[kinds]
