"""Sets of rows as bitsets."""

from typing import Any

import numpy as np
from numba import int64
from numba.extending import intrinsic, overload

from scenthound_miners.arrays import Bits, Flags
from scenthound_miners.jit import routine

ONE = np.uint64(1)


def words_for(rows: int) -> int:
    return (rows + 63) // 64


def pack(masks: Flags) -> Bits:
    """Boolean masks, rows along the last axis, as bitsets."""
    packed = np.zeros((*masks.shape[:-1], words_for(masks.shape[-1]) * 8), dtype=np.uint8)
    packed[..., : (masks.shape[-1] + 7) // 8] = np.packbits(masks, axis=-1, bitorder="little")
    return packed.view(np.uint64)


def unpack(bits: Bits, rows: int) -> Flags:
    return np.unpackbits(bits.view(np.uint8), axis=-1, count=rows, bitorder="little").view(np.bool_)


def popcount(word: np.uint64) -> int:
    return int(word).bit_count()


@intrinsic  # type: ignore[untyped-decorator]
def _ctpop(context: Any, word: Any) -> Any:
    return int64(word), lambda context, builder, signature, args: builder.ctpop(args[0])


overload(popcount, inline="always")(lambda word: lambda word: _ctpop(word))


@routine
def lowest_bit(word: np.uint64) -> int:
    return popcount(~word & (word - ONE))


@routine
def has(bits: Bits, row: int) -> bool:
    return bool((bits[np.uint64(row >> 6)] >> np.uint64(row & 63)) & ONE)


@routine
def toggle(bits: Bits, row: int) -> None:
    bits[np.uint64(row >> 6)] ^= ONE << np.uint64(row & 63)


@routine
def copy_bits(source: Bits, into: Bits) -> None:
    for word in range(len(source)):
        into[word] = source[word]


@routine
def intersect(first: Bits, second: Bits, into: Bits) -> None:
    for word in range(len(first)):
        into[word] = first[word] & second[word]


@routine
def count(bits: Bits) -> int:
    total = 0
    for word in range(len(bits)):
        total += popcount(bits[word])
    return total


@routine
def count_common(first: Bits, second: Bits) -> int:
    total = 0
    for word in range(len(first)):
        total += popcount(first[word] & second[word])
    return total


@routine
def nth_common(first: Bits, second: Bits, skipped: int) -> int:
    """The row of both sets that has `skipped` such rows before it, or -1."""
    for word in range(len(first)):
        common = first[word] & second[word]
        if skipped < popcount(common):
            for _ in range(skipped):
                common &= common - ONE
            return word * 64 + lowest_bit(common)
        skipped -= popcount(common)
    return -1
