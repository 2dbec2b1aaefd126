"""A real scheduler and two worker processes, all on loopback."""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from scenthound.analysis import cluster
from scenthound.analysis.atlas.mapping import atlas
from scenthound.analysis.batch import Batch
from scenthound.analysis.combine import combine
from scenthound.analysis.mine import mine
from scenthound.analysis.settings import Settings
from scenthound.errors import InputError
from tests.validation.tables import QUICK, planted, timeless
from tests.web.servers import eventually

distributed = pytest.importorskip("distributed")
LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    """A client, and the workers' processes."""
    folder = tmp_path_factory.mktemp("dask")
    environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(folder)}
    with ExitStack() as stack:

        def start(role, *arguments):
            command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *arguments, *LOOPBACK]
            process = stack.enter_context(subprocess.Popen(command, env=environment))
            stack.callback(process.kill)
            return process

        card = Path(folder, "scheduler.json")
        start("scheduler", "--port", "0", "--scheduler-file", str(card))
        eventually(lambda: card.exists() and card.read_text().endswith("}"))
        address = json.loads(card.read_text())["address"]
        assert address.startswith("tcp://127.0.0.1:")
        workers = [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        client = stack.enter_context(distributed.Client(address, set_as_default=False))
        client.wait_for_workers(2, timeout=100)
        yield client, workers


def test_results_equal_the_local_ones_and_the_data_is_sent_once(running):
    client, _ = running
    dataset, remote = planted(0), Batch(client.scheduler.address)
    every, musk = Settings(**QUICK), Settings(target="musk", **QUICK)
    local = mine(dataset, every).validation
    with distributed.get_task_stream(client) as stream:
        assert mine(dataset, every, batch=remote).validation == local
    tasks = [str(each["key"]) for each in stream.data]
    assert sum("kept" in each for each in tasks) == 1 and len(tasks) == 1 + 24
    assert combine(dataset, musk).validation == combine(dataset, musk, batch=remote).validation


def test_a_killed_worker_changes_nothing(running):
    client, workers = running
    dataset, settings = planted(1), Settings(**QUICK)
    local, killed_at = atlas(dataset, settings), []

    def kill_the_holder_of_the_data(done, total):
        busy = [address for address, tasks in client.processing().items() if tasks]
        holders = [each for each in busy if "kept" in str(client.has_what().get(each))]
        if holders and not killed_at:
            pid = client.run(os.getpid, workers=holders[:1])[holders[0]]
            next(worker for worker in workers if worker.pid == pid).kill()
            killed_at.append(done)

    found = atlas(
        dataset, settings, batch=Batch(client.scheduler.address, kill_the_holder_of_the_data)
    )
    assert killed_at[0] < 3 and len(client.nthreads()) == 1
    assert timeless(found.labels) == timeless(local.labels)


def test_an_address_without_a_scheduler_is_refused_in_words(monkeypatch):
    monkeypatch.setattr(cluster, "WAIT_SECONDS", 0.3)
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        batch = Batch(f"tcp://127.0.0.1:{own.getsockname()[1]}")
        with pytest.raises(InputError, match="No Dask scheduler answers"):
            mine(planted(0), Settings(**QUICK), batch=batch)
