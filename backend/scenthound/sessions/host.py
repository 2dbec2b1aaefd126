"""The mining sessions that are in memory: they come on demand, and leave when idle."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial

from scenthound.errors import InputError
from scenthound.sessions.journal import open_session
from scenthound.sessions.live import LiveSession
from scenthound.sessions.session import MiningSession
from scenthound.sessions.workers import Workers
from scenthound.store.database import Store
from scenthound.store.datasets import Datasets
from scenthound.store.refusals import Unavailable


class Host:
    def __init__(
        self, store: Store, datasets: Datasets, capacity: int, idle_seconds: float
    ) -> None:
        self.store, self.datasets, self.workers = store, datasets, Workers()
        self.in_memory: dict[str, LiveSession] = {}
        self.access_version = self._reserved = 0
        self._capacity, self._idle_seconds = capacity, idle_seconds

    @property
    def compiling(self) -> bool:
        return self.workers.compiling()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self.workers.start()
        sweeper = asyncio.create_task(self._sweep())
        try:
            yield
        finally:
            sweeper.cancel()
            await asyncio.gather(*(live.close() for live in self.in_memory.values()))
            self.workers.close()

    @asynccontextmanager
    async def open(
        self, session_id: str, fresh: MiningSession | None = None
    ) -> AsyncIterator[LiveSession]:
        """A session that was running when the server stopped goes on from here."""
        if session_id not in self.in_memory:
            self._make_room()
            load = partial(open_session, self.store, self.datasets, session_id)
            self.in_memory[session_id] = LiveSession(session_id, load, self.workers, fresh)
        live = self.in_memory[session_id]
        live.users, live.last_used = live.users + 1, time.monotonic()
        try:
            await live.load()
            yield live
        finally:
            live.users -= 1

    @contextmanager
    def reserved_place(self) -> Iterator[None]:
        """For a search being made or verified: a full server refuses it before it begins."""
        self._make_room()
        self._reserved += 1
        try:
            yield
        finally:
            self._reserved -= 1

    def _make_room(self) -> None:
        while len(self.in_memory) + self._reserved >= self._capacity:
            unused = [live for live in self.in_memory.values() if not (live.users or live.busy)]
            if not unused:
                raise Unavailable(
                    f"This server is running or showing its limit of {self._capacity} sessions. "
                    "Pause or close one, or try again in a moment."
                )
            self.forget(min(unused, key=lambda live: live.last_used).id)

    def forget(self, *session_ids: str) -> None:
        for session_id in session_ids:
            if live := self.in_memory.pop(session_id, None):
                live.abandon()
                live.wake()

    def access_changed(self) -> None:
        """Makes every open socket prove its right again. Call it from the event loop."""
        self.access_version += 1
        for live in self.in_memory.values():
            live.wake()

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(min(self._idle_seconds / 2, 30))
            long_ago = time.monotonic() - self._idle_seconds
            idle = [e for e in self.in_memory.values() if not e.busy and e.last_used < long_ago]
            # Before any wait, during which one of them could be opened again.
            self.forget(*(live.id for live in idle if not live.users))
            for live in idle:  # a page left open keeps its frame, but not the search
                with suppress(InputError):
                    await live.release()
