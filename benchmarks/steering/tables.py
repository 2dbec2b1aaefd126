"""The tables that the simulated experts work on, and what an expert might care for in each."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from scenthound.datasets.dataset import Dataset
from scenthound.datasets.load import load


@dataclass(frozen=True)
class Table:
    source: str
    target: str | None
    topics: dict[str, str]  # groups of columns, as patterns on their names
    traits: tuple[str, ...]  # columns whose high or low values mark a kind of row
    label_sets: tuple[tuple[str, ...], ...] = ()
    iterations: int | None = None  # a round of MCTS, where the default would take too long


TABLES = {
    "olfaction": Table(
        "benchmarks/olfaction.csv",
        "musk",
        {
            "rings": r"nCIC|nR0\d|nCr.",
            "aromaticity": r"ARR|nAB|nCar|nCb.",
            "oxygen": r"nO|O%|nHAcc|nHet|TPSA.*|n(R|Ar)(CO|OR|OH|COOR|CHO)",
            "composition": r".%",
            "unsaturation": r"nBM|nDB|Uc|Ui|nCsp2|nR=C.|nCconj",
            "size": r"MW|Sv|Se|nAT|nSK|nBT|nC|nH|SAtot",
        },
        ("nCar", "nCq", "nO", "MW"),
    ),
    "demo": Table(
        "demo",
        None,
        {
            "size": r"molecular weight|heavy atoms|bonds|molecule length|(carbon|hydrogen) atoms",
            "polarity": r"logP|polar surface area|H-bond.*|oxygen atoms|heteroatoms",
            "rings": r".*ring.*|macrocycles|heterocycles|(bridgehead|spiro|fused) atoms",
            "branching": r"(tertiary|quaternary) carbons|(methyl|gem-|isopropyl|tert-).*groups",
            "oxygen groups": r".*(aldehydes|ketones|esters|lactones|alcohols|ethers|acids|phenols)",
        },
        ("aromatic rings", "aliphatic rings", "molecular weight", "logP"),
        (
            ("floral", "rose", "jasmine", "violet"),
            ("fruity", "apple", "berry", "citrus"),
            ("woody", "amber", "musk", "earthy"),
            ("green", "herbal", "mint", "camphor", "fatty"),
            ("vanilla", "caramel", "honey", "creamy", "balsamic", "almond"),
        ),
    ),
    "emotions": Table(
        "multilabel/emotions.arff",
        None,
        {
            "rhythm": r"BH.*",
            "brightness": r".*(Centroid|Rolloff)",
            "flux": r".*Flux",
            "fine timbre": r".*MFCC_(9|1\d)",
            "coarse timbre": r".*MFCC_[01]",
            "changes of spread": r"Std_Acc1298_Std.*",
            "mean timbre": r"Mean_Acc1298_Mean.*",
        },
        ("Mean_Acc1298_Mean_Mem40_Centroid", "Mean_Acc1298_Mean_Mem40_MFCC_0", "BHSUM3"),
        (
            ("amazed-suprised", "happy-pleased"),
            ("sad-lonely", "quiet-still"),
            ("angry-aggresive", "amazed-suprised"),
            ("sad-lonely", "angry-aggresive"),
            ("relaxing-calm", "happy-pleased"),
            ("quiet-still",),
            ("angry-aggresive",),
        ),
        iterations=500,
    ),
}


@cache
def dataset_of(name: str, data: Path) -> Dataset:
    table = TABLES[name]
    if table.source == "demo":
        return load("demo")
    return load(data / table.source, target=table.target)
