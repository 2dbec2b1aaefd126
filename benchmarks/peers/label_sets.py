"""The comparison on sets of labels."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from benchmarks.peers.contest import Contest
from benchmarks.peers.one_label import ROUNDING
from benchmarks.peers.programs import BEAM_WIDTH, LABEL_SET_TASK, elmmut
from benchmarks.peers.scoring import Found, found_from, relative_f_beta
from benchmarks.report import Row, duration, judged, times
from benchmarks.timing import run_search
from scenthound.datasets.dataset import Dataset
from scenthound.datasets.load import load

# xβ and lβ, as the authors of ELMMut set them.
_BETAS = {"cal500": (200, 90), "emotions": (188, 20)}


@dataclass(frozen=True)
class _Task:
    file: Path
    x_beta: float
    l_beta: float

    @cached_property
    def dataset(self) -> Dataset:
        return load(self.file, labels=[str(self.file.with_suffix(".xml"))])

    def best(self, found: Found) -> float:
        scores = [0.0]
        for cover, labels in zip(found.covers, found.label_sets, strict=True):
            positives = np.logical_and.reduce([self.dataset.labels[label] for label in labels])
            scores.append(relative_f_beta(cover, positives, self.x_beta, self.l_beta))
        return max(scores)

    def matches(self, ours: Found, theirs: Found) -> bool:
        as_many = len(set(ours.label_sets)) >= len(set(theirs.label_sets))
        return as_many and self.best(ours) >= self.best(theirs) - ROUNDING

    def chase(self, theirs: Found, algorithm: str) -> Found:
        """Searches until it matches the peer, for at most a third of the peer's time."""
        options = LABEL_SET_TASK | {
            "algorithm": algorithm,
            "measure": "rfbeta",
            "x_beta": self.x_beta,
            "l_beta": self.l_beta,
            "max_labels": 10,
            "beam_width": BEAM_WIDTH,
        }
        run = run_search(
            self.dataset,
            options,
            within=theirs.seconds / 3,
            until=lambda rules: self.matches(found_from(rules, self.dataset), theirs),
        )
        return found_from(run.rules, self.dataset, run.seconds)

    def summary(self, found: Found) -> str:
        sets = len(set(found.label_sets))
        return f"{self.best(found):.4f}, {sets} label sets, in {duration(found.seconds)}"


def label_sets(contests: list[Contest]) -> Iterator[Row]:
    """Label sets, until the search matches ELMMut's best RFβ and its number of label sets

    Floor: 10× sooner.
    """
    for contest in contests:
        name, home = contest.table.name, contest.peers.elmmut
        if name not in _BETAS or not home:
            continue
        task = _Task(contest.data / "multilabel" / f"{name}.arff", *_BETAS[name])
        theirs = elmmut(home, task.dataset, task.x_beta, task.l_beta)
        for algorithm in ("mcts", "beam"):
            ours = task.chase(theirs, algorithm)
            reached = task.matches(ours, theirs)
            yield {
                "Table": name,
                "Search": algorithm,
                "Scenthound": judged(task.summary(ours), reached),
                "ELMMut": task.summary(theirs),
                "Sooner": times(theirs.seconds / ours.seconds, 10) if reached else None,
            }
