"""The ablation of the default MCTS: each tactic changed alone."""

import argparse
import time
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.completeness import TASK
from benchmarks.planted import LARGE, Planted, completeness, planted_boxes, planted_categories
from benchmarks.report import Row, hardware, markdown
from benchmarks.tables import TABLES, Table
from scenthound.analysis.rules import Rule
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
    "No limit on widening": Tactics(widening=1e9),
}


def rules_found(
    dataset: Dataset, options: dict[str, Any], tactics: Tactics, seed: int
) -> list[Rule]:
    search = Search(dataset, Settings.parse(options))
    search.miner = Mcts(search.space.problem, seed, Budget(tactics=tactics))
    end = time.process_time() + SECONDS
    while time.process_time() < end:
        search.step()
    return search.rules()


def shares(table: Table, dataset: Dataset, tactics: Tactics, seed: int) -> tuple[float, float]:
    """The best rule and the diverse top 10, as shares of the table's records."""
    rules = rules_found(dataset, table.options(top=10, keep_dominated=True), tactics, seed)
    qualities = [rule.quality for rule in rules]
    return qualities[0] / table.best_known, sum(qualities) / 10 / table.diverse_reference


def recovered(planted: Planted, tactics: Tactics, seed: int) -> float:
    rules = rules_found(planted.dataset, TASK | {"measure": "binomial"}, tactics, seed)
    return completeness(planted.covers, [rule.matches(planted.dataset) for rule in rules])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    compile_kernels(Settings())
    tables = [(table, table.load(data)) for table in TABLES.values() if table.wide]
    plantings = {"Categories": planted_categories(LARGE, 0), "Boxes": planted_boxes(seed=0)}
    rows: list[Row] = []
    for name, tactics in VARIANTS.items():
        runs = [shares(*table, tactics, seed) for table in tables for seed in range(SEEDS)]
        best, diverse = np.mean(runs, axis=0)
        row = {"Tactics": name, "Best rule": f"{best:.1%}", "Diverse top 10": f"{diverse:.1%}"}
        for heading, planted in plantings.items():
            row[heading] = (
                f"{np.mean([recovered(planted, tactics, seed) for seed in range(SEEDS)]):.2f}"
            )
        rows.append(row)
    print(f"Measured on {hardware()}.\n\n{markdown(rows)}")


if __name__ == "__main__":
    main()
