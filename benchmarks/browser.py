"""How long a person waits: for the server, the first compile, the first rules, and a pause.

    python -m benchmarks.browser --data ../shared/data [--only waits|compile]

Runs `scenthound serve` as a process of its own and drives Chromium. Times in the browser run from
the click's own timestamp to the first animation frame that holds the result.
"""

import argparse
import shutil
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

from benchmarks.report import Row, duration, hardware, judged, markdown
from benchmarks.serving import ServerProcess

REPEATS = 5
STOPWATCH = """
const stops = {};
const pausedState = () => document.querySelector("#state[data-state=paused]")?.textContent;
let stateAtClick;
addEventListener("click", (event) => {
  stateAtClick = pausedState();
  delete stops.paused;
  delete window.pausedAfter;
  sessionStorage.clicked = performance.timeOrigin + event.timeStamp;
}, true);
const results = {
  rules: () => document.querySelector(".rule-card"),
  paused: () => pausedState() && pausedState() !== stateAtClick,
};
new MutationObserver(() => {
  for (const [name, isShown] of Object.entries(results)) {
    if (!isShown() || name in stops) continue;
    stops[name] = requestAnimationFrame(() => {
      window[`${name}After`] = performance.timeOrigin + performance.now() - sessionStorage.clicked;
    });
  }
}).observe(document, { subtree: true, childList: true });
"""


def settings_page(browser: Browser, served: ServerProcess, table: Path) -> Page:
    files = {"file": (table.name, table.read_bytes())}
    dataset = served.call("POST", "/api/datasets", files=files)
    page = browser.new_page(viewport={"width": 1366, "height": 850})
    page.add_init_script(STOPWATCH)
    page.goto(f"{served.url}/datasets/{dataset['id']}/search?target=musk&token={served.token}")
    return page


def stopwatch(page: Page, result: str) -> float:
    page.wait_for_function(f"() => window.{result}After", polling=250, timeout=300_000)
    return float(page.evaluate(f"() => window.{result}After")) / 1000


def start(page: Page, address: str, algorithm: str, endless: bool = False) -> float:
    page.goto(address)
    page.check(f"[name=algorithm][value={algorithm}]")
    if endless:
        page.uncheck("[name=guided]")
        page.get_by_text("Effort").click()
        page.fill("[name=seconds]", "600")
    page.wait_for_timeout(500)  # a person looks at the form first
    page.click("#start")
    page.wait_for_url("**/sessions/*")
    return stopwatch(page, "rules")


def pause(page: Page, address: str) -> float:
    start(page, address, "mcts", endless=True)
    page.wait_for_selector("#progress-plot .main-svg")
    page.wait_for_timeout(500)
    page.click("#advance")
    return stopwatch(page, "paused")


def next_round(page: Page) -> float:
    page.wait_for_selector("#state[data-state=paused]")
    page.wait_for_selector("#progress-plot .main-svg")
    page.get_by_role("button", name="Like", exact=True).first.click()
    page.wait_for_timeout(500)
    page.click("#advance")
    return stopwatch(page, "paused")


def row(wait: str, samples: list[float], limit: float) -> Row:
    median = statistics.median(samples)
    return {
        "Wait": wait,
        "Median": judged(duration(median), median < limit),
        "Slowest": duration(max(samples)),
        "Runs": str(len(samples)),
        "Limit": duration(limit),
    }


def waits(browser: Browser, table: Path, home: str) -> Iterator[Row]:
    with ServerProcess(Path(home)) as served:
        page = settings_page(browser, served, table)
        expect(page.locator("#compiling")).to_be_hidden(timeout=300_000)
        address = page.url
        for algorithm in ("mcts", "beam"):
            samples = [start(page, address, algorithm) for _ in range(REPEATS)]
            yield row(f"From Start to the first rules, {algorithm}", samples, 0.3)
            samples = [next_round(page) for _ in range(REPEATS)]
            yield row(f"From Next round, after a like, to its end, {algorithm}", samples, 0.5)
        yield row("From Pause to “Paused”", [pause(page, address) for _ in range(REPEATS)], 0.1)
        page.close()
    samples = []
    for _ in range(3):
        with ServerProcess(Path(home)) as served:
            served.client.get("/").raise_for_status()
            samples.append(time.perf_counter() - served.launched)
    yield row("From a warm launch to the home page", samples, 2)


def first_compile(browser: Browser, table: Path, home: str) -> Iterator[Row]:
    with ServerProcess(Path(home), SCENTHOUND_CACHE=str(Path(home) / "empty-cache")) as served:
        page = settings_page(browser, served, table)
        expect(page.locator("#compiling")).to_be_visible()
        page.click("#start")
        expect(page.locator("#proposals")).to_contain_text("Compiling the search", timeout=30_000)
        stopwatch(page, "rules")
        yield row(
            "From the first launch to the first rules", [time.perf_counter() - served.launched], 60
        )


def main() -> None:
    parts = {"waits": waits, "compile": first_compile}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    table = arguments.data / "benchmarks" / "olfaction.csv"
    rows: list[Row] = []
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, measure in parts.items():
            if arguments.only in (None, name):
                rows += measure(browser, table, home)
        print(f"{markdown(rows)}\n\n{hardware()}, Chromium {browser.version}")


if __name__ == "__main__":
    main()
