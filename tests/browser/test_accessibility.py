"""Every page, tab and dialog under axe-core's default rules (WCAG 2 A and AA, and its best
practices), and at a phone's width."""

# ruff: noqa: F811
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from fastapi.routing import iter_route_contexts
from playwright.sync_api import expect

from tests.browser.driving import COMPILE_MS, KETONES, Live
from tests.browser.people import photograph, press, server  # noqa: F401
from tests.sessions.tables import ok

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
# A plot is one labelled image, so its many inner elements are left out.
AUDIT = """async () => {
  const options = { resultTypes: ["violations"], preload: false };
  const { violations } = await axe.run({ exclude: [".main-svg"] }, options);
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""
# Plots take a moment to follow the window, so they are left out.
OVERFLOW = """() => {
  const rule = document.head.appendChild(document.createElement("style"));
  rule.textContent = ".plot { overflow: hidden }";
  const beyond = document.documentElement.scrollWidth - innerWidth;
  rule.remove();
  return beyond;
}"""
PHONE = {"width": 375, "height": 800}
NOT_PAGES = re.compile(r"/(api|static|healthz)\b|/admin$")


class Audit:
    def __init__(self):
        self.paths, self.violations = set(), []

    def view(self, page):
        expect(page.locator(".loading:visible")).to_have_count(0, timeout=COMPILE_MS)
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text(encoding="utf-8"))
        path = urlsplit(page.url).path
        self.paths.add(path)
        self.violations += [f"{path} {found}" for found in page.evaluate(AUDIT)]
        size = page.viewport_size
        page.set_viewport_size(PHONE)
        if (beyond := page.evaluate(OVERFLOW)) > 0:
            self.violations.append(f"{path} overflow: {beyond} px wider than a phone")
        page.set_viewport_size(size)

    def dialog(self, page, opener):
        page.get_by_role("button", name=opener).first.click()
        expect(page.get_by_role("dialog")).to_be_visible()
        self.view(page)
        page.keyboard.press("Escape")

    def every_tab(self, page):
        tabs = page.get_by_role("tab").all()
        for tab in tabs or [None]:
            if tab:
                tab.click()
            self.view(page)
        photograph(page, f"audited-{len(self.paths)}")

    def visit(self, page, *addresses):
        for address in addresses:
            page.goto(address)
            self.every_tab(page)

    def unvisited(self, app):
        return [
            route.path
            for route in iter_route_contexts(app.routes)
            if "GET" in (route.methods or ()) and not NOT_PAGES.match(route.path)
            if not any(map(route.path_regex.match, self.paths))
        ]


@pytest.fixture
def audit():
    if not AXE.exists():
        pytest.skip("needs axe-core: npm install")
    return Audit()


def test_the_audit_sees_a_fault(audit, page):
    page.goto("/sessions")
    page.evaluate("document.querySelector('main').append(document.createElement('input'))")
    page.evaluate("document.querySelector('h1').style.width = '40rem'")
    audit.view(page)
    assert [found.split()[1] for found in audit.violations] == ["label:", "overflow:"]


def test_no_page_has_a_violation(audit, page, new_page, server):
    server.person("chemist")
    audit.visit(new_page(signed_in=False), "/sign-in", "/join")
    audit.visit(page, "/no-such-page", "/import")
    file = {"name": "ketones.csv", "mimeType": "text/csv", "buffer": KETONES.encode()}
    page.get_by_label("Choose files").set_input_files(file)
    expect(page.locator("#status")).to_contain_text("34")
    audit.view(page)
    press(page, "Store dataset")
    page.wait_for_url("**/datasets/*")
    audit.every_tab(page)
    for opener in ("Seal a test set", "Share", "Delete"):
        audit.dialog(page, opener)
    dataset = urlsplit(page.url).path

    page.goto(f"{dataset}/search")
    page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
    audit.view(page)
    settings = {"target": "sweet", "iterations": 20, "keep_dominated": True, "max_overlap": 1}
    live = Live.start(page, server, dataset.rpartition("/")[2], **settings)
    liked, disliked = live.shown_ids()[:2]
    live.rate(liked, "Like")
    live.rate(disliked, "Dislike")
    audit.every_tab(page)
    live.next_round()
    session = f"/sessions/{live.id}"
    branch = ok(server.client.post(f"/api{session}/branch", json={"step": live.get()["step"]}))

    page.goto(f"{dataset}/workbench?rule=largest ring >= 15 -> musk")
    page.locator("#outcome-rows .tile").first.click()
    page.locator("#rule-actions").get_by_text("Export").click()
    expect(page.locator("#picked")).to_be_visible()
    audit.view(page)
    audit.dialog(page, "Send for review")
    press(page, "Add to combination")
    press(page.locator("#union-actions"), "Save")
    audit.view(page)
    page.get_by_label("Name", exact=True).fill("Large rings")
    page.keyboard.press("Enter")
    page.get_by_role("tab", name="Apply").click()
    page.get_by_label("New molecules, as SMILES").fill("CCO\nO=C1CCCCCCCCCCCCCCO1")
    press(page, "Apply the rules")
    expect(page.locator(".applied-row")).to_have_count(2)
    audit.every_tab(page)

    page.goto(f"{dataset}/atlas")
    press(page, "Map the atlas")
    expect(page.locator("[data-label=sweet]")).to_be_visible(timeout=COMPILE_MS)
    audit.view(page)

    rules = [{"conditions": live.rules()[0]["conditions"]}]
    request = {"reviewer": "chemist", "share": True, "labels": ["sweet"], "rules": rules}
    review = ok(server.client.post(f"/api{dataset}/reviews", json=request))
    audit.visit(page, "/", "/sessions", f"{session}/compare?other={branch['id']}", "/account")
    audit.visit(page, "/reviews", f"/reviews/{review['id']}")
    audit.visit(page, "/admin/sessions", f"/admin{session}", "/admin/tastes", "/admin/people")
    audit.dialog(page, "New link")

    assert not audit.violations, "\n".join(audit.violations)
    assert audit.unvisited(server.app) == []
