"""`scenthound serve` as a process of its own, on a free loopback port."""

import os
import re
import secrets
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Self

import httpx


class ServerProcess:
    def __init__(
        self, home: Path, database: str | None = None, *options: str, **environment: str
    ) -> None:
        self.token = secrets.token_urlsafe()
        line = [sys.executable, "-m", "scenthound", "serve", "--no-browser", "--port", "0"]
        self.process = subprocess.Popen(
            [*line, "--home", str(home), *options],
            env=os.environ
            | environment
            | {"SCENTHOUND_TOKEN": self.token, "SCENTHOUND_DATABASE": database or ""},
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        assert self.process.stdout
        address = re.search(r"http://[\d.]+:\d+", self.process.stdout.readline())
        if address is None:
            raise RuntimeError("The server did not start.")
        self.url = address[0]
        self.client = httpx.Client(**self.connection(self.token))

    def connection(self, token: str | None) -> dict[str, Any]:
        """The arguments of an httpx client. On plain HTTP, certificates would only cost time."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        plain = {"trust_env": False, "verify": False}
        return {"base_url": self.url, "headers": headers, "timeout": 200, **plain}

    def call(self, method: str, path: str, **request: Any) -> Any:
        return self.client.request(method, path, **request).raise_for_status().json()

    def wait_for_compile(self) -> None:
        while self.call("GET", "/api/status")["compiling"]:
            time.sleep(0.2)

    def stop(self) -> None:
        self.client.close()
        self.process.terminate()
        self.process.communicate()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
