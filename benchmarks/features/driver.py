"""What the drivers of the four interfaces share."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from benchmarks.features.inputs import Input


@dataclass
class Driver:
    """Has a method for each feature that it offers, which sets up, times, and checks the result."""

    input: Input
    seconds: float = field(init=False)

    @contextmanager
    def timing(self) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.seconds = time.perf_counter() - started
