"""Slows the guessing of passwords."""

import asyncio
import math
import time
from collections import deque

from scenthound.store.refusals import Throttled

WINDOW_SECONDS = 15 * 60
# The tightest limit is on one address, so that a stranger cannot easily lock a colleague out.
FROM_ONE_ADDRESS_ON_ONE_NAME = 5
FROM_ONE_ADDRESS = 50
ON_ONE_NAME = 50


class Throttle:
    """An attempt counts as failed from its start, so that parallel ones gain nothing."""

    def __init__(self) -> None:
        self._attempts: deque[tuple[float, str, str]] = deque()
        self.hashing = asyncio.Semaphore(2)  # each Argon2 hash takes 64 MB

    def attempt(self, address: str, name: str) -> None:
        moment = time.monotonic()
        while self._attempts and self._attempts[0][0] < moment - WINDOW_SECONDS:
            self._attempts.popleft()
        for limit, earlier in (
            (FROM_ONE_ADDRESS_ON_ONE_NAME, [a for a in self._attempts if a[1:] == (address, name)]),
            (FROM_ONE_ADDRESS, [a for a in self._attempts if a[1] == address]),
            (ON_ONE_NAME, [a for a in self._attempts if a[2] == name]),
        ):
            if len(earlier) >= limit:
                minutes = math.ceil((earlier[0][0] + WINDOW_SECONDS - moment) / 60)
                raise Throttled(f"Too many wrong attempts. Try again in {minutes} min.")
        self._attempts.append((moment, address, name))

    def succeeded(self, address: str, name: str) -> None:
        self._attempts = deque(each for each in self._attempts if each[1:] != (address, name))
