"""The threads that all sessions share, and the compile that they all wait for."""

import asyncio
import gc
import logging
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from scenthound.analysis.settings import Settings

Result = TypeVar("Result")
logger = logging.getLogger("scenthound")


@cache
def _freeze_the_libraries() -> None:
    """Otherwise each full collection walks their objects, and stops every thread for 0.1 s."""
    gc.collect()
    gc.freeze()


def compile_into(done: Future[None], wanted: list[Settings]) -> None:
    try:
        from scenthound.analysis.search import compile_kernels

        compile_kernels(*wanted, steered=True)
        _freeze_the_libraries()
    except Exception:
        logger.exception("The search could not be compiled.")
    done.set_result(None)


class Workers:
    def __init__(self) -> None:
        cores = os.cpu_count() or 1
        # First come, first served, one step a turn: no session starves another.
        self.turn = asyncio.Semaphore(cores)
        # Actions take no turn, so there are threads to spare for them.
        self._threads = ThreadPoolExecutor(cores + 16, "session")
        self._compiles: dict[str, Future[None]] = {}

    def start(self) -> None:
        self._compile(None)

    def compiling(self, settings: Settings | None = None) -> bool:
        """Whether the kernels for these settings, or the usual ones, are still to come."""
        return not self._compile(settings).done()

    async def compiled(self, settings: Settings | None = None) -> None:
        if self.compiling(settings):
            await asyncio.wrap_future(self._compile(settings))

    def _compile(self, settings: Settings | None) -> Future[None]:
        """Begun at the first asking. Outside any step, so it delays no pause and is not timed."""
        family, wanted = "usual", []
        if settings and (settings.algorithm not in ("mcts", "beam") or settings.policies):
            family, wanted = settings.algorithm, [settings]
        done: Future[None] = Future()
        done.set_running_or_notify_cancel()
        if self._compiles.setdefault(family, done) is done:
            # A daemon, so that Ctrl-C does not wait for the compiler.
            threading.Thread(target=compile_into, args=[done, wanted], daemon=True).start()
        return self._compiles[family]

    async def run(self, work: Callable[[], Result]) -> Result:
        return await asyncio.wrap_future(self._threads.submit(work))

    async def run_in_turn(self, settings: Settings, work: Callable[[], Result]) -> Result:
        await self.compiled(settings)
        async with self.turn:
            return await self.run(work)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
