"""The ablation of the default MCTS: each tactic changed alone, on the wide tables."""

import argparse
import time
from pathlib import Path

import numpy as np

from benchmarks.report import Row, hardware, markdown
from benchmarks.tables import TABLES, Table
from scenthound.analysis.search import Search, compile_kernels
from scenthound.analysis.settings import Settings
from scenthound.datasets.dataset import Dataset
from scenthound_miners.mcts import Budget, Mcts
from scenthound_miners.playout import Tactics

SECONDS, SEEDS = 0.25, 5
VARIANTS = {
    "Default": Tactics(),
    "No polish": Tactics(polished=0.0),
    "No annealing": Tactics(annealing=0.0),
    "No roll-outs on uncovered positives": Tactics(away=0.0),
    "Neither of those two": Tactics(annealing=0.0, away=0.0),
    "Roll-outs keep no chosen positive": Tactics(anchored=False),
    "No RAVE": Tactics(rave_pull=0.0),
    "No limit on widening": Tactics(widening=1e9),
}


def shares(table: Table, dataset: Dataset, tactics: Tactics, seed: int) -> tuple[float, float]:
    """The best rule and the diverse top 10, as shares of the table's records."""
    search = Search(dataset, Settings.parse(table.options(top=10, keep_dominated=True)))
    search.miner = Mcts(search.space.problem, seed, Budget(tactics=tactics))
    end = time.process_time() + SECONDS
    while time.process_time() < end:
        search.step()
    qualities = [rule.quality for rule in search.rules()]
    return qualities[0] / table.best_known, sum(qualities) / 10 / table.diverse_reference


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    compile_kernels(Settings())
    tables = [(table, table.load(data)) for table in TABLES.values() if table.wide]
    rows: list[Row] = []
    for name, tactics in VARIANTS.items():
        runs = [shares(*table, tactics, seed) for table in tables for seed in range(SEEDS)]
        best, diverse = np.mean(runs, axis=0)
        rows.append(
            {"Tactics": name, "Best rule": f"{best:.1%}", "Diverse top 10": f"{diverse:.1%}"}
        )
    print(f"Measured on {hardware()}.\n\n{markdown(rows)}")


if __name__ == "__main__":
    main()
