"""The features as a person meets them in Chromium."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.features.driver import Driver
from benchmarks.features.site import Site, id_in

PATIENCE_MS = 120_000


@dataclass
class Browser(Driver):
    site: Site
    _opened: ExitStack = field(default_factory=ExitStack)

    @cached_property
    def page(self) -> Page:
        tools = self._opened.enter_context(sync_playwright())
        chromium = tools.chromium.launch(executable_path=shutil.which("chromium"))
        page = chromium.new_page(viewport={"width": 1366, "height": 850})
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        page.goto(f"{self.site.server.url}/?token={self.site.server.token}")
        self._devtools = page.context.new_cdp_session(page)
        self._devtools.send("Network.enable")
        return page

    def first_launch(self) -> None:
        with self.timing():
            self.site.launch(SCENTHOUND_CACHE=str(self.input.folder / "no kernels"))
            self._fill_in_search({})
            expect(self.page.locator("#compiling")).to_be_visible()
            self.page.click("#start")
            self.page.wait_for_selector(".rule-card")

    def open_page(self, address: str, usable: str) -> None:
        session = self.site.steered
        parts = {"dataset": self.site.dataset, "session": session, "id": id_in(session)}
        self._go("/account")
        self._devtools.send("Network.clearBrowserCache")
        with self._until(usable):
            self._go(address.format(**parts))

    def read_molecules(self) -> None:
        self.site.restart()
        self._import(self.input.files)

    def read_table(self) -> None:
        self._import([self.input.table])

    def search(self, **settings: Any) -> None:
        self._fill_in_search({"guided": False} | settings)
        with self._until("#state[data-state=finished]"):
            self.page.click("#start")
        self.page.wait_for_selector(".rule-card", state="attached")

    def first_rules(self, **settings: Any) -> None:
        self._fill_in_search(settings)
        with self._until(".rule-card"):
            self.page.click("#start")
        self.site.act(self.page.url.removeprefix(self.site.server.url), "finish")

    def pause(self) -> None:
        self._watch(self.site.start(guided=False, seconds=600))
        with self._until("#state[data-state=paused]"):
            self.page.click("#advance")

    def steer(self, validating: bool = False, **settings: Any) -> None:
        self.site.stopped(session := self.site.start(**settings))
        self._watch(session, validating)
        self.page.get_by_role("button", name="Like", exact=True).first.click()
        self._think()
        with self._until("#state", "Paused after round 2"):
            self.page.click("#advance")

    def validate(self) -> None:
        self._fill_in_search({"guided": False}, validating=True)
        with self._until("#chance", "expect about"):
            self.page.click("#start")

    def inspect(self) -> None:
        address = self._workbench(self.input.rules[:1])
        self._go("/account")
        with self._until("#inspect:has(#scatter .main-svg):has(#stand-ins :is(.offer, .hint))"):
            self._go(address)

    def edit(self, result: str = "#summary > *") -> None:
        self.inspect()
        self._think()
        self.page.get_by_role("slider").first.focus()
        with self._until(result):
            self.page.keyboard.press("PageUp")

    def improve(self) -> None:
        self._go(self._workbench([]))
        self.page.wait_for_selector("#summary > *")
        self._think()
        with self._until("#suggestions .offer"):
            self.page.click("#improve")

    def combine(self) -> None:
        self._find_combinations("#trade-offs .point", "", validating=False)

    def validate_combination(self) -> None:
        self._find_combinations("#auto-status", "expect about", validating=True)

    def atlas(self) -> None:
        self._go(f"{self.site.upload(self.input.two_labels)}/atlas")
        with self._until("#atlas[data-state=finished] [data-label]"):
            self.page.get_by_role("button", name="Map the atlas").click()

    def apply(self) -> None:
        self._go(self._workbench(self.input.rules, "apply", self.site.tables[0]))
        self.page.set_input_files("#apply-file", self.input.other_table)
        with self._until(".applied-row"):
            self.page.click("#apply-go")

    def transfer(self) -> None:
        mined_on, other = self.site.tables
        self._go(self._workbench(self.input.rules, "test", mined_on))
        self.page.get_by_label("The other dataset").select_option(id_in(other))
        with self._until("#trials", "Tested on"):
            self.page.get_by_role("button", name="Test", exact=True).click()

    def seal(self) -> None:
        self._go(self.site.upload(self.input.table))
        self.page.get_by_role("button", name="Seal a test set").click()
        with self._until("#start"):
            self.page.get_by_role("button", name="Seal", exact=True).click()

    def export(self, form: str) -> None:
        self._go(self._workbench(self.input.rules, "combine"))
        menu = self.page.locator("#union-actions")
        menu.get_by_text("Export").click()
        self._think()
        name = {"html": "HTML", "xlsx": "Excel", "json": "JSON", "rows.csv": "Every row"}[form]
        with self.timing(), self.page.expect_download() as download:
            menu.get_by_role("button", name=name).dispatch_event("click")
        assert download.value.path().stat().st_size

    def report(self) -> None:
        self.export("html")

    def replay(self) -> None:
        self._go(f"/admin{self.site.steered}")
        self.page.wait_for_selector("#rules-plot .main-svg")
        with self._until("#boards .rule-card"):
            self.page.click("#forward")

    def verify(self) -> None:
        self._go(f"/admin{self.site.steered}")
        with self._until("#verdict", "Identical"):
            self.page.click("#verify")

    def close(self) -> None:
        self._opened.close()

    @contextmanager
    def _until(self, selector: str, text: str = "") -> Iterator[None]:
        """Times from the block's first click, key or visit, until such an element is new."""
        self.page.evaluate("wanted => awaitResult(...wanted)", [selector, text])
        yield
        waited = self.page.wait_for_function("() => sessionStorage.waited", polling=100)
        self.seconds = float(waited.json_value()) / 1000

    def _go(self, address: str, validating: bool = False) -> None:
        """Pages validate unasked, which would go on beside whatever is timed next."""
        page, blocked = self.page, [] if validating else ["/api/*/validation", "/api/*/judgement"]
        self._devtools.send("Network.setBlockedURLs", {"urls": blocked})
        page.goto(self.site.server.url + address)

    def _think(self) -> None:
        self.page.wait_for_timeout(300)

    def _import(self, files: list[Path]) -> None:
        self._go("/import")
        with self._until("#save:enabled"):
            self.page.set_input_files("#files", files)
        previewing = self.seconds
        with self._until("#dataset-actions"):
            self.page.click("#save")
        self.seconds += previewing

    def _fill_in_search(self, settings: dict[str, Any], validating: bool = False) -> None:
        self._go(f"{self.site.dataset}/search", validating)
        self.page.evaluate(
            """settings => {
              for (const [name, value] of Object.entries(settings)) {
                const control = document.forms.settings.elements[name];
                control[control.type === "checkbox" ? "checked" : "value"] = value;
              }
            }""",
            {"target": ""} | self.input.aimed(settings),
        )
        self._think()

    def _watch(self, session: str, validating: bool = False) -> None:
        self._go(session, validating)
        self.page.wait_for_selector("#progress-plot .main-svg")

    def _find_combinations(self, result: str, text: str, validating: bool) -> None:
        self._go(self._workbench([], "combine"), validating)
        self._think()
        with self._until(result, text):
            self.page.click("#auto")

    def _workbench(self, rules: list[Any], tab: str = "inspect", dataset: str = "") -> str:
        query = {"target": self.input.target, "tab": tab, "rule": [rule["text"] for rule in rules]}
        return f"{dataset or self.site.dataset}/workbench?{urlencode(query, doseq=True)}"
