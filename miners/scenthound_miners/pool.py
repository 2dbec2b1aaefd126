"""The best rules found so far, without near copies."""

import numpy as np

from scenthound_miners.arrays import Ints
from scenthound_miners.finds import Finds, empty_like, join, take
from scenthound_miners.sifting import Shape, merge


class Pool:
    """Rules in layers, each a greedy choice without near copies from what earlier layers left.

    The first layer is the result; the others take over when a better rule or a dislike removes
    one of its rules. Rated rules stay in it whatever they overlap, and take up no room.
    """

    def __init__(self, shape: Shape, rated: Finds) -> None:
        self._shape = shape
        self.finds = take(rated, slice(0))  # disliked rules, then the best score first
        self.layers: Ints = np.zeros(0, dtype=np.int64)
        Pool.add(self, rated)  # as they are, whatever a subclass does to other rules

    def add(self, *tables: Finds) -> None:
        added = join(tables)
        if not len(added.facts):
            return
        count = len(self.layers) + len(added.facts)
        room = empty_like(added, 2 * count)
        scratch = np.empty((self._shape.layers + 3, count + 1), dtype=np.int64)
        seen = np.zeros(1 << (2 * count).bit_length(), dtype=np.uint64)
        count = merge(self.finds, added, self._shape, scratch, seen, room)
        self.finds, self.layers = take(room, slice(count)), scratch[0, :count]

    def first_layer(self) -> Finds:
        return take(self.finds, self.layers == 0)

    def floor(self) -> float:
        """A score too low to be worth offering."""
        unrated = self.finds.facts["score"][self.finds.facts["opinion"] == 0]
        return (
            float(unrated[-1])
            if len(unrated) >= self._shape.layers * self._shape.layer_size
            else 0.0
        )
