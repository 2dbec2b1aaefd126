"""Unions, overlaps and the front, against twins made of Python sets and fractions."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from scenthound.analysis.combining import front
from scenthound.analysis.combining.front import pareto_front
from scenthound.analysis.unions import Counts, regions, union_of


def random_pool(seed, rules, rows=150):
    random = np.random.default_rng(seed)
    positives = random.random(rows) < 0.3
    shares = [np.where(positives, *random.random(2) * (0.5, 0.15)) for _ in range(rules)]
    return [random.random(rows) < share for share in shares], positives


def naive_counts(covers, members, positives):
    rows = {row for member in members for row, covered in enumerate(covers[member]) if covered}
    return len(rows), sum(1 for row in rows if positives[row])


def naive_front(covers, positives, most):
    """(hits, precision) -> the fewest rules that reach it."""
    reached = {}
    for size in range(1, most + 1):
        for members in combinations(range(len(covers)), size):
            support, hits = naive_counts(covers, members, positives)
            if hits:
                reached.setdefault((hits, Fraction(hits, support)), size)
    return {
        point: size
        for point, size in reached.items()
        if not any(o != point and o[0] >= point[0] and o[1] >= point[1] for o in reached)
    }


@pytest.mark.parametrize("rules", [0, 1, 3, 11])
def test_union_and_regions_equal_the_naive_twin(rules):
    covers, positives = random_pool(rules, rules)
    counts = Counts.of(union_of(covers, 150), positives)
    assert (counts.support, counts.hits) == naive_counts(covers, range(rules), positives)

    tally = Counter(
        (members, bool(positives[row]))
        for row in range(150)
        if (members := tuple(rule for rule in range(rules) if covers[rule][row]))
    )
    assert {r.members: (r.hits, r.false_alarms) for r in regions(covers, positives)} == {
        members: (tally[members, True], tally[members, False]) for members, _ in tally
    }


def test_scores_of_a_worked_example():
    counts = Counts(support=8, hits=6, positives=12)
    assert (counts.precision, counts.recall, counts.f1) == (0.75, 0.5, 0.6)


@pytest.mark.parametrize("seed", range(24))
def test_the_front_equals_brute_force(seed):
    covers, positives = random_pool(seed, rules=1 + seed % 8, rows=20 + 7 * seed)
    covers.append(covers[0])
    most = 1 + seed % 5
    found = pareto_front(covers, positives, most)
    assert found.exact
    assert {
        (p.counts.hits, Fraction(p.counts.hits, p.counts.support)): len(p.members)
        for p in found.points
    } == naive_front(covers, positives, most)
    for point in found.points:
        counted = naive_counts(covers, point.members, positives)
        assert (point.counts.support, point.counts.hits) == counted


def test_a_large_pool_is_called_approximate_and_comes_close(monkeypatch):
    covers, positives = random_pool(0, rules=25)
    exact = pareto_front(covers, positives, 4)
    monkeypatch.setattr(front, "MAX_UNIONS", 60 * 25)
    rough = pareto_front(covers, positives, 4)
    assert (exact.exact, rough.exact) == (True, False)
    best = [max(point.counts.f1 for point in each.points) for each in (exact, rough)]
    assert best[0] >= best[1] >= 0.98 * best[0]
    for point in rough.points:
        counted = naive_counts(covers, point.members, positives)
        assert (point.counts.support, point.counts.hits) == counted
