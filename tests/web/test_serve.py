"""`scenthound serve`, as a person starts and stops it."""

import os
import re
import signal
import subprocess
import sys

import httpx

from tests.cli.running import cli  # noqa: F401
from tests.sessions.tables import Remote
from tests.web.servers import TOKEN


def test_serve_prints_one_link_logs_no_token_and_stops_on_ctrl_c(tmp_path, cli):  # noqa: F811
    options = {"SCENTHOUND_HOME": str(tmp_path), "SCENTHOUND_TOKEN": TOKEN}
    process = subprocess.Popen(
        [sys.executable, "-m", "scenthound", "serve", "--port", "0", "--no-browser"],
        env=os.environ | options,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    try:
        greeting = "".join(process.stdout.readline() for _ in range(4))
        link, url, port = re.search(r"((http://127.0.0.1:(\d+))/\?token=\S+)", greeting).groups()
        with httpx.Client(base_url=url, timeout=200, trust_env=False) as browser:
            assert browser.get(link, follow_redirects=True).status_code == 200
            assert browser.get(f"/?token={TOKEN}").status_code == 303
            session = Remote.start(browser, guided=False, iterations=10**9)
        assert "Another Scenthound server" in cli("serve", "--home", tmp_path, "--port", 0).err
        assert "is in use" in cli("serve", "--home", tmp_path / "other", "--port", port).err
        assert "postgresql://" in cli("serve", "--database", "lab.db", "--port", 0).err
        with session.watch(headers={"Authorization": f"Bearer {TOKEN}"}) as socket:
            socket.recv()
            process.send_signal(signal.SIGINT)
            afterwards = process.communicate(timeout=100)[0]
    finally:
        process.kill()
    assert (process.returncode, afterwards) == (0, "") and TOKEN not in greeting
    assert str(tmp_path / "scenthound.db") in greeting
    assert (tmp_path / "scenthound.db").stat().st_mode & 0o077 == 0
