"""Kills a server at random moments under feedback, and checks what it had acknowledged."""

import argparse
import random
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import httpx

from benchmarks.serving import ServerProcess

KILLS_PER_SESSION = 5
MOVES = ["like"] * 3 + ["dislike"] * 3 + ["resume"] * 2 + ["pause", "undo"]


@dataclass
class Outcome:
    acknowledged: int = 0
    retried: int = 0  # were in flight at a kill, and were sent again
    retries_already_committed: int = 0
    lost: int = 0
    doubled: int = 0
    verified: int = 0
    not_identical: int = 0


@dataclass
class Person:
    """Gives feedback on one session as fast as it is acknowledged."""

    path: str
    dice: random.Random
    acknowledged: list[tuple[int, dict[str, Any]]] = field(default_factory=list)
    in_flight: dict[str, Any] | None = None

    def send(self, server: ServerProcess, action: dict[str, Any]) -> None:
        self.in_flight = action
        answer = server.client.post(f"{self.path}/actions", json=action)
        self.in_flight = None
        if answer.status_code != 400:  # such as nothing to undo
            self.acknowledged.append((answer.raise_for_status().json()["seq"], action))

    def work(self, server: ServerProcess, under_way: threading.Event) -> None:
        try:
            while True:
                frame, kind = server.call("GET", self.path), self.dice.choice(MOVES)
                action = {"type": kind, "key": f"{self.dice.getrandbits(64):x}"}
                if kind in ("like", "dislike"):
                    if not frame["proposals"]:
                        continue
                    action["rule_id"] = self.dice.choice(frame["proposals"])["id"]
                self.send(server, action)
                if "rule_id" in action:
                    under_way.set()
        except httpx.TransportError:
            return
        finally:
            under_way.set()

    def audit(self, server: ServerProcess, outcome: Outcome) -> None:
        if self.in_flight:
            logged, known = self.own_entries(server), len(self.acknowledged)
            outcome.retried += 1
            outcome.retries_already_committed += len(logged) > known
            self.send(server, self.in_flight)
        found = Counter((e["seq"], e["type"], e.get("rule_id")) for e in self.own_entries(server))
        sent = Counter((seq, a["type"], a.get("rule_id")) for seq, a in self.acknowledged)
        outcome.lost += (sent - found).total()
        outcome.doubled += (found - sent).total()
        outcome.verified += 1
        outcome.not_identical += not server.call("POST", f"{self.path}/verify")["identical"]

    def own_entries(self, server: ServerProcess) -> list[dict[str, Any]]:
        return [entry for entry in server.call("GET", f"{self.path}/log") if entry["type"] in MOVES]


def _arrive(server: ServerProcess, algorithm: str, seed: int) -> Person:
    settings = {"target": "musk", "algorithm": algorithm, "iterations": 200, "seed": seed}
    body = {"dataset_id": server.call("POST", "/api/datasets/demo")["id"], "settings": settings}
    session_id = server.call("POST", "/api/sessions", json=body)["id"]
    return Person(f"/api/sessions/{session_id}", random.Random(seed))


def survive_kills(home: Path, database: str | None, kills: int, seed: int) -> Outcome:
    dice, outcome = random.Random(seed), Outcome()
    people: list[Person] = []
    for kill in range(kills + 1):
        with ServerProcess(home, database) as server:
            for person in people:
                person.audit(server, outcome)
            if kill % KILLS_PER_SESSION == 0 or kill == kills:
                outcome.acknowledged += sum(len(person.acknowledged) for person in people)
                if kill == kills:
                    break
                people = [_arrive(server, each, dice.getrandbits(32)) for each in ("mcts", "beam")]
            under_way = threading.Event()
            with ThreadPoolExecutor() as pool:
                working = [pool.submit(person.work, server, under_way) for person in people]
                under_way.wait()
                time.sleep(dice.uniform(0, 0.4))
                server.process.kill()
                for each in working:
                    each.result()
    return outcome


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--database", help="an empty database; by default a new SQLite file")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        outcome = survive_kills(Path(home), given.database, given.kills, given.seed)
    print(f"{given.kills} kills: {outcome}")
    raise SystemExit(bool(outcome.lost or outcome.doubled or outcome.not_identical))


if __name__ == "__main__":
    main()
