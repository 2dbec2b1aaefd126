"""Times imports, each in a fresh process, from its start to the finished dataset.

python benchmarks/imports.py --data DIR [--megabytes 10 100] [--shapes measurements counts]
"""

import argparse
import json
import resource
import subprocess
import sys
import time
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="holds pyrfume/arctander_1960")
    parser.add_argument("--megabytes", type=int, nargs="*", default=[10, 100])
    parser.add_argument("--shapes", nargs="*", choices=SHAPES, default=SHAPES)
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


if __name__ == "__main__":
    main()
