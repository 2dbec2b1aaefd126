import itertools

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from scenthound.analysis.steering.inference import Candidates, infer


@pytest.mark.parametrize("seed", range(5))
def test_it_equals_the_average_over_every_explanation(seed):
    random = np.random.default_rng(seed)
    values, priors = random.random((12, 6)).round(), random.dirichlet(np.ones(6))
    ratings = np.where(values[:, 0] + random.normal(0, 0.4, 12) > 0.5, 1.0, -1.0)
    noise, places = random.uniform(0.3, 1, 12), random.normal(size=(2, 12, 3))
    kernels, mixes = places @ places.transpose(0, 2, 1), [(0.05, 0.3), (0.2, 0.01)]

    total, effects, pulls = 0.0, np.zeros(6), np.zeros((2, 12))
    for mix, count in itertools.product(mixes, range(3)):
        for traits in map(list, itertools.combinations(range(6), count)):
            chosen = values[:, traits]
            covariance = np.diag(noise) + 0.15 + np.tensordot(mix, kernels, 1)
            covariance += 2 * chosen @ chosen.T
            prior = (0.25, 0.5, 0.25 * 2)[count] * priors[traits].prod()
            weight = prior * multivariate_normal(cov=covariance).pdf(ratings)
            scaled = np.linalg.solve(covariance, ratings)
            total += weight
            effects[traits] += weight * 2 * chosen.T @ scaled
            pulls += weight * np.outer(mix, scaled)

    found = infer(ratings, noise, Candidates(values, np.log(priors), np.zeros(6)), kernels, mixes)
    assert found.effects == pytest.approx(effects / total)
    assert found.pulls == pytest.approx(pulls / total)
