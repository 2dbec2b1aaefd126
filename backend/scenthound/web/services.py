"""What a running server holds."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from sqlalchemy.orm import Session
from starlette.concurrency import run_in_threadpool

from scenthound.config import ServerConfig
from scenthound.errors import InputError
from scenthound.sessions.host import Host
from scenthound.store import accounts, credentials
from scenthound.store.database import Store, plain_failures
from scenthound.store.datasets import Datasets
from scenthound.store.models import Credential, User
from scenthound.web.origins import is_shared
from scenthound.web.throttle import Throttle

_SHORTEST_TOKEN = 16  # guesses at a token are not throttled

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Services:
    def __init__(self, config: ServerConfig) -> None:
        self.config = config
        self.store = Store(config)
        self.datasets = Datasets(self.store)
        self.host = Host(self.store, self.datasets, config.max_sessions, config.idle_seconds)
        self.throttle = Throttle()
        self.open_sockets = 0
        self._workers = ThreadPoolExecutor(max(2, os.cpu_count() or 1), "compute")

    def prepare_owner(self) -> None:
        token = self.config.token.get_secret_value() if self.config.token else None
        if token and len(token) < _SHORTEST_TOKEN and is_shared(self.config):
            raise InputError(
                f"On a shared server, SCENTHOUND_TOKEN needs at least {_SHORTEST_TOKEN} random "
                "characters."
            )
        with plain_failures("write to the database"), self.store.write() as db:
            accounts.prepare_owner(db, token)
            credentials.revoke(db, accounts.OWNER_ID, Credential.label == "start")

    def owner_link(self) -> str | None:
        """The query that signs the owner in, once; None when they have a password to use."""
        with self.store.write() as db:
            owner = db.get_one(User, accounts.OWNER_ID)
            if owner.password_hash or owner.disabled:
                return None
            _, secret = credentials.issue(db, owner.id, "link", credentials.LINK_LIFETIME, "start")
        return f"/?token={secret}"

    async def compute(
        self,
        work: Callable[Arguments, Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """Heavy work queues here, and so never takes the threads that answer requests."""
        return await asyncio.wrap_future(self._workers.submit(partial(work, *args, **kwargs)))

    async def reading(self, query: Callable[[Session], Result]) -> Result:
        def read() -> Result:
            with self.store.read() as db:
                return query(db)

        return await run_in_threadpool(read)

    async def change_access(self, change: Callable[[Session], Result]) -> Result:
        """A transaction after which sockets that have lost their right are closed."""

        def write() -> Result:
            with self.store.write() as db:
                return change(db)

        try:
            return await run_in_threadpool(write)
        finally:
            self.host.access_changed()

    def close(self) -> None:
        self._workers.shutdown(wait=False, cancel_futures=True)
        self.store.close()
