"""The thesis's preset with one policy changed at a time."""

import argparse
from pathlib import Path
from statistics import fmean, geometric_mean
from typing import Any

from benchmarks.report import Row, hardware, markdown
from benchmarks.tables import TABLES, Table
from benchmarks.timing import run_search
from scenthound.cli.options import flag
from scenthound.datasets.dataset import Dataset

CHANGES: list[dict[str, Any]] = [
    {"preset": "thesis"},
    *({"select": each} for each in ("ucb1", "uct", "ucb1-tuned", "dfs-uct")),
    *({"expand": each} for each in ("direct", "gen")),
    *({"duplicates": each} for each in ("none", "lectic")),
    *({"roll_out": each} for each in ("naive", "direct-freq")),
    *({"reward": each} for each in ("terminal", "random", "mean", "top-k-mean")),
    *({"memory": each} for each in ("none", "all")),
    *({"update": each} for each in ("mean", "top-k-mean")),
    {"widening": 2},
    {"widening": 2, "rave": True},
    {"select": "ucb1-tuned", "widening": 2, "rave": True},
]
NUMERIC = ["breast_cancer", "cal500", "emotions", "ionosphere", "olfaction"]


def try_change(
    change: dict[str, Any], tables: list[tuple[Table, Dataset]], given: argparse.Namespace
) -> Row:
    best, diverse, rates = [], [], []
    for table, dataset in tables:
        for seed in range(given.seeds):
            budget = {"iterations": given.iterations, "trees": 1, "seed": seed}
            run = run_search(dataset, table.options(keep_dominated=True, **budget | change))
            qualities = [rule.quality for rule in run.rules]
            best.append(max(qualities, default=0) / table.best_known)
            diverse.append(sum(qualities[:10]) / 10 / table.diverse_reference)
            rates.append(run.iterations / run.seconds)
    options = (
        flag(name) + ("" if value is True else f" {value}") for name, value in change.items()
    )
    return {
        "Options": f"`{' '.join(options)}`",
        "Best rule": f"{fmean(best):.0%}",
        "Diverse top 10": f"{fmean(diverse):.0%}",
        "Iterations a second": f"{round(geometric_mean(rates), -3):,.0f}",
    }


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.ablation", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds benchmarks/")
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=NUMERIC)
    parser.add_argument("--iterations", type=int, default=10_000)
    parser.add_argument("--seeds", type=int, default=3)
    given = parser.parse_args(arguments)
    tables = [(TABLES[name], TABLES[name].load(given.data)) for name in given.tables]
    print(hardware(), end="\n\n")
    print(markdown(try_change(change, tables, given) for change in CHANGES))


if __name__ == "__main__":
    main()
