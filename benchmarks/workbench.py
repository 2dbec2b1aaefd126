"""The workbench on Arctander's atlas and on a large table.

    python -m benchmarks.workbench --data ../shared/data [--only musk|thesis|edits|large]

Times in the browser run from the event's own timestamp to the first frame that holds the result.
"""

import argparse
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import Page, sync_playwright

import scenthound
from benchmarks.browser import row, stopwatch
from benchmarks.report import Row, duration, hardware, judged, markdown
from benchmarks.serving import ServerProcess
from scenthound.analysis.combining.trade_offs import find_trade_offs
from scenthound.analysis.goal import Goal
from scenthound.analysis.settings import Settings
from scenthound.datasets.dataset import Dataset

EDITS = 12
LARGE_ROWS, LARGE_COLUMNS = 100_000, 30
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
STOPWATCH = """
let started = 0;
const stop = (name) => requestAnimationFrame(() => {
  window[`${name}After`] ??= performance.now() - started;
});
for (const type of ["keydown", "pointermove"]) {
  addEventListener(type, (event) => {
    started = event.timeStamp;
    window.countsAfter = window.scatterAfter = undefined;
  }, true);
}
new MutationObserver((changes) => {
  for (const { target } of changes) {
    if (target.id === "summary") stop("counts");
    if (target.id === "scatter-note") setTimeout(stop, 0, "scatter");
    if (target.matches("#stand-ins:has(.offer, .hint)")) stop("everything");
  }
}).observe(document, { subtree: true, childList: true });
"""


def archive(data: Path) -> Path:
    return data / "pyrfume" / "arctander_1960"


@cache
def arctander(data: Path) -> Dataset:
    return scenthound.load(archive(data))


def musk(data: Path) -> Iterator[Row]:
    for seed in range(5):
        found = scenthound.combine(arctander(data), target="musky", seed=seed, no_validate=True)
        counts, seconds = found.counts, found.search_seconds
        yield {
            "Seed": str(seed),
            "Rules": judged(str(len(found.rules)), len(found.rules) <= 3),
            "Hits": f"{counts.hits} of {counts.positives}",
            "False alarms": str(counts.support - counts.hits),
            "F1 on the mined rows": judged(f"{counts.f1:.3f}", counts.f1 >= 0.7),
            "Search": judged(duration(seconds), seconds < 5),
        }


def thesis(data: Path) -> Iterator[Row]:
    for odor, (rules, recall, rate) in THESIS.items():
        yield {
            "Odor": odor,
            "Molecules": str(arctander(data).labels[odor].sum()),
            "Rules": str(rules),
            "Thesis": f"{recall:.0%} at {rate:.2%}",
        } | {
            f"Up to {length} conditions": recall_at(arctander(data), odor, rules, length, rate)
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


@contextmanager
def workbench(files: dict[str, bytes], rule: str) -> Iterator[Page]:
    with (
        tempfile.TemporaryDirectory() as home,
        ServerProcess(Path(home)) as served,
        sync_playwright() as tools,
    ):
        uploads = [("file", each) for each in files.items()]
        dataset = served.call("POST", "/api/datasets", files=uploads)
        served.wait_for_compile()
        browser = tools.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 850})
        page.add_init_script(STOPWATCH)
        page.goto(f"{served.url}/?token={served.token}")
        page.goto(f"{served.url}/datasets/{dataset['id']}/workbench?rule={rule}")
        yield page


def waits(page: Page, column: str, bounds: list[float], limit: float) -> Iterator[Row]:
    yield row("First opening, to the counts and rows", [stopwatch(page, "counts")], 2)
    whole = max(stopwatch(page, "scatter"), stopwatch(page, "everything"))
    yield row("First opening, to every plot and panel", [whole], 5)

    counts, scatter = [], []
    for bound in bounds:
        page.get_by_label(f"Lowest {column}", exact=True).fill(str(bound))
        page.keyboard.press("Enter")
        counts.append(stopwatch(page, "counts"))
        scatter.append(stopwatch(page, "scatter"))
        page.wait_for_timeout(300)
    yield row("A typed bound, logged, to the counts, rows and histogram", counts, limit)
    yield row("A typed bound, to the scatter's points", scatter, 1)

    handle = page.get_by_label(f"Drag the lowest {column}")
    box = handle.bounding_box()
    assert box
    share = handle.evaluate("slider => slider.value / slider.max")
    x, y = box["x"] + 10 + share * (box["width"] - 20), box["y"] + 30
    page.mouse.move(x, y)
    page.mouse.down()
    steps = []
    for step in range(1, EDITS + 1):
        page.mouse.move(x - 5 * step, y)
        steps.append(stopwatch(page, "counts"))
        page.wait_for_timeout(300)
    yield row("A step of a drag, to the counts, rows and histogram", steps, limit)


def edits(data: Path) -> Iterator[Row]:
    files = {path.name: path.read_bytes() for path in archive(data).iterdir()}
    rule = "molecular weight >= 220 and logP >= 3 and ring atoms >= 6 -> musky"
    with workbench(files, rule) as page:
        yield from waits(page, "molecular weight", [200 + 5 * n for n in range(EDITS)], 0.1)


def large(_: Path) -> Iterator[Row]:
    random = np.random.default_rng(0)
    values = random.normal(size=(LARGE_ROWS, LARGE_COLUMNS)).round(3)
    table = pd.DataFrame(values).add_prefix("x")
    table["hit"] = (values[:, :3].sum(axis=1) + random.normal(size=LARGE_ROWS) > 2.5).astype(int)
    files = {"large.csv": table.to_csv(index=False).encode()}
    with workbench(files, "x0 >= 0.5 and x1 >= 0 and x2 >= 0 -> hit") as page:
        yield from waits(page, "x0", [n / 10 for n in range(EDITS)], 0.2)


def main() -> None:
    parts = {part.__name__: part for part in (musk, thesis, edits, large)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--only", choices=parts, nargs="+", default=list(parts))
    arguments = parser.parse_args()
    for name in arguments.only:
        print(f"{name}\n\n{markdown(parts[name](arguments.data))}\n", flush=True)
    print(hardware())


if __name__ == "__main__":
    main()
