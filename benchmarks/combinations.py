"""Combinations on Arctander's atlas, and beside those of the thesis."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import scenthound
from benchmarks.report import Row, duration, hardware, judged, markdown
from scenthound.analysis.combining.trade_offs import find_trade_offs
from scenthound.analysis.goal import Goal
from scenthound.analysis.settings import Settings
from scenthound.datasets.dataset import Dataset

# Bosc 2017, section 6.4.2, under Arctander's names: rules, recall, false-positive rate.
THESIS = {
    "camphoraceous": (3, 0.44, 0.0006),
    "minty": (3, 0.32, 0.0006),
    "ethereal": (3, 0.35, 0),
    "gassy": (3, 0.36, 0.0036),
    "citrus": (3, 0.42, 0.0024),
    "waxy": (3, 0.43, 0),
    "pineapple": (3, 0.48, 0),
    "medicinal": (3, 0.49, 0.003),
    "honey": (4, 0.54, 0.0006),
    "sour": (3, 0.56, 0.0036),
}


def musk(arctander: Dataset) -> Iterator[Row]:
    for seed in range(5):
        found = scenthound.combine(arctander, target="musky", seed=seed, no_validate=True)
        counts, seconds = found.counts, found.search_seconds
        yield {
            "Seed": str(seed),
            "Rules": judged(str(len(found.rules)), len(found.rules) <= 3),
            "Hits": f"{counts.hits} of {counts.positives}",
            "False alarms": str(counts.support - counts.hits),
            "F1 on the mined rows": judged(f"{counts.f1:.3f}", counts.f1 >= 0.7),
            "Search": judged(duration(seconds), seconds < 5),
        }


def thesis(arctander: Dataset) -> Iterator[Row]:
    for odor, (rules, recall, rate) in THESIS.items():
        yield {
            "Odor": odor,
            "Molecules": str(arctander.labels[odor].sum()),
            "Rules": str(rules),
            "Thesis": f"{recall:.0%} at {rate:.2%}",
        } | {
            f"Up to {length} conditions": recall_at(arctander, odor, rules, length, rate)
            for length in (3, 7)
        }


def recall_at(dataset: Dataset, odor: str, rules: int, length: int, rate: float) -> str:
    """The front's most recall within this false-positive rate, or else its most precise point."""
    goal = Goal(dataset, [odor])
    front = find_trade_offs(goal, Settings(min_support=5, max_conditions=length), rules, []).front
    negatives = dataset.rows - int(goal.positives.sum())
    counts = (point.counts for point in front.points)
    points = [(each.recall, (each.support - each.hits) / negatives) for each in counts]
    recall, reached = max((point for point in points if point[1] <= rate), default=points[0])
    return f"{recall:.0%} at {reached:.2%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    arctander = scenthound.load(parser.parse_args().data / "pyrfume" / "arctander_1960")
    print(hardware(), markdown(musk(arctander)), markdown(thesis(arctander)), sep="\n\n")


if __name__ == "__main__":
    main()
