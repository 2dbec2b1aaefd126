"""The features as HTTP calls."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import httpx

from benchmarks.features.driver import Driver
from benchmarks.features.site import STEERED_ROUNDS, Site, id_in


@dataclass
class Http(Driver):
    site: Site

    def launch(self) -> None:
        self.site.close()
        with self.timing():
            self.site.launch()
            self.site.server.client.get("/").raise_for_status()

    def read_molecules(self) -> None:
        self.site.restart()
        with self.timing():
            self.site.dataset = self.site.upload(*self.input.files)

    def read_table(self) -> None:
        table = self.input.table
        with self._when_ready():
            self.site.upload(table)

    def search(self, **settings: Any) -> None:
        with self._when_ready():
            assert self.site.stopped(self.site.start(guided=False, **settings))["rules"]

    def first_rules(self, **settings: Any) -> None:
        with self._when_ready():
            session = self.site.start(**settings)
            self.site.await_frame(session, lambda frame: frame["rules"])
        self.site.act(session, "finish")

    def pause(self) -> None:
        session = self.site.start(guided=False, seconds=600)
        self.site.await_frame(session, lambda frame: frame["rules"])
        with self.timing():
            self.site.act(session, "pause")
            assert self.site.stopped(session)["state"] == "paused"

    def steer(self, **settings: Any) -> None:
        frame = self.site.stopped(session := self.site.start(**settings))
        with self.timing():
            self.site.steer(session, frame)
            assert self.site.stopped(session)["round"] == 2

    def validate(self) -> None:
        with self._when_ready():
            self.site.stopped(session := self.site.start(guided=False))
            assert self._finished(f"{session}/validation")["validation"]

    def inspect(self) -> None:
        conditions = self.input.rules[0]["conditions"]
        columns = [condition["column"] for condition in conditions]
        with self._when_ready():
            for call in ("rule", "enriched", "stand-ins"):
                self._bench(call, conditions=conditions)
            for column in columns:
                self._bench("histogram", column=column)
            assert self._bench("scatter", conditions=conditions, x=columns[0], y=columns[-1]).json()

    def edit(self) -> None:
        conditions = self.input.rules[0]["conditions"]
        with self._when_ready():
            assert self._bench("rule", conditions=conditions, how="typed").json()["counts"]["hits"]

    def improve(self) -> None:
        conditions = self.input.rules[0]["conditions"][:1]
        with self._when_ready():
            assert self._bench("improve", conditions=conditions).json()

    def combine(self) -> None:
        with self._when_ready():
            assert self._bench("front", rules=[]).json()["points"]

    def validate_combination(self) -> None:
        with self._when_ready():
            assert self._bench("judgement", rules=[]).json()["validation"]

    def atlas(self) -> None:
        address = f"{self.site.upload(self.input.two_labels)}/atlas"
        with self.timing():
            self._call("POST", address)
            assert len(self._finished(address)["labels"]) == 2

    def apply(self) -> None:
        paths = {"rules": self.input.rule_file, "file": self.input.other_table}
        files = {field: (path.name, path.read_bytes()) for field, path in paths.items()}
        with self._when_ready():
            applied = self._call("POST", f"{self.site.dataset}/workbench/apply", files=files)
        assert len(applied["rows"]) == self.input.dataset.rows

    def transfer(self) -> None:
        mined_on, other = self.site.tables
        body = {"rules": self.input.rules, "other_id": id_in(other)}
        with self.timing():
            assert self._call("POST", f"{mined_on}/transfer", json=body)["scores"]

    def seal(self) -> None:
        dataset = self.site.upload(self.input.table)
        with self.timing():
            assert self._call("POST", f"{dataset}/seal", json={})["sealed_rows"]

    def export(self, form: str) -> None:
        rules = self.input.rules
        with self._when_ready():
            assert self._bench("export", rules=rules, format=form).content

    def report(self) -> None:
        self.export("html")

    def replay(self) -> None:
        session = self.site.steered
        with self.timing():
            for entry in self._call("GET", f"{session}/log"):
                self._call("GET", f"{session}/frames/{entry['step']}")

    def verify(self) -> None:
        session = self.site.steered
        with self.timing():
            assert self._call("POST", f"{session}/verify")["identical"]

    def move(self) -> None:
        address = f"/api/admin{self.site.steered}/export"
        with self.timing():
            bundle = self.site.server.client.get(address).raise_for_status().content
            self._call("POST", "/admin/sessions/import", files={"file": bundle})

    def reopen(self) -> None:
        session = self.site.steered
        self.site.close()
        with self.timing():
            self.site.launch()
            self.site.steer(session, self.site.stopped(session))
            assert self.site.stopped(session)["round"] > STEERED_ROUNDS

    @contextmanager
    def _when_ready(self) -> Iterator[None]:
        """Times the block, once the server is up and has the dataset."""
        self._call("GET", self.site.dataset)
        with self.timing():
            yield

    def _call(self, method: str, address: str, **request: Any) -> Any:
        return self.site.server.call(method, f"/api{address}", **request)

    def _finished(self, address: str) -> Any:
        while (answer := self._call("GET", address))["state"] in ("waiting", "running"):
            time.sleep(0.1)
        return answer

    def _bench(self, call: str, **body: Any) -> httpx.Response:
        address, labels = f"/api{self.site.dataset}/workbench/{call}", [self.input.target]
        answer = self.site.server.client.post(address, json={"labels": labels, **body})
        return answer.raise_for_status()
