"""A small table with planted rules, and the calls that tests of sessions repeat."""

import json
from contextlib import contextmanager

import numpy as np
import pandas as pd
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.web.servers import eventually

QUICK = {"target": "musk", "iterations": 60, "beam_width": 10, "top": 8}


def table():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(200, 6)).round(2), columns=list("abcdef"))
    noise = random.random(200) < 0.08
    frame["musk"] = (((frame.a > 0.4) & (frame.b < 0.5) | (frame.c > 1.3)) ^ noise).astype(int)
    frame["rose"] = ((frame.d > 0.5) ^ noise).astype(int)
    return frame


def ok(response):
    assert response.is_success, response.text
    return response.json() if response.content else None


def upload(client, frame=None, name="odors.csv"):
    text = (table() if frame is None else frame).to_csv(index=False)
    return ok(client.post("/api/datasets", files={"file": (name, text)}))["id"]


class Remote:
    """A session, as one client reaches it."""

    def __init__(self, client, session_id):
        self.client, self.id, self.path = client, session_id, f"/api/sessions/{session_id}"

    @classmethod
    def start(cls, client, dataset_id=None, extra=None, **settings):
        body = {"dataset_id": dataset_id or upload(client), "settings": QUICK | settings}
        return cls(client, ok(client.post("/api/sessions", json=body | (extra or {})))["id"])

    def get(self, part=""):
        return ok(self.client.get(self.path + part))

    def post(self, part, **body):
        return self.client.post(self.path + part, json=body)

    def act(self, type, **fields):
        return ok(self.post("/actions", type=type, **fields))["seq"]

    def stopped(self):
        return eventually(lambda: (frame := self.get())["state"] != "running" and frame)

    def next_round(self):
        self.act("resume")
        return self.stopped()

    def verified(self):
        return ok(self.post("/verify"))["identical"]

    @contextmanager
    def watch(self, query="", headers=None, **options):
        url = str(self.client.base_url.copy_with(scheme="ws", path=self.path + "/stream")) + query
        if headers is None:
            headers = {"Authorization": self.client.headers.get("authorization", "none")}
        with connect(url, additional_headers=headers, proxy=None, **options) as socket:
            yield socket


def receive_until(socket, wanted):
    """The messages up to and including the first wanted one."""
    messages = []
    while not (messages and wanted(messages[-1])):
        messages.append(json.loads(socket.recv(timeout=200)))
    return messages


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        receive_until(socket, lambda _: False)
    return closed.value.rcvd.code


def ids(rules):
    return [rule["id"] for rule in rules]
