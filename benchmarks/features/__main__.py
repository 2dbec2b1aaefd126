"""Times every feature through every interface, and prints the tables of docs/benchmarks.md."""

import argparse
import re
import statistics
import sys
import tempfile
import time
import traceback
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from benchmarks.features.calls import Http
from benchmarks.features.catalogue import FEATURES, SIZES, TARGETS, Feature
from benchmarks.features.commands import CommandLine
from benchmarks.features.driver import Driver
from benchmarks.features.inputs import prepare
from benchmarks.features.library import Library
from benchmarks.features.pages import Browser
from benchmarks.features.site import Site
from benchmarks.report import MISSED, Row, hardware, judged, markdown
from scenthound.analysis.combine import compile_fit
from scenthound.analysis.search import compile_kernels
from scenthound.analysis.settings import Settings

DRIVERS = {"Python": Library, "Command": CommandLine, "HTTP": Http, "Browser": Browser}
FAILED = "**failed**"


@contextmanager
def drivers_on(name: str, data: Path) -> Iterator[dict[str, Driver]]:
    print(f"On {name}:", file=sys.stderr)
    with tempfile.TemporaryDirectory() as folder:
        given = prepare(name, data, Path(folder))
        with closing(Site(given)) as site, closing(Browser(given, site)) as browser:
            drivers = Library(given), CommandLine(given), Http(given, site), browser
            yield dict(zip(DRIVERS, drivers, strict=True))


def measure(feature: Feature, driver: Driver, runs: int, within: float) -> str:
    """The median seconds of so many runs, or of as many as start within so many seconds."""
    samples: list[float] = []
    started = time.perf_counter()
    try:
        while len(samples) < runs and time.perf_counter() - started < within:
            getattr(driver, feature.method)(**feature.arguments)
            samples.append(driver.seconds)
    except Exception:  # One broken feature should not cost the figures of all the others.
        traceback.print_exc()
        cell = FAILED
    else:
        seconds = statistics.median(samples)
        figure = f"{seconds:.{0 if seconds >= 9.95 else 1 if seconds >= 1.995 else 2}f}"
        cell = judged(figure, seconds < feature.limit)
    print(f"  {feature.title}, {type(driver).__name__}: {cell}", file=sys.stderr)
    return cell


def is_asked(feature: Feature, interface: str, asked: argparse.Namespace) -> bool:
    is_offered = hasattr(DRIVERS[interface], feature.method)
    is_named = re.search(asked.only, feature.title, re.IGNORECASE) is not None
    return is_offered and is_named and interface in asked.through


def target_rows(asked: argparse.Namespace) -> Iterator[Row]:
    for name, targets in TARGETS.items():
        with drivers_on(name, asked.data) as drivers:
            for interface, feature in targets:
                if not is_asked(feature, interface, asked):
                    continue
                yield {
                    "Wait": feature.title,
                    "Through": interface,
                    "On": name,
                    "Seconds": measure(feature, drivers[interface], runs=5, within=7),
                    "Limit": f"{feature.limit:g}",
                }


def feature_rows(asked: argparse.Namespace) -> Iterator[Row]:
    cells: dict[tuple[Feature, str], list[str]] = {
        (feature, interface): []
        for interface in DRIVERS
        for feature in FEATURES
        if is_asked(feature, interface, asked)
    }
    for size in (size for size in SIZES if size in asked.on):
        with drivers_on(size, asked.data) as drivers:
            for (feature, interface), figures in cells.items():
                figures.append(measure(feature, drivers[interface], runs=3, within=0.4))
    for feature in FEATURES:
        row = {each: " / ".join(cells.get((feature, each), ())) for each in DRIVERS}
        if any(row.values()):
            yield {"Feature": feature.title} | row


def compile_everything() -> None:
    searches = (Settings(algorithm=each) for each in ("mcts", "beam", "exhaustive", "relevant"))
    compile_kernels(*searches, Settings(preset="thesis"), steered=True)
    compile_fit(Settings())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.features", description=__doc__)
    parts = ("targets", *SIZES)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--only", default="", help="a regular expression on the features' titles")
    parser.add_argument("--on", nargs="+", choices=parts, default=parts)
    parser.add_argument("--through", nargs="+", choices=DRIVERS, default=list(DRIVERS))
    asked = parser.parse_args()
    compile_everything()
    targets = list(target_rows(asked)) if "targets" in asked.on else []
    tables = "\n\n".join(markdown(rows) for rows in (targets, list(feature_rows(asked))) if rows)
    print(hardware(), tables, sep="\n\n")
    raise SystemExit(MISSED in tables or FAILED in tables)


if __name__ == "__main__":
    main()
