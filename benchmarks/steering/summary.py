"""The records as Markdown tables, each target with its verdict."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from benchmarks.report import Row, duration, hardware, judged, markdown

Record = dict[str, Any]


def _grouped(records: list[Record], part: str, *keys: str) -> dict[tuple[str, ...], list[Record]]:
    groups = defaultdict(list)
    for each in records:
        if each["part"] == part:
            groups[tuple(each[key] for key in keys)].append(each)
    return groups


def _taste_row(trials: list[Record]) -> Row:
    def mean(field: str) -> Any:
        return np.mean([each[field] for each in trials], axis=0)

    unguided, late = mean("unguided_shares").mean(), mean("shares")[-2:].mean()
    in_band = 0.1 <= round(unguided, 2) <= 0.35
    quality, same, wide = map(mean, ("quality", "reranked_quality", "widely_reranked_quality"))
    return {
        "Taste": trials[0]["taste"],
        "Likes a rule with": trials[0]["variant"],
        "Unguided": f"{unguided:.0%}" + ("" if in_band else " (outside 10–35%)"),
        "Rounds 4–5": judged(f"{late:.0%}", late >= max(0.5, 2 * unguided)),
        "Liked top 10": f"{quality:.3f}",
        "Re-ranked": judged(f"{same:.3f}", quality > same),
        "Re-ranked, wide": judged(f"{wide:.3f}", quality > wide),
    }


def _sections(records: list[Record]) -> Iterator[str]:
    for (table, algorithm), own in _grouped(records, "tastes", "table", "algorithm").items():
        yield f"### {table}, {algorithm} ({len({each['seed'] for each in own})} seeds)"
        yield markdown(map(_taste_row, _grouped(own, "tastes", "taste").values()))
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
