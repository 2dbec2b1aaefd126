"""The live view's socket: the present frame, then every entry and the latest frames."""

import asyncio
import time
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect
from starlette.concurrency import run_in_threadpool

from scenthound.sessions.live import LiveSession
from scenthound.store import credentials
from scenthound.store.access import Level, require
from scenthound.store.database import OUTAGES
from scenthound.store.models import Credential, SessionRecord
from scenthound.store.refusals import NotFound, Unavailable
from scenthound.web.dependencies import AppServices, CurrentCredential, MaySteer, ViewedSession
from scenthound.web.services import Services

router = APIRouter()
ACCESS_WITHDRAWN, TRY_AGAIN = 4403, 1013
# For what this process is not told of: an expiry, or a revocation from the command line.
RECHECK_SECONDS = 15


def _check_access(services: Services, credential: Credential, session_id: str) -> None:
    with services.store.read() as db:
        present = credentials.refresh(db, credential)
        if present is None:
            raise NotFound("This sign-in has ended.")
        require(db, present.user, SessionRecord, session_id, Level.VIEW)


async def _send_changes(
    socket: WebSocket, live: LiveSession, after: int, services: Services, credential: Credential
) -> None:
    """Each socket pulls at its own pace: nothing queues for a slow one, and no search waits."""
    checked_version, checked_at, last_text = -1, 0.0, None
    while True:
        changed, version = live.changed, services.host.access_version
        closed = live.closed
        if closed or version != checked_version or time.monotonic() > checked_at + RECHECK_SECONDS:
            await run_in_threadpool(_check_access, services, credential, live.id)
            checked_version, checked_at = version, time.monotonic()
        if closed:
            raise Unavailable("The server is stopping.")
        text, missed = live.text(), live.log[after:]
        if last_text is None:
            await socket.send_text(last_text := text)
        for entry in missed:
            await socket.send_json({"type": "entry", "entry": entry.public()})
            after = entry.seq
        if text is not last_text:
            await socket.send_text(last_text := text)
        with suppress(TimeoutError):
            async with asyncio.timeout(RECHECK_SECONDS):
                await changed.wait()


async def _until_closed(socket: WebSocket) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass
    raise WebSocketDisconnect


@router.websocket("/api/sessions/{session_id}/stream")
async def stream(
    socket: WebSocket,
    record: ViewedSession,
    may_steer: MaySteer,
    credential: CurrentCredential,
    services: AppServices,
    after: Annotated[int | None, Query(ge=0)] = None,
) -> None:
    limit = services.config.max_sockets
    if services.open_sockets >= limit:
        raise Unavailable(f"This server is showing its limit of {limit} live views.")
    services.open_sockets += 1
    try:
        async with services.host.open(record.id) as live:
            if may_steer:
                await live.warm()
            await socket.accept()
            start = len(live.log) if after is None else min(after, len(live.log))
            with suppress(WebSocketDisconnect, RuntimeError):  # the other end went first
                await _serve(socket, live, start, services, credential)
    finally:
        services.open_sockets -= 1


async def _serve(
    socket: WebSocket, live: LiveSession, after: int, services: Services, credential: Credential
) -> None:
    try:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(_until_closed(socket))
            tasks.create_task(_send_changes(socket, live, after, services, credential))
    except ExceptionGroup as group:
        ending = group.exceptions[0]
        if isinstance(ending, NotFound):
            await socket.close(ACCESS_WITHDRAWN, str(ending))
        elif isinstance(ending, (Unavailable, *OUTAGES)):
            await socket.close(TRY_AGAIN)
        else:
            raise ending from None
