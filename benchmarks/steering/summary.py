"""The records as Markdown tables, each target with its verdict."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import starmap
from typing import Any, NamedTuple

import numpy as np

from benchmarks.report import Row, duration, hardware, judged, markdown
from benchmarks.steering.tastes import HELD_OUT

Record = dict[str, Any]


def _grouped(records: list[Record], part: str, *keys: str) -> dict[tuple[str, ...], list[Record]]:
    groups = defaultdict(list)
    for each in records:
        if each["part"] == part:
            groups[tuple(each[key] for key in keys)].append(each)
    return groups


class Case(NamedTuple):
    """One taste on one table with one search: the means over its seeds."""

    taste: str
    variant: str
    unguided: float
    late: float
    quality: float
    reranked: float
    widely_reranked: float

    @property
    def in_band(self) -> bool:
        return 0.1 <= round(self.unguided, 2) <= 0.35

    @property
    def is_liked(self) -> bool:
        return self.late >= max(0.5, 2 * self.unguided)


def _case(trials: list[Record]) -> Case:
    def mean(field: str) -> Any:
        return np.mean([each[field] for each in trials], axis=0)

    shares = mean("unguided_shares").mean(), mean("shares")[-2:].mean()
    qualities = map(mean, ("quality", "reranked_quality", "widely_reranked_quality"))
    return Case(trials[0]["taste"], trials[0]["variant"], *shares, *qualities)


def _case_row(case: Case) -> Row:
    wide = case.widely_reranked
    return {
        "Taste": case.taste,
        "Likes a rule with": case.variant,
        "Unguided": f"{case.unguided:.0%}" + ("" if case.in_band else " (outside 10–35%)"),
        "Rounds 4–5": judged(f"{case.late:.0%}", case.is_liked),
        "Liked top 10": f"{case.quality:.3f}",
        "Re-ranked": judged(f"{case.reranked:.3f}", case.quality > case.reranked),
        "Re-ranked, wide": f"{wide:.3f}" + ("" if case.quality > wide else " (higher)"),
    }


def _overview_row(name: str, cases: list[Case]) -> Row:
    def count(holds: Callable[[Case], bool]) -> str:
        return f"{sum(map(holds, cases))} of {len(cases)}"

    return {
        "Tastes within 10–35%": name,
        "Unguided": f"{np.mean([case.unguided for case in cases]):.0%}",
        "Rounds 4–5": f"{np.mean([case.late for case in cases]):.0%}",
        "Target met": count(lambda case: case.is_liked),
        "80% reached": count(lambda case: case.late >= 0.8),
        "Beats re-ranking": count(lambda case: case.quality > case.reranked),
        "Beats the wide one": count(lambda case: case.quality > case.widely_reranked),
    }


def _sections(records: list[Record]) -> Iterator[str]:
    cases: dict[str, list[Case]] = {}
    for names, own in sorted(_grouped(records, "tastes", "table", "algorithm").items()):
        name = f"{', '.join(names)} ({len({each['seed'] for each in own})} seeds)"
        cases[name] = list(map(_case, _grouped(own, "tastes", "taste").values()))
    if cases:
        counted = {name: [case for case in own if case.in_band] for name, own in cases.items()}
        counted["all"] = [case for own in counted.values() for case in own]
        counted["held out"] = [case for case in counted["all"] if case.taste in HELD_OUT]
        yield from ("### Overview", markdown(starmap(_overview_row, counted.items())))
    for name, own_cases in cases.items():
        yield from (f"### {name}", markdown(map(_case_row, own_cases)))
    planted = []
    for (table, algorithm), own in _grouped(records, "planted", "table", "algorithm").items():
        guided, unguided = (sum(each[name] for each in own) for name in ("guided", "unguided"))
        reached = judged(f"{guided} of {len(own)}", guided >= 0.8 * len(own))
        case = {"Table": table, "Search": algorithm}
        planted.append(case | {"With the expert": reached, "Unguided": f"{unguided} of {len(own)}"})
    if planted:
        yield from ("### The planted rule", markdown(planted))
    latency = []
    for (algorithm,), own in _grouped(records, "latency", "algorithm").items():
        seconds = [each["seconds"] for each in own]
        latency.append(
            {
                "Search": algorithm,
                "Rounds": str(len(own)),
                "Median": duration(float(np.median(seconds))),
                "Slowest": judged(duration(max(seconds)), max(seconds) < 0.5),
            }
        )
    if latency:
        yield from (f"### From click to proposals ({hardware()})", markdown(latency))


def report(records: list[Record]) -> str:
    return "\n\n".join(_sections(records))
