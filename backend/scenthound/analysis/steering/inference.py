"""Bayesian averaging over simple explanations of the ratings.

A rating is a baseline, plus the effects of at most two traits, plus a smooth part by which alike
rules are liked alike, plus noise. All is Gaussian, so each explanation's evidence is exact.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scenthound_miners.arrays import Floats

# Small, so that a run of dislikes is blamed on what the rules share, and the search moves on.
_BASELINE_VARIANCE = 0.15
_EFFECT_VARIANCE = 2.0  # ratings are ±1, so a trait that decides them has an effect near 2
_LEADS = 8  # the best single traits, which are tried with every second one
_LOG_PRIOR_BY_COUNT = np.log([0.25, 0.5, 0.25])  # of no trait, one and two


class Candidates(NamedTuple):
    values: Floats  # (ratings, traits) from 0 to 1
    log_priors: Floats  # (traits,)
    signs: Floats  # (traits,) 1 or -1 where an effect can only have that sign, else 0


class Posterior(NamedTuple):
    effects: Floats  # (traits,) the mean of each one's effect
    pulls: Floats  # (kernels, ratings) a rule's smooth part is these times its kernel values


def _log_gain(fit: Floats, precision: Floats, signs: Floats) -> Floats:
    """The log Bayes factor for adding a trait."""
    z = fit / np.sqrt(precision)
    right_sign = np.log(2) - np.logaddexp(0, -1.7 * signs * z)
    return np.asarray(z**2 / 2 - np.log(_EFFECT_VARIANCE * precision) / 2 + right_sign)


def _explain(
    ratings: Floats, candidates: Candidates, covariance: Floats
) -> tuple[float, Floats, Floats]:
    """Under one covariance: the log evidence, the mean effects, and the scaled residuals."""
    values, log_priors, signs = candidates
    inverse = np.linalg.inv(covariance)
    scaled = inverse @ values
    fit, precision = ratings @ scaled, (values * scaled).sum(axis=0) + 1 / _EFFECT_VARIANCE
    single = log_priors + _log_gain(fit, precision, signs)
    leads = np.argsort(-single, kind="stable")[:_LEADS]

    shared = values[:, leads].T @ scaled
    slope = shared / precision[leads, None]
    second_fit, second_precision = fit - slope * fit[leads, None], precision - slope * shared
    pair = single[leads, None] + log_priors + _log_gain(second_fit, second_precision, signs)
    for place, lead in enumerate(leads):
        pair[place:, lead] = -np.inf  # no trait pairs with itself, and no pair counts twice

    none, one, two = _LOG_PRIOR_BY_COUNT
    single, pair = single + one, pair + two + np.log(2)
    top = max(none, single.max(initial=-np.inf), pair.max(initial=-np.inf))
    single, pair = np.exp(single - top), np.exp(pair - top)
    total = np.exp(none - top) + single.sum() + pair.sum()
    seconds = pair * second_fit / second_precision
    effects = single * fit / precision + seconds.sum(axis=0)
    effects[leads] += pair.sum(axis=1) * (fit / precision)[leads] - (slope * seconds).sum(axis=1)
    effects /= total
    evidence = -(ratings @ inverse @ ratings + np.linalg.slogdet(covariance)[1]) / 2
    return evidence + top + np.log(total), effects, inverse @ ratings - scaled @ effects


def infer(
    ratings: Floats,
    noise: Floats,
    candidates: Candidates,
    kernels: Floats,
    mixes: Sequence[Sequence[float]],
) -> Posterior:
    """`noise` is each rating's variance, and a mix is one guess at the variance of each kernel."""
    base = np.diag(noise) + _BASELINE_VARIANCE
    variances = np.array(mixes)
    outcomes = [
        _explain(ratings, candidates, base + np.tensordot(mix, kernels, 1)) for mix in variances
    ]
    evidence, effects, residuals = map(np.array, zip(*outcomes, strict=True))
    shares = np.exp(evidence - evidence.max())
    shares /= shares.sum()
    return Posterior(shares @ effects, (variances.T * shares) @ residuals)
