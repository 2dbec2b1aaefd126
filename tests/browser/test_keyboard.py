"""Each role's path by keyboard alone. The focus is never lost on the way."""

# ruff: noqa: F811
import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import COMPILE_MS, KETONES, Live, upload
from tests.browser.people import person, server  # noqa: F401
from tests.sessions.tables import Remote, ok

# A page that has just loaded has no focus yet.
PLACE = """element => element === document.activeElement ? "there"
  : document.activeElement === document.body && window.tabbed ? "lost"
  : element.isConnected ? "on the way" : "redrawn"
"""


def tab_to(page, control):
    """Presses Tab until the control has the focus."""
    expect(control).to_be_visible()
    assert control.evaluate(PLACE) != "lost"
    element = control.element_handle()  # since finding it by role at each step is slow
    for _ in range(150):
        if (place := element.evaluate(PLACE)) == "redrawn":
            element = control.element_handle()
            continue
        if place == "there":
            return page.evaluate("window.tabbed = true")
        page.keyboard.press("Tab")
    pytest.fail(f"Tab does not reach {control}")


def use(page, role, name, *keys):
    tab_to(page, page.get_by_role(role, name=name, exact=True).first)
    for key in keys or ["Enter"]:
        page.keyboard.press(key)


def test_from_the_home_page_to_an_exported_rule(page, server):
    upload(server, "ketones.csv", KETONES)
    page.goto("/")
    use(page, "link", "Find rules")
    use(page, "button", re.compile("^sweet"))
    use(page, "button", "Start mining")
    live = Live(page, server)
    live.await_round(1)
    use(page, "button", "Like")
    assert len(live.hints(1)) == 1
    use(page, "tab", re.compile("^To rate"), "ArrowRight", "ArrowRight")
    use(page, "button", re.compile("^Undo: Liked"))
    live.hints(0)
    use(page, "button", "Finish")
    expect(page.get_by_role("link", name="Search again")).to_be_focused()
    use(page, "link", "Edit it in the workbench")

    rule = page.get_by_role("textbox", name="Rule", exact=True)
    expect(page.locator("#summary")).to_contain_text("Covers")
    use(page, "textbox", "Rule", "ControlOrMeta+a")
    page.keyboard.type("largest ring >= 15 and rings >= 1\n")
    use(page, "slider", "Drag the lowest largest ring", "ArrowLeft")
    use(page, "button", "Drop rings")
    expect(rule).to_have_value("largest ring ≥ 14 → sweet")
    expect(page.get_by_label("Add a condition")).to_be_focused()
    page.keyboard.press("ArrowDown")  # which must open the list, and not choose from it
    expect(page.locator("#add-condition:open")).to_have_count(1)
    page.keyboard.press("Escape")
    use(page, "button", re.compile("^Near misses"))
    expect(page.get_by_role("button", name="Near misses")).to_be_focused()
    tile = page.locator("#outcome-rows .tile").first
    tab_to(page, tile)
    page.keyboard.press("Enter")
    use(page, "button", "Close")
    expect(tile).to_be_focused()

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


def test_a_chemist_changes_one_rule_of_a_combination_and_answers(person, server):
    chemist, dataset_id = person("chemist"), upload(server, "ketones.csv", KETONES)
    rings = [{"min": 15}, {"min": 4, "max": 4}, {"min": 8, "max": 8}]
    rules = [{"conditions": [{"column": "largest ring", **bounds}]} for bounds in rings]
    request = {"reviewer": "chemist", "share": True, "labels": ["musk"], "rules": rules}
    review = ok(server.client.post(f"/api/datasets/{dataset_id}/reviews", json=request))
    page = chemist.page
    page.goto("/")
    expect(page.get_by_text("view only")).to_be_visible()
    use(page, "link", "Reviews 1")
    use(page, "link", review["title"])
    use(page, "link", "Open in the workbench")

    use(page, "button", "Remove rule B")
    expect(page.locator("#union tbody tr")).to_have_count(2)
    expect(page.get_by_role("button", name="Remove rule B")).to_be_focused()
    use(page, "button", "Edit rule A")
    use(page, "slider", "Drag the lowest largest ring", "ArrowLeft")
    use(page, "button", "Replace rule A")
    expect(page.locator("#union")).to_contain_text("largest ring ≥ 14")
    use(page, "button", "Answer with this version")
    use(page, "button", "Send")
    expect(page.locator("#state")).to_have_text("answered with an edit")
    answered = ok(chemist.get(f"/api/reviews/{review['id']}"))["remarks"][-1]["version"]["rules"]
    texts = ["largest ring ≥ 14 → musk", "largest ring = 8 → musk"]
    assert [rule["text"] for rule in answered] == texts


def test_an_admin_replays_and_verifies_a_session(page, server):
    session = Remote.start(server.client, None, {"name": "Yesterday"})
    session.act("like", rule_id=session.stopped()["proposals"][0]["id"])
    page.goto("/")
    use(page, "link", "Admin")
    use(page, "link", "Yesterday")
    use(page, "button", re.compile("^Round ended"), "ArrowRight")
    expect(page.get_by_role("button", name="Liked")).to_be_focused()
    use(page, "button", "Back")
    expect(page.locator("#deed")).to_contain_text("Round ended")
    use(page, "button", "Verify")
    expect(page.locator("#verdict")).to_contain_text("Identical", timeout=COMPILE_MS)
