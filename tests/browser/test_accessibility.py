"""Every page and tab under axe-core's default rules: WCAG 2 A and AA, and its best practices."""

# ruff: noqa: F811
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from fastapi.routing import iter_route_contexts
from playwright.sync_api import expect

from tests.browser.driving import COMPILE_MS, Live, upload
from tests.browser.people import photograph, press, server  # noqa: F401
from tests.sessions.tables import ok

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
# A plot is one labelled image, so its many inner elements are left out.
AUDIT = """async () => {
  const options = { resultTypes: ["violations"], preload: false };
  const { violations } = await axe.run({ exclude: [".main-svg"] }, options);
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""
KETONES = "name,SMILES,odors\n" + "".join(
    f"{kind} {size},{start}{'C' * size}1,{'musk; sweet' if size > 11 or size % 4 == 0 else odor}\n"
    for size in range(3, 20)
    for kind, start, odor in [("ketone", "O=C1", "minty"), ("lactone", "O=C1O", "sweet")]
)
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
    audit.view(page)
    assert [found.split()[1] for found in audit.violations] == ["label:"]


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
    audit.visit(page, "/admin/people", "/admin/sessions", f"/admin{session}", "/admin/tastes")

    assert not audit.violations, "\n".join(audit.violations)
    assert audit.unvisited(server.app) == []


def tab_to(page, control):
    """Presses Tab until the control has the focus."""
    expect(control).to_be_visible()
    for _ in range(150):
        if control.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab does not reach {control}")


def use(page, role, name, *keys):
    tab_to(page, page.get_by_role(role, name=name, exact=True).first)
    for key in keys or ["Enter"]:
        page.keyboard.press(key)


def test_from_the_home_page_to_an_exported_rule_by_keyboard_alone(page, server):
    upload(server, "ketones.csv", KETONES)
    page.goto("/")
    use(page, "link", "Find rules")
    use(page, "button", re.compile("^sweet"))
    use(page, "button", "Start mining")
    live = Live(page, server)
    live.await_round(1)
    use(page, "button", "Like")
    assert len(live.hints(1)) == 1
    use(page, "button", "Finish")
    use(page, "link", "Edit it in the workbench")

    rule = page.get_by_role("textbox", name="Rule", exact=True)
    expect(page.locator("#summary")).to_contain_text("Covers")
    use(page, "textbox", "Rule", "ControlOrMeta+a")
    page.keyboard.type("largest ring >= 15 and rings >= 1\n")
    use(page, "slider", "Drag the lowest largest ring", "ArrowLeft")
    use(page, "button", "Drop rings")
    expect(rule).to_have_value("largest ring ≥ 14 → sweet")
    expect(page.get_by_label("Add a condition")).to_be_focused()

    export = page.locator("#rule-actions summary", has_text="Export")
    tab_to(page, export)
    for key in ("Enter", "Tab", "Escape"):
        page.keyboard.press(key)
    expect(export).to_be_focused()
    expect(page.locator(".menu[open]")).to_have_count(0)
    page.keyboard.press("Enter")
    with page.expect_download() as download:
        use(page, "button", "Rules (CSV)")
    assert "largest ring ≥ 14" in download.value.path().read_text(encoding="utf-8")
    use(page, "tab", "Inspect and edit", "ArrowRight")
    expect(page.get_by_role("tabpanel", name="Combine")).to_be_visible()
