"""Times imports, each in a fresh process, from its start to the finished dataset.

python -m benchmarks.imports --data DIR [--megabytes 10 100] [--shapes counts] [--server]
"""

import argparse
import json
import re
import resource
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

SHAPES = ("measurements", "counts")


def write_table(path: Path, shape: str, megabytes: int) -> None:
    """100 descriptors and a label. Nearly every measurement differs; counts make the most cells."""
    import numpy as np
    import pyarrow as pa
    from pyarrow import csv

    random = np.random.default_rng(0)
    with path.open("wb") as stream:
        while stream.tell() < megabytes * 1_000_000:
            size = (100, 500)
            block = (
                random.normal(size=size).round(6)
                if shape == "measurements"
                else random.poisson(2, size)
            )
            columns = {f"x{position}": values for position, values in enumerate(block)}
            table = pa.table(columns | {"musk": random.integers(0, 2, size[1])})
            csv.write_csv(table, stream, csv.WriteOptions(include_header=stream.tell() == 0))


def import_once(source: str) -> None:
    from scenthound.datasets.load import load

    moments = [time.perf_counter()]
    dataset = load(source, progress=lambda stage, share: moments.append(time.perf_counter()))
    moments.append(time.perf_counter())
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    silence = max(later - earlier for earlier, later in pairwise(moments))
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    print(json.dumps([dataset.rows, megabytes, silence]))


def measure(title: str, source: Path) -> None:
    start = time.perf_counter()
    output = subprocess.check_output([sys.executable, __file__, "--once", str(source)])
    seconds = time.perf_counter() - start
    rows, megabytes, silence = json.loads(output)
    print(f"| {title} | {rows:,} | {seconds:.1f} | {megabytes:.0f} | {silence:.1f} |", flush=True)


def measure_server(path: Path) -> None:
    """Uploads, previews and stores the table, while asking for /healthz every 50 ms."""
    from benchmarks.serving import ServerProcess

    def upload_and_store() -> None:
        with path.open("rb") as table:
            address = (
                "/api/imports/" + client.post("/api/imports", files={"file": table}).json()["id"]
            )
        while not (state := client.get(address).json())["preview"] and not state["error"]:
            time.sleep(0.2)
        client.post(f"{address}/dataset", json={"reading": state["reading"]}).raise_for_status()

    with ServerProcess(Path(mkdtemp(dir=path.parent))) as server:
        client = server.client
        server.wait_for_compile()
        start, waits = time.perf_counter(), []
        with ThreadPoolExecutor(1) as thread:
            work = thread.submit(upload_and_store)
            while not work.done():
                waits.append(client.get("/healthz").elapsed.total_seconds() * 1000)
                time.sleep(0.05)
            work.result()
        peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())
        print(
            f"  through the server: {time.perf_counter() - start:.1f} s,"
            f" {int(peak[1]) / 1e3:.0f} MB;"
            f" /healthz median {statistics.median(waits):.0f} ms, slowest {max(waits):.0f} ms"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="holds pyrfume/arctander_1960")
    parser.add_argument("--megabytes", type=int, nargs="*", default=[10, 100])
    parser.add_argument("--shapes", nargs="*", choices=SHAPES, default=SHAPES)
    parser.add_argument("--server", action="store_true", help="also upload the largest (Linux)")
    parser.add_argument("--once", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.once:
        import_once(arguments.once)
        return
    print(
        "| Input | Rows | Seconds | Peak MB | Longest gap in progress, s |\n|---|---|---|---|---|"
    )
    if arguments.data:
        measure("Arctander, with descriptors", arguments.data / "pyrfume" / "arctander_1960")
    with TemporaryDirectory() as folder:
        for shape in arguments.shapes:
            for megabytes in arguments.megabytes:
                write_table(Path(folder, "table.csv"), shape, megabytes)
                measure(f"{megabytes} MB of {shape}", Path(folder, "table.csv"))
            if arguments.server:
                measure_server(Path(folder, "table.csv"))


if __name__ == "__main__":
    main()
