"""How many planted patterns the top 50 recovers, and how soon."""

import argparse
from collections.abc import Iterator
from typing import Any

from benchmarks.planted import (
    LARGE,
    TARGET,
    Planted,
    completeness,
    planted_boxes,
    planted_categories,
    redundancy,
)
from benchmarks.report import Row, hardware, judged, markdown
from benchmarks.timing import run_search
from scenthound.analysis.settings import Settings
from scenthound.analysis.task import Task

TASK = {"target": TARGET, "top": 50, "min_support": 10, "max_conditions": 5}
SEARCHES: dict[str, dict[str, Any]] = {
    "mcts": {},
    "beam": {"algorithm": "beam"},
    "thesis": {"expand": "gen", "memory_k": 10},  # as in the thesis's section 4.4.9
    "exhaustive": {"algorithm": "exhaustive", "max_overlap": 0.5},  # the true top 50, if complete
}


def measure_on(planted: Planted, floor: float, given: argparse.Namespace) -> Iterator[Row]:
    for measure in given.measures:
        task = Task(planted.dataset, Settings.parse(TASK | {"measure": measure}))
        own = [task.score(pattern, [TARGET]).quality for pattern in planted.patterns]
        for search in given.searches:
            options = TASK | {"measure": measure} | SEARCHES[search]
            run = run_search(planted.dataset, options, within=given.seconds)
            if search == "exhaustive" and not run.complete:
                continue
            rules = run.rules
            covers = [rule.matches(planted.dataset) for rule in rules]
            recovered = completeness(planted.covers, covers)
            last = rules[-1].quality if len(rules) == task.settings.top else 0
            yield {
                "Measure": measure,
                "Search": search,
                "Completeness": judged(f"{recovered:.3f}", recovered >= floor or search != "mcts"),
                "Redundancy": f"{redundancy(covers):.2f}",
                "Patterns that reach the 50th rule": f"{sum(q >= last for q in own)} of {len(own)}",
            }


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.completeness", description=__doc__)
    parser.add_argument("--seconds", type=float, default=10, help="of CPU time for each search")
    parser.add_argument("--seed", type=int, default=0, help="of the tables")
    parser.add_argument("--measures", nargs="+", default=["binomial", "wracc", "f1"])
    parser.add_argument("--searches", nargs="+", choices=SEARCHES, default=["mcts", "exhaustive"])
    given = parser.parse_args(arguments)
    tables = (
        ("Categories", planted_categories(LARGE, given.seed), 0.95),
        ("Boxes", planted_boxes(seed=given.seed), 0.85),
    )
    print(hardware(), end="\n\n")
    print(
        markdown(
            {"Table": f"{name} (floor {floor})", **row}
            for name, planted, floor in tables
            for row in measure_on(planted, floor, given)
        )
    )


if __name__ == "__main__":
    main()
