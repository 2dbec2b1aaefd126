"""python -m benchmarks.steering tastes|planted|latency|report --data DIR --records FILE"""

import argparse
import json
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from benchmarks.steering import planted, summary
from benchmarks.steering.sessions import guided
from benchmarks.steering.summary import Record
from benchmarks.steering.tables import TABLES, dataset_of
from benchmarks.steering.trials import calibrate, expert, settings_for, trials
from scenthound.analysis.search import compile_kernels


def _matching(records: list[Record], **wanted: Any) -> list[Record]:
    return [each for each in records if wanted.items() <= each.items()]


def _tastes(options: argparse.Namespace, done: list[Record]) -> Iterator[list[Record]]:
    for seed, table, algorithm in product(range(options.seeds), options.tables, options.algorithms):
        earlier = _matching(done, part="tastes", table=table, algorithm=algorithm)
        if not _matching(earlier, seed=seed):
            variants = {each["taste"]: each["variant"] for each in earlier}
            variants = variants or calibrate(options.data, table, algorithm)
            yield [
                each._asdict() for each in trials(options.data, table, algorithm, seed, variants)
            ]


def _planted(options: argparse.Namespace, done: list[Record]) -> Iterator[list[Record]]:
    for seed, table, algorithm in product(range(options.seeds), planted.SIZES, options.algorithms):
        case = {"table": table, "algorithm": algorithm, "seed": seed}
        if not _matching(done, part="planted", **case):
            with_expert, without = planted.reaches(planted.SIZES[table], algorithm, seed)
            yield [case | {"guided": with_expert, "unguided": without}]


def _latency(options: argparse.Namespace, done: list[Record]) -> Iterator[list[Record]]:
    """One session on olfaction for each taste, on the default number of threads."""
    compile_kernels(steered=True)
    dataset = dataset_of("olfaction", options.data)
    for case in _matching(done, part="tastes", table="olfaction", seed=0):
        settings = settings_for("olfaction", case["algorithm"], 0)
        likes = expert(options.data, "olfaction", case["taste"], case["variant"])
        _, *rounds = guided(dataset, settings.model_copy(update={"threads": None}), likes)
        yield [{"algorithm": case["algorithm"], "seconds": each.seconds} for each in rounds]


def main() -> None:
    parts = {"tastes": _tastes, "planted": _planted, "latency": _latency}
    parser = argparse.ArgumentParser(description="Measures steering with simulated experts.")
    parser.add_argument("part", choices=[*parts, "report"], help="latency needs tastes first")
    parser.add_argument("--data", type=Path, default=Path(), help="the folder of public tables")
    parser.add_argument("--records", type=Path, required=True, help="JSON lines; runs resume")
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--algorithms", nargs="+", default=["mcts", "beam"])
    parser.add_argument("--seconds", type=float, default=float("inf"), help="stop after about this")
    options = parser.parse_args()
    options.records.touch()
    done = [json.loads(line) for line in options.records.read_text().splitlines()]
    if options.part == "report":
        print(summary.report(done))
        return
    deadline = time.monotonic() + options.seconds
    for batch in parts[options.part](options, done):
        records = [{"part": options.part} | each for each in batch]
        done += records
        with options.records.open("a") as file:
            file.write("".join(json.dumps(each) + "\n" for each in records))
        if time.monotonic() > deadline:
            raise SystemExit("Out of time. Run the same command again to go on.")


if __name__ == "__main__":
    main()
