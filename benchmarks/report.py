"""Prints measurements as Markdown tables, each floor with its verdict."""

import os
import platform
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

# A row maps headings to cells. None is a figure that was not measured.
Row = Mapping[str, str | None]
MISSED = "**missed**"


def judged(figure: str, met: bool) -> str:
    return figure if met else f"{figure} {MISSED}"


def times(ratio: float, floor: float) -> str:
    return judged(f"{ratio:,.0f}×" if ratio >= 100 else f"{ratio:.1f}×", ratio >= floor)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def markdown(rows: Iterable[Row]) -> str:
    """A column in which nothing was measured is left out."""
    rows = list(rows)
    every = dict.fromkeys(heading for row in rows for heading in row)
    headings = [heading for heading in every if any(row.get(heading) for row in rows)]
    lines = [headings, ["---"] * len(headings)]
    lines += [[row.get(heading) or "" for heading in headings] for row in rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def hardware() -> str:
    details = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", details.read_text()) if details.exists() else None
    processor = model[1] if model else platform.machine()
    return f"{processor}, {os.cpu_count()} cores, Python {platform.python_version()}"


def megabytes(pid: int, field: str) -> float:
    """A process's memory on Linux: `VmRSS` now, or `VmHWM` at its peak."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) * 1024 / 1e6
