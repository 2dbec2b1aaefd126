"""A preference as the kernels take it: weights on columns, labels, lengths and rows.

These only decide where to look. What is found is judged by the preference itself.
"""

import numpy as np

from scenthound.analysis.conditions import cover_of
from scenthound.analysis.space import Space
from scenthound.analysis.steering.preference import (
    FIRST_PROFILE,
    LENGTH,
    LOG_SUPPORT,
    PRECISION,
    RECALL,
    Preference,
    Steps,
)
from scenthound.analysis.steering.statements import Statements
from scenthound_miners.arrays import Floats, Ints
from scenthound_miners.bias import Bias
from scenthound_miners.bits import pack, unpack

# The search alternates between these strengths: too little finds no rule that is liked, and
# too much none that is good.
STRENGTHS = (0.3, 0.1, 0.9, 0.2, 0.5)
_NEGLIGIBLE = 0.12  # below this, rows are counted plainly, which is much faster


def strict_bias(space: Space, statements: Statements) -> Bias:
    """Bans and pins. A pinned column is used up, so it is banned as well."""
    neutral, place_of = space.problem.bias, space.coding.place_of
    columns, labels = neutral.column_weights.copy(), neutral.label_weights.copy()
    for ban in statements.bans:
        if ban.column is None:
            labels[space.labels.index(ban.label)] = -np.inf
        else:
            columns[place_of[ban.column]] = -np.inf
    columns[[place_of[condition.column] for condition in statements.pinned]] = -np.inf
    return neutral._replace(
        column_weights=columns,
        label_weights=labels,
        rows=neutral.rows & pack(cover_of(statements.pinned, space.task.dataset)),
        pins=len(statements.pinned),
    )


def column_effects(preference: Preference) -> Floats:
    in_groups = preference.group_effects @ preference.groups.members
    return np.asarray((preference.column_effects + in_groups)[:-1])


def gauge_effect(preference: Preference, gauge: int) -> float:
    return float(preference.step_effects[preference.steps.gauges == gauge].sum())


def _length_effects(preference: Preference, lengths: Ints) -> Floats:
    effects = preference.step_effects * (preference.steps.gauges == LENGTH)
    too_long = lengths >= min(preference.too_long, default=np.inf)
    return np.asarray(
        preference.steps.values(lengths[:, None].astype(np.float64)) @ effects - 1.2 * too_long
    )


def _row_effects(preference: Preference) -> Floats:
    """Roughly the effect on a rule of covering only rows like each one."""
    steps, effects = preference.steps, preference.resemblance
    rows = len(effects)
    effects = effects * np.sqrt(np.count_nonzero(effects)) / 3
    on_rows = steps.gauges >= FIRST_PROFILE
    if on_rows.any():
        # Single rows spread more widely than the means of covers, so the edges are softer.
        soft = Steps(steps.gauges[on_rows], steps.bars[on_rows], 4 * steps.widths[on_rows])
        values = preference.survey.profile_values[:, soft.gauges - FIRST_PROFILE]
        effects = (
            effects + soft.values(values.astype(np.float64)) @ preference.step_effects[on_rows]
        )
    if preference.seeds:
        effects = effects + unpack(np.bitwise_or.reduce([s.rows for s in preference.seeds]), rows)
    if preference.unwanted:
        effects = effects - 2 * unpack(np.bitwise_or.reduce(preference.unwanted), rows)
    return np.asarray(effects)


def biases_for(preference: Preference, strict: Bias) -> list[Bias]:
    columns, labels = column_effects(preference).clip(-2, 2), preference.label_effects
    lengths = _length_effects(preference, np.arange(len(strict.length_weights)) + strict.pins)
    rows = _row_effects(preference)
    positives = unpack(np.bitwise_or.reduce(preference.survey.space.problem.labels), len(rows))
    rows = (rows - np.quantile(rows[positives] if positives.any() else rows, 0.9)).clip(-2, 0)
    for known in preference.known:
        rows[unpack(known.rows, len(rows))] = -6
    breadth = gauge_effect(preference, RECALL) + gauge_effect(preference, LOG_SUPPORT)
    tilt = float(np.clip(breadth - gauge_effect(preference, PRECISION), -2, 2))

    biases = []
    for strength in STRENGTHS:
        bias = strict._replace(
            column_weights=strict.column_weights + 0.35 * strength * columns,
            label_weights=strict.label_weights + strength * (labels - labels.max()).clip(-2, 0) / 2,
            length_weights=0.4 * strength * (lengths - lengths[1:].max(initial=-np.inf)),
        )
        if strength * max(rows.std(), -rows.min() / 4, abs(tilt)) > _NEGLIGIBLE:
            hit_gains = np.exp(strength * rows)
            alarm_gain = strength * tilt * (0.08 if tilt > 0 else 0.4)
            alarm_gains = alarm_gain + 0.1 * strength * rows.clip(-2, 0) * (not preference.known)
            bias = bias._replace(hit_gains=hit_gains, alarm_gains=alarm_gains, weighs_rows=True)
        biases.append(bias)
    return biases
