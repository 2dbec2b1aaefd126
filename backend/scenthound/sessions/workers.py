"""The threads that all sessions share, and the compile that they all wait for."""

import asyncio
import logging
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")
logger = logging.getLogger("scenthound")


class Workers:
    def __init__(self) -> None:
        cores = os.cpu_count() or 1
        # First come, first served, one step a turn: no session starves another.
        self.turn = asyncio.Semaphore(cores)
        # Actions take no turn, so there are threads to spare for them.
        self._threads = ThreadPoolExecutor(cores + 16, "session")
        self._compiled: Future[None] = Future()

    @property
    def compiling(self) -> bool:
        return not self._compiled.done()

    def start(self) -> None:
        self._compiled.set_running_or_notify_cancel()
        # A daemon, so that Ctrl-C does not wait for the compiler.
        threading.Thread(target=self._compile, name="compile", daemon=True).start()

    def _compile(self) -> None:
        try:
            from scenthound.analysis.search import compile_kernels

            compile_kernels()
        except Exception:
            logger.exception("The search could not be compiled.")
        self._compiled.set_result(None)

    async def compiled(self) -> None:
        if self.compiling:
            await asyncio.wrap_future(self._compiled)

    async def run(self, work: Callable[[], Result]) -> Result:
        return await asyncio.wrap_future(self._threads.submit(work))

    async def run_in_turn(self, work: Callable[[], Result]) -> Result:
        await self.compiled()
        async with self.turn:
            return await self.run(work)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
