"""Runs every taste for one table, algorithm and seed."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.steering.sessions import best_liked, guided, reranked, share_liked, unguided
from benchmarks.steering.tables import TABLES, dataset_of
from benchmarks.steering.tastes import TASTES, Likes
from scenthound.analysis.settings import Algorithm, Settings

_CALIBRATION_SEEDS = (1_000, 1_001, 1_002)
_WANTED_SHARE = 0.2


class Trial(NamedTuple):
    table: str
    algorithm: str
    seed: int
    taste: str
    variant: str
    shares: list[float]  # of the proposals that the expert truly likes, by round
    unguided_shares: list[float]
    quality: float
    reranked_quality: float
    widely_reranked_quality: float


def settings_for(table: str, algorithm: Algorithm, seed: int) -> Settings:
    return Settings(
        target=TABLES[table].target,
        measure="f1",  # under rfbeta nearly all of the best rules are pure, and tie
        algorithm=algorithm,
        iterations=TABLES[table].iterations if algorithm == "mcts" else None,
        seed=seed,
        threads=1,
    )


def calibrate(data: Path, table: str, algorithm: Algorithm) -> dict[str, str]:
    """Each taste's variant, chosen on unguided sessions alone."""
    dataset = dataset_of(table, data)
    controls = (unguided(dataset, settings_for(table, algorithm, n)) for n in _CALIBRATION_SEEDS)
    rounds = [each for control in controls for each in control.rounds]
    variants = {name: list(taste(TABLES[table], dataset)) for name, taste in TASTES.items()}
    return {
        name: min(options, key=lambda each: abs(share_liked(rounds, each[1]) - _WANTED_SHARE))[0]
        for name, options in variants.items()
        if options
    }


def expert(data: Path, table: str, taste: str, variant: str) -> Likes:
    return dict(TASTES[taste](TABLES[table], dataset_of(table, data)))[variant]


def trials(
    data: Path, table: str, algorithm: Algorithm, seed: int, variants: dict[str, str]
) -> Iterator[Trial]:
    dataset, settings = dataset_of(table, data), settings_for(table, algorithm, seed)
    same, wide = unguided(dataset, settings, settings.top), unguided(dataset, settings)
    for taste, variant in variants.items():
        likes = expert(data, table, taste, variant)
        rounds = list(guided(dataset, settings, likes))
        yield Trial(
            table,
            algorithm,
            seed,
            taste,
            variant,
            [share_liked([each], likes) for each in rounds],
            [share_liked([each], likes) for each in wide.rounds],
            best_liked(rounds, likes, dataset),
            best_liked(list(reranked(same.search, likes)), likes, dataset),
            best_liked(list(reranked(wide.search, likes)), likes, dataset),
        )
