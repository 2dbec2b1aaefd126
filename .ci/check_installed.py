"""Checks that an installed `scenthound`, run far from the checkout, mines and serves its pages."""

import json
import os
import re
import secrets
import socket
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable

import httpx

ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def wait_until(what: str, happened: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 180
    while not happened():
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.2)


def check_mining(program: str, folder: str) -> None:
    command = [program, "mine", "demo", "--target", "musk", "--format", "json"]
    printed = subprocess.check_output([*command, "--save", "a.xlsx"], cwd=folder, env=ENVIRONMENT)
    best = json.loads(printed)["rules"][0]
    assert best["labels"] == ["musk"] and best["hits"] > 0, best
    assert zipfile.is_zipfile(f"{folder}/a.xlsx")
    print("mines:", best["text"])


def check_page(client: httpx.Client, path: str) -> None:
    page = client.get(path).raise_for_status()
    assets = set(re.findall(r'(?:src|href)="(/static/[^"]+)"', page.text))
    assert assets, f"{path} loads no script or style"
    for asset in assets:
        assert client.get(asset).raise_for_status().content, asset
    print(f"serves: {path} and its {len(assets)} files")


def check_session(client: httpx.Client) -> str:
    dataset = client.post("/api/datasets/demo").raise_for_status().json()
    wanted = {"dataset_id": dataset["id"], "settings": {"target": "musk"}}
    session = client.post("/api/sessions", json=wanted).raise_for_status().json()
    path = f"/sessions/{session['id']}"
    wait_until("the round ends", lambda: client.get(f"/api{path}").json()["state"] != "running")
    frame = client.get(f"/api{path}").json()
    assert frame["state"] == "paused" and frame["rules"], frame
    return path


def check_server(program: str, folder: str) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    token = secrets.token_urlsafe()
    server = subprocess.Popen(
        [program, "serve", "--no-browser", "--port", str(port), "--home", folder],
        cwd=folder,
        env=ENVIRONMENT | {"SCENTHOUND_TOKEN": token},
        stdout=subprocess.DEVNULL,
    )
    client = httpx.Client(
        base_url=f"http://127.0.0.1:{port}",
        headers={"Authorization": f"Bearer {token}"},
        follow_redirects=True,
        timeout=60,
        trust_env=False,
    )

    def answers() -> bool:
        assert server.poll() is None, "the server stopped"
        try:
            return client.get("/healthz").is_success
        except httpx.ConnectError:
            return False

    try:
        wait_until("the server answers", answers)
        check_page(client, "/")
        check_page(client, check_session(client))
    finally:
        client.close()
        server.terminate()
        server.wait(60)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as elsewhere:
        check_mining(sys.argv[1], elsewhere)
        check_server(sys.argv[1], elsewhere)
