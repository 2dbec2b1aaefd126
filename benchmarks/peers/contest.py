"""One table and the programs that run on it. Each runs once, when its result is first wanted."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from benchmarks.peers import programs
from benchmarks.peers.scoring import Found, diverse, found_from, quality
from benchmarks.tables import Table
from benchmarks.timing import fastest, run_search
from scenthound.datasets.dataset import Dataset


@dataclass(frozen=True)
class Peers:
    """None stands for a peer whose path was not given."""

    subdisc: programs.Worker | None = None
    pysubgroup: programs.Worker | None = None
    subgroup_web: programs.Worker | None = None
    mcts4dm: Path | None = None
    elmmut: Path | None = None


@dataclass(frozen=True)
class Contest:
    table: Table
    data: Path
    peers: Peers

    @cached_property
    def dataset(self) -> Dataset:
        return self.table.load(self.data)

    def best(self, found: Found) -> float:
        positives = self.dataset.labels[self.table.target]
        covers = [cover for cover in found.covers if cover.sum() >= self.table.min_support]
        return max((quality(cover, positives, self.table.measure) for cover in covers), default=0)

    def diverse(self, found: Found, overlap: float = 0.5) -> list[float]:
        positives = self.dataset.labels[self.table.target]
        return diverse(found.covers, positives, self.table.measure, overlap)

    def ours(self, **options: Any) -> Found:
        run = fastest(lambda: run_search(self.dataset, self.table.options(**options)))
        return found_from(run.rules, self.dataset, run.seconds)

    def one_second(self, **options: Any) -> Found:
        run = run_search(self.dataset, self.table.options(**options), within=1)
        return found_from(run.rules, self.dataset, run.seconds)

    def theirs(self, worker: programs.Worker, **options: Any) -> Found:
        return fastest(lambda: worker.run(self.table, self.dataset, **options))

    @cached_property
    def mcts4dm(self) -> Found | None:
        home = self.peers.mcts4dm
        return programs.mcts4dm(home, self.table, self.dataset) if home else None

    @cached_property
    def subdisc(self) -> Found | None:
        """Its better setting for this table: the higher quality, then the shorter time."""
        if not (worker := self.peers.subdisc):
            return None
        strategies = ["NUMERIC_BEST"] + ([] if self.table.categorical else ["NUMERIC_INTERVALS"])
        results = [self.theirs(worker, strategy=strategy) for strategy in strategies]
        return max(results, key=lambda found: (round(self.best(found), 9), -found.seconds))

    @cached_property
    def subgroup_web(self) -> Found | None:
        worker = self.peers.subgroup_web
        return self.theirs(worker) if worker and self.table.measure == "wracc" else None
