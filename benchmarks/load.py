"""A lab at work on one server: people rate and resume rounds while others watch. Needs Linux."""

import argparse
import asyncio
import json
import random
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

import httpx
import numpy as np
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.report import MISSED, Row, duration, hardware, judged, markdown, megabytes
from benchmarks.serving import ServerProcess

ROUND_EVERY_SECONDS = 10
LIMITS = {"Action acknowledged": 0.1, "Resume to proposals": 2.0}
Timings = dict[str, list[float]]


def _account(server: ServerProcess, name: str, dataset_id: str) -> str:
    """A member's API token, got as a member would get it."""
    link = server.call("POST", "/api/admin/users", json={"name": name})["link"]
    grant = {"user": name, "level": "steer"}
    server.call("PUT", f"/api/datasets/{dataset_id}/shares", json=grant)
    with httpx.Client(**server.connection(None)) as browser:
        browser.post("/api/join", json={"token": link.partition("#")[2], "password": link})
        return str(browser.post("/api/me/tokens", json={}).raise_for_status().json()["token"])


async def _pause_after(socket: ClientConnection, seq: int) -> Any:
    while True:
        message = json.loads(await socket.recv())
        if message["type"] == "frame" and message["seq"] > seq and message["state"] != "running":
            return message


async def _watch(address: str, headers: dict[str, str]) -> None:
    async with connect(address, additional_headers=headers, proxy=None) as socket:
        async for _ in socket:
            pass


async def _person(
    connection: dict[str, Any], body: Any, given: argparse.Namespace, timings: Timings
) -> None:
    dice, headers = random.Random(body["settings"]["seed"]), connection["headers"]
    await asyncio.sleep(dice.uniform(0, ROUND_EVERY_SECONDS))
    async with httpx.AsyncClient(**connection) as client:

        async def act(**action: Any) -> int:
            began = time.perf_counter()
            answer = (await client.post(f"{path}/actions", json=action)).raise_for_status()
            timings["Action acknowledged"].append(time.perf_counter() - began)
            return int(answer.json()["seq"])

        made = (await client.post("/api/sessions", json=body)).raise_for_status()
        path = f"/api/sessions/{made.json()['id']}"
        address = connection["base_url"].replace("http", "ws") + f"{path}/stream"
        others = given.sockets // given.people - 1
        watchers = [asyncio.create_task(_watch(address, headers)) for _ in range(others)]
        async with connect(address, additional_headers=headers, proxy=None) as socket:
            due, frame = time.monotonic(), await _pause_after(socket, 1)
            for _ in range(given.rounds):
                due += ROUND_EVERY_SECONDS
                for kind, rule in zip(
                    ("like", "dislike"), dice.sample(frame["proposals"], 2), strict=True
                ):
                    await asyncio.sleep(dice.uniform(0.2, 0.5) * (due - time.monotonic()))
                    await act(type=kind, rule_id=rule["id"], step=frame["step"])
                await asyncio.sleep(due - time.monotonic())
                began = time.perf_counter()
                frame = await _pause_after(socket, await act(type="resume"))
                timings["Resume to proposals"].append(time.perf_counter() - began)
        for watcher in watchers:
            watcher.cancel()


async def _lab(server: ServerProcess, given: argparse.Namespace) -> tuple[Timings, list[float]]:
    table = given.data / "benchmarks" / "olfaction.csv"
    dataset_id = server.call(
        "POST", "/api/datasets", files={"file": (table.name, table.read_bytes())}
    )["id"]
    tokens = [_account(server, f"person {number}", dataset_id) for number in range(given.people)]
    server.wait_for_compile()
    timings: Timings = defaultdict(list)
    people = []
    for seed, token in enumerate(tokens):
        settings = {"target": "musk", "algorithm": ("mcts", "beam")[seed % 2], "seed": seed}
        body = {"dataset_id": dataset_id, "settings": settings}
        people.append(_person(server.connection(token), body, given, timings))
    work, memory = asyncio.gather(*people), [megabytes(server.process.pid, "VmRSS")]
    while not work.done():
        await asyncio.wait([work], timeout=ROUND_EVERY_SECONDS)
        memory.append(megabytes(server.process.pid, "VmRSS"))
    work.result()
    return timings, memory


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--people", type=int, default=25)
    parser.add_argument("--sockets", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--database", help="an empty database; by default a new SQLite file")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, ServerProcess(Path(home), given.database) as server:
        timings, memory = asyncio.run(_lab(server, given))
    rows: list[Row] = []
    for name, limit in LIMITS.items():
        median, high = np.percentile(timings[name], [50, 95])
        rows.append(
            {
                "Wait": name,
                "Samples": str(len(timings[name])),
                "Median": duration(median),
                "95th percentile": judged(duration(high), high <= limit),
                "Longest": duration(max(timings[name])),
                "Limit": duration(limit),
            }
        )
    print(hardware(), table := markdown(rows), sep="\n\n")
    print(f"\nServer memory in MB, every {ROUND_EVERY_SECONDS} s:", *map(round, memory))
    raise SystemExit(MISSED in table)


if __name__ == "__main__":
    main()
