"""A mining session on a server: stepped in the background, watched and steered by many."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from pydantic_core import to_json

from scenthound.analysis.settings import Settings
from scenthound.errors import InputError
from scenthound.sessions.actions import Action
from scenthound.sessions.journal import SaveFailed
from scenthound.sessions.records import Actor, Entry, Frame
from scenthound.sessions.session import MiningSession
from scenthound.sessions.standing import frame_message
from scenthound.sessions.workers import Workers
from scenthound.store.database import OUTAGES
from scenthound.store.refusals import NotFound, Unavailable

Result = TypeVar("Result")
logger = logging.getLogger("scenthound")
_LONGEST_RETRY_SECONDS = 30
_NO_INSIGHT: dict[str, Any] = {"learned": [], "tastes": [], "reasons": {}, "tree": []}


class LiveSession:
    """Used from the event loop only. Its session is touched by one thread at a time."""

    def __init__(
        self,
        session_id: str,
        load: Callable[[], MiningSession],
        workers: Workers,
        session: MiningSession | None = None,
    ) -> None:
        self.id, self._load, self._workers = session_id, load, workers
        self.frame, self._settings = Frame(), Settings()
        self.log: list[Entry] = []
        self.changed = asyncio.Event()  # set, and replaced, at each change
        self.users = 0
        self.last_used = time.monotonic()
        self._session = session
        self._lock = asyncio.Lock()
        self._driver: asyncio.Task[None] | None = None
        self._wants_search = self.closed = False
        self._activity: str | None = None
        self._text: str | None = None
        self._insight: tuple[Frame, dict[str, Any]] | None = None

    @property
    def busy(self) -> bool:
        return self._driver is not None and not self._driver.done()

    def message(self) -> dict[str, Any]:
        return frame_message(self.id, self.frame, self.log) | {"activity": self._activity}

    def text(self) -> str:
        """The present frame, serialised once for all who watch."""
        self._text = self._text or to_json(self.message(), inf_nan_mode="null").decode()
        return self._text

    async def load(self) -> None:
        if self._session is None or not self.log:
            await self.use(lambda _: None)

    async def warm(self) -> None:
        """Rebuild the search now, so that the first click does not wait for it."""
        if self.frame.state == "paused" and not (self._session and self._session.ready):
            self._wants_search = True
            await self.use(lambda _: None)

    async def act(self, action: Action, actor: Actor) -> Entry:
        """Answers once the action is committed."""
        if not action.steers:
            return await self.use(lambda session: session.act(action, actor))
        while not (entry := await self.use(lambda s: s.act(action, actor) if s.ready else None)):
            await self._in_turn(lambda session: None if session.ready else session.catch_up())
        return entry

    async def insight(self) -> dict[str, Any]:
        """What the search has learned, made once a frame."""

        def explain(session: MiningSession) -> dict[str, Any] | None:
            if not session.ready:
                session.catch_up()
                return None
            if not (self._insight and self._insight[0] is session.frame):
                self._insight = session.frame, session.search.insight()
            return self._insight[1]

        while not self._workers.compiling(self._settings):
            if insight := await self._in_turn(explain):
                return insight
        return _NO_INSIGHT

    async def note(self, kind: str, actor: Actor, **details: Any) -> Entry:
        """Log something that a person did and that does not touch the search."""
        return await self.use(lambda session: session.record(kind, actor, details=details))

    async def use(self, work: Callable[[MiningSession], Result]) -> Result:
        """Run `work` in a thread, between two steps."""
        async with self._lock:
            if self.closed:
                raise NotFound("This session has been closed or deleted.")
            self.last_used = time.monotonic()
            try:
                session = self._session = self._session or await self._workers.run(self._load)
                return await self._workers.run(lambda: work(session))
            except SaveFailed as failure:
                # The commit may or may not have gone through: only the database knows.
                self._session, cause = None, failure.__cause__
                logger.error("Session %s was not saved: %s", self.id, getattr(cause, "orig", cause))
                raise Unavailable(
                    "That could not be saved: the database is unreachable or its disk is full. "
                    "Everything before it is safe. Try again in a moment."
                ) from None
            finally:
                self._publish()

    async def release(self) -> None:
        if self._session and self._session.ready and not self.busy:
            # It may have been resumed while this waited for the lock.
            await self.use(lambda s: None if s.frame.state == "running" else s.release())

    def abandon(self) -> None:
        self.closed = True
        if self._driver:
            self._driver.cancel()

    async def close(self) -> None:
        """Keeps the place of a running search, for the next start."""
        if self.busy and self._session:
            with suppress(InputError):
                await self.use(lambda session: session.journal.save(None, session.frame))
        self.abandon()

    async def _in_turn(self, work: Callable[[MiningSession], Result]) -> Result:
        await self._workers.compiled(self._settings)
        # The turn comes before the lock, so an action waits for one step at most.
        async with self._workers.turn:
            return await self.use(work)

    def _has_work(self) -> bool:
        if self._session and self._session.ready:
            self._wants_search = False
        return not self.closed and (self.frame.state == "running" or self._wants_search)

    def _publish(self) -> None:
        """Called under the lock, so that frame and log belong together."""
        if self._session is None:
            return
        frame, shown = self._session.frame, (self.frame, self._activity)
        self.frame, self.log = frame, self._session.log[: frame.seq]
        self._settings, self._activity = self._session.settings, None
        if frame.state == "failed":
            self._wants_search = False
        if self._has_work():
            if not self._session.ready and self._workers.compiling(self._settings):
                self._activity = "compiling"
            elif not self._session.ready and frame.step:
                self._activity = "replaying"
            if not self.busy:
                self._driver = asyncio.create_task(self._drive())
        if frame is not shown[0] or self._activity != shown[1]:
            self._text = None
            self.wake()

    def wake(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()

    async def _drive(self) -> None:
        delay = 0.5
        while self._has_work():
            try:
                await self._in_turn(_work_once)
            except NotFound:
                return
            except (Unavailable, *OUTAGES):
                await asyncio.sleep(delay := min(2 * delay, _LONGEST_RETRY_SECONDS))


def _work_once(session: MiningSession) -> None:
    try:
        if not session.ready:
            session.catch_up()
        elif session.frame.state == "running":
            session.step()
    except SaveFailed:
        raise
    except InputError as error:
        session.fail(str(error))
    except Exception:
        logger.exception("A search failed.")
        session.fail("The search failed unexpectedly. The server's log has the details.")
