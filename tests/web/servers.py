"""A real server in a thread, on a free loopback port."""

import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass, field

import httpx

from scenthound.config import ServerConfig
from scenthound.store import accounts, credentials
from scenthound.web.server import Server

TOKEN = "the-owners-token-in-tests"


@dataclass
class Running:
    server: Server
    token: str = TOKEN
    clients: list = field(default_factory=list)

    def __post_init__(self):
        self.url = f"http://127.0.0.1:{self.server.port}"
        self.link = f"{self.url}/?token={self.token}"
        self.app, self.services = self.server.app, self.server.services
        self.client = self.connect(self.token)

    def connect(self, token=None):
        """A client with this token, or a stranger's."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        # Plain HTTP on loopback: loading certificates would only cost time.
        client = httpx.Client(
            base_url=self.url, headers=headers, timeout=200, trust_env=False, verify=False
        )
        self.clients.append(client)
        return client

    def person(self, name, role="member"):
        """The client of a new account, which carries that account's `user_id`."""
        with self.services.store.write() as db:
            user = accounts.add(db, name, role)
            _, token = credentials.issue(db, user.id, "token")
        client = self.connect(token)
        client.user_id = user.id
        return client


@contextmanager
def running_server(home, **config):
    server = Server(ServerConfig(**{"home": home, "port": 0, "token": TOKEN} | config))
    thread = threading.Thread(target=server.run)
    thread.start()
    running = Running(server)
    try:
        running.client.get("/healthz").raise_for_status()
        yield running
    finally:
        for client in running.clients:
            client.close()
        server.stop()
        thread.join()


def eventually(check, seconds=200):
    """The first true answer of `check`. The wait allows for a first compile."""
    deadline = time.monotonic() + seconds
    while not (answer := check()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.02)
    return answer
