"""Hashes and seeded random numbers (SplitMix64). The state is an array, owned by one search."""

import hashlib

import numpy as np

from scenthound_miners.arrays import Bits
from scenthound_miners.bits import count_common, nth_common
from scenthound_miners.jit import routine

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_SPREAD = np.uint64(0xBF58476D1CE4E5B9)
_SPREAD_AGAIN = np.uint64(0x94D049BB133111EB)


def new_state(*seeds: int) -> Bits:
    digest = hashlib.blake2b(repr(seeds).encode(), digest_size=8).digest()
    return np.array([int.from_bytes(digest)], dtype=np.uint64)


@routine
def mix(key: np.uint64, value: np.uint64) -> np.uint64:
    mixed = key + value + _GOLDEN
    mixed = (mixed ^ (mixed >> np.uint64(30))) * _SPREAD
    mixed = (mixed ^ (mixed >> np.uint64(27))) * _SPREAD_AGAIN
    return mixed ^ (mixed >> np.uint64(31))


@routine
def uniform(state: Bits) -> float:
    """In [0, 1)."""
    state[0] += _GOLDEN
    return float(np.int64(mix(state[0], _GOLDEN) >> np.uint64(11))) / 2.0**53


@routine
def below(state: Bits, limit: int) -> int:
    return int(uniform(state) * limit)


@routine
def random_common(state: Bits, first: Bits, second: Bits) -> int:
    """A random row of both sets, or -1."""
    return nth_common(first, second, below(state, count_common(first, second)))
