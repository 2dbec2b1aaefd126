"""Empty databases of both kinds. PostgreSQL is a real cluster of the tests' own, on loopback."""

import atexit
import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import pytest

_numbers = itertools.count()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Cluster:
    def __init__(self, programs):
        self.programs, self.port = programs, free_port()
        # Not under pytest's folder: PostgreSQL refuses to run as root, and could not enter it.
        self.folder = Path(tempfile.mkdtemp(prefix="scenthound-postgres-"))
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        atexit.register(self.remove)
        self._run("initdb", "-U", "tests", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()

    def _run(self, program, *arguments, check=True):
        line = [self.programs / program, "-D", self.folder / "data", *arguments]
        subprocess.run(line, user=self.user, cwd=self.folder, check=check, capture_output=True)

    def start(self):
        # -F: only the process is ever crashed, and syncing a cluster after that takes long.
        options = f"-F -h 127.0.0.1 -p {self.port} -k {self.folder}"
        self._run("pg_ctl", "start", "-w", "-o", options, "-l", self.folder / "log")

    def stop(self, check=True):
        """As a crash would, with no checkpoint."""
        self._run("pg_ctl", "stop", "-m", "immediate", check=check)

    def remove(self):
        self.stop(check=False)
        shutil.rmtree(self.folder)

    def new_database(self, encoding="UTF8"):
        import psycopg

        address, name = f"postgresql://tests@127.0.0.1:{self.port}", f"test{next(_numbers)}"
        with psycopg.connect(f"{address}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
        return f"{address}/{name}"


@cache
def cluster():
    found = [shutil.which("initdb"), *Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    if not any(found):
        assert os.environ.get("SCENTHOUND_TEST_POSTGRES") != "required", "initdb is not installed"
        pytest.skip("PostgreSQL is not installed")
    return Cluster(Path(next(filter(None, found))).resolve().parent)


KINDS = ["sqlite", "postgresql"]


def new_database(kind, folder):
    if kind == "sqlite":
        return f"sqlite:///{folder}/test{next(_numbers)}.db"
    return cluster().new_database()


@pytest.fixture(params=KINDS)
def database(request, tmp_path):
    return new_database(request.param, tmp_path)
