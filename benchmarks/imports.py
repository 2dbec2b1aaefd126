"""The time and memory of large imports, in a new process and through a server. Needs Linux."""

import argparse
import os
import statistics
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import pairwise, product
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
from pyarrow import csv

import scenthound
from benchmarks.report import MISSED, Row, duration, hardware, judged, markdown, megabytes
from benchmarks.serving import ServerProcess

SHAPES = ("measurements", "counts")
LIMIT_SECONDS, LIMIT_MEGABYTES = 15, 1000


def write_table(path: Path, shape: str, size: int) -> None:
    """100 descriptors and a label. Nearly every measurement differs; counts make the most cells."""
    random, block = np.random.default_rng(0), (100, 500)
    with path.open("wb") as stream:
        while stream.tell() < size * 1_000_000:
            is_counts = shape == "counts"
            cells = random.poisson(2, block) if is_counts else random.normal(size=block).round(6)
            columns = {f"x{position}": values for position, values in enumerate(cells)}
            table = pa.table(columns | {"musk": random.integers(0, 2, block[1])})
            csv.write_csv(table, stream, csv.WriteOptions(include_header=stream.tell() == 0))


def cost(started: float, pid: int) -> str:
    seconds, peak = time.perf_counter() - started, megabytes(pid, "VmHWM")
    met = seconds < LIMIT_SECONDS and peak < LIMIT_MEGABYTES
    return judged(f"{duration(seconds)}, {peak:.0f} MB", met)


def load_here(path: Path, started: float) -> Row:
    moments: list[float] = []
    dataset = scenthound.load(path, progress=lambda *_: moments.append(time.perf_counter()))
    moments.append(time.perf_counter())
    return {
        "Rows": f"{dataset.rows:,}",
        "In a new process": cost(started, os.getpid()),
        "Longest gap in progress": duration(max(b - a for a, b in pairwise(moments))),
    }


def in_a_new_process(path: Path) -> Row:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(load_here, path, time.perf_counter()).result()


def preview_and_store(server: ServerProcess, path: Path) -> None:
    with path.open("rb") as table:
        address = f"/api/imports/{server.call('POST', '/api/imports', files={'file': table})['id']}"
    while not (state := server.call("GET", address))["preview"] and not state["error"]:
        time.sleep(0.2)
    server.call("POST", f"{address}/dataset", json={"reading": state["reading"]})


def through_a_server(path: Path) -> Row:
    with ServerProcess(path.with_name("home")) as server, ThreadPoolExecutor(1) as thread:
        server.wait_for_compile()
        started, waits = time.perf_counter(), []
        work = thread.submit(preview_and_store, server, path)
        while not work.done():
            waits.append(server.client.get("/healthz").elapsed.total_seconds())
            time.sleep(0.05)
        work.result()
        return {
            "Through a server": cost(started, server.process.pid),
            "`/healthz` median": duration(statistics.median(waits)),
            "Slowest": duration(max(waits)),
        }


def measure(shape: str, size: int) -> Row:
    with TemporaryDirectory() as folder:
        write_table(path := Path(folder, "table.csv"), shape, size)
        return {"CSV": f"{size} MB of {shape}", **in_a_new_process(path), **through_a_server(path)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, nargs="+", default=[10, 100])
    sizes = parser.parse_args().megabytes
    table = markdown(measure(shape, size) for shape, size in product(SHAPES, sizes))
    print(hardware(), table, sep="\n\n")
    raise SystemExit(MISSED in table)


if __name__ == "__main__":
    main()
