"""A server in a process of its own, with what the HTTP calls and the pages need on it."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from websockets.sync.client import connect

from benchmarks.features.inputs import Input
from benchmarks.serving import ServerProcess

STEERED_ROUNDS = 5


@dataclass
class Site:
    """Each part is made on first use. Datasets and sessions go by the addresses of their pages."""

    input: Input

    @cached_property
    def server(self) -> ServerProcess:
        self.restart()
        return self.server

    @cached_property
    def dataset(self) -> str:
        return self.upload(*self.input.files)

    @cached_property
    def tables(self) -> tuple[str, str]:
        return self.upload(self.input.table), self.upload(self.input.other_table)

    @cached_property
    def steered(self) -> str:
        session = self.start()
        for _ in range(STEERED_ROUNDS - 1):
            self.steer(session, self.stopped(session))
        self.stopped(session)
        return session

    def launch(self, **environment: str) -> None:
        self.server = ServerProcess(self.input.folder / "home", **environment)

    def restart(self) -> None:
        """The new server is idle, and remembers no molecule's descriptors."""
        self.close()
        self.launch()
        self.server.wait_for_compile()

    def close(self) -> None:
        if "server" in vars(self):
            self.server.stop()
            del self.server

    def upload(self, *paths: Path) -> str:
        files = [("file", (path.name, path.read_bytes())) for path in paths]
        return f"/datasets/{self.server.call('POST', '/api/datasets', files=files)['id']}"

    def start(self, **settings: Any) -> str:
        body = {"dataset_id": id_in(self.dataset), "settings": self.input.aimed(settings)}
        return f"/sessions/{self.server.call('POST', '/api/sessions', json=body)['id']}"

    def act(self, session: str, kind: str, **fields: Any) -> None:
        self.server.call("POST", f"/api{session}/actions", json={"type": kind, **fields})

    def steer(self, session: str, frame: Any) -> None:
        self.act(session, "like", rule_id=frame["proposals"][0]["id"])
        self.act(session, "dislike", rule_id=frame["proposals"][-1]["id"])
        self.act(session, "resume")

    def stopped(self, session: str) -> Any:
        return self.await_frame(session, lambda frame: frame["state"] != "running")

    def await_frame(self, session: str, is_wanted: Callable[[Any], object]) -> Any:
        address = f"{self.server.url.replace('http', 'ws')}/api{session}/stream"
        signed = self.server.connection(self.server.token)["headers"]
        with connect(address, additional_headers=signed, proxy=None, max_size=None) as socket:
            messages = map(json.loads, socket)
            return next(each for each in messages if each["type"] == "frame" and is_wanted(each))


def id_in(address: str) -> str:
    return address.rpartition("/")[2]
