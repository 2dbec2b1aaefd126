import json
import re
from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.browser.driving import COMPILE_MS, Live, upload

FUNGI = "size,<b>cap</b>,yield,toxic\n" + "".join(
    f"{size + 0.5},{cap},{size * len(cap)},{int(size > 14 and cap == 'flat')}\n"
    for size in range(30)
    for cap in ("flat", "conical", "<img src=x>")
)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def type_rule(page, text):
    page.get_by_label("Rule", exact=True).fill(text)
    page.keyboard.press("Enter")


def drag(page, column, start, end):
    """From one value on the column's histogram to another, by the pointer alone."""
    plot = page.get_by_role("article", name=column).locator(".plot")
    expect(plot.locator(".nsewdrag")).to_be_visible()
    plot.scroll_into_view_if_needed()
    box = plot.locator(".nsewdrag").bounding_box()
    low, high = plot.evaluate("plot => plot.layout.xaxis.range")
    xs = [box["x"] + box["width"] * (value - low) / (high - low) for value in (start, end)]
    page.mouse.move(xs[0], box["y"] + 30)
    page.mouse.down()
    page.mouse.move(xs[1], box["y"] + 30, steps=4)


def click_point(page, plot, trace):
    point = page.locator(f"{plot} .scatterlayer .trace").nth(trace).locator(".point").last
    point.scroll_into_view_if_needed()
    box = point.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.locator(f"{plot} .hovertext").wait_for()
    page.mouse.down()
    page.mouse.up()


def expect_scatter(page, **points):
    for place, number in enumerate(points.values()):
        trace = page.locator("#scatter .scatterlayer .trace").nth(place)
        expect(trace.locator(".point")).to_have_count(number)


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_text(encoding="utf-8")


def test_a_chemist_inspects_drags_combines_saves_exports_and_applies(page, server, demo_id):
    live = Live.start(page, server, demo_id, target="musk", iterations=100, seed=42)
    page.goto(f"/datasets/{demo_id}/workbench?session={live.id}&rule=largest ring >= 16")
    summary, text = page.locator("#summary"), page.get_by_label("Rule", exact=True)
    expect(summary).to_contain_text("Covers 12 molecules, all of them musk")

    # The nearest miss shows that the bound is too tight.
    page.get_by_role("button", name="Near misses").click()
    nearest = page.locator("#outcome-rows .tile").first
    expect(nearest).to_contain_text("✗ largest ring 15")
    nearest.click()
    expect(page.locator("#picked")).to_contain_text("This rule does not cover it")
    expect(page.locator("#conditions .annotation-arrow-g")).to_have_count(1)
    drag(page, "largest ring", 15.5, 13.5)
    expect(summary).to_contain_text("Covers 17 molecules, all of them musk")  # before letting go
    page.mouse.up()
    expect(text).to_have_value("largest ring ≥ 14 → musk")
    expect(page.locator("#picked")).to_contain_text("This rule covers it")
    page.keyboard.press("Escape")
    expect(page.locator("#stand-ins")).to_contain_text("in place of", timeout=COMPILE_MS)

    page.get_by_text("Like in a session").click()
    page.locator("#rule-actions .menu[open] button").first.click()
    expect(page.locator("#toasts")).to_contain_text("Liked in")
    assert live.get()["feedback"][0]["rule"]["text"] == "largest ring ≥ 14 → musk"

    press(page, "Add to combination")
    page.get_by_role("tab", name="Inspect").click()
    type_rule(page, "Aromatic nitro groups>1")
    expect(text).to_have_value("aromatic nitro groups ≥ 2 → musk")
    press(page, "Add to combination")
    union = page.locator("#union")
    expect(union).to_contain_text("Covers 22 molecules, all of them musk")
    expect(page.locator("#uncovered")).to_contain_text("10 of 32 musk")
    press(page, "Mine the misses")
    page.locator("#next-rules .offer").first.click()
    expect(union.locator("tbody tr")).to_have_count(3)

    press(page, "Save")
    page.get_by_label("Name", exact=True).fill("<b>Three</b> families")
    page.get_by_label("Note").fill("Check the polycyclic ones.")
    press(page.get_by_role("dialog"), "Save")
    page.get_by_role("tab", name="Saved").click()
    page.reload()
    card = page.get_by_role("article", name="<b>Three</b> families")
    expect(card).to_contain_text("Check the polycyclic ones.")
    card.get_by_text("Export").click()
    exported = json.loads(downloaded(page, card.get_by_role("button", name="JSON")))
    assert (len(exported["rules"]), exported["precision"] > 0.8) == (3, True)
    card.get_by_text("Export").click()
    report = downloaded(page, card.get_by_role("button", name="HTML"))
    assert all(part in report for part in ("seed = 42", "edited by hand", "musk xylene", "<svg"))

    press(card, "Apply")
    page.get_by_label("New molecules, as SMILES").fill("CCO\nO=C1CCCCCCCCCCCCCO1 candidate\nC1CC")
    press(page, "Apply the rules")
    expect(page.locator(".applied-row .badge")).to_have_text(
        ["musk", "no rule fired", "cannot tell"]
    )
    expect(page.locator(".applied-row").first).to_contain_text("A fired:✓ largest ring 15")

    page.get_by_role("tab", name="Log").click()
    done = "Applied Exported Exported Saved Combined Combined Edited Combined Edited"
    expect(page.locator("#log td > strong")).to_have_text(done.split())


def test_the_front_is_found_and_a_click_on_it_ticks_its_rules(page, demo_id):
    page.goto(f"/datasets/{demo_id}/workbench?target=camphor&tab=combine")
    page.get_by_label("Up to").fill("2")
    press(page, "Find combinations")
    expect(page.locator("#front-note")).to_contain_text("exact", timeout=COMPILE_MS)
    expect(page.locator("#union")).to_contain_text("of them camphor")
    expect(page.locator("#auto-status")).to_contain_text("expect about F1", timeout=COMPILE_MS)
    expect(page.locator("#trade-offs .scatterlayer .trace")).to_have_count(4)
    click_point(page, "#trade-offs", trace=2)
    widest = page.locator("#front-points option").last.inner_text()
    expect(page.locator("#union .figures")).to_contain_text(re.search(r"recall (\d+%)", widest)[1])

    picture = downloaded(page, page.get_by_role("button", name="Save the overlap plot as SVG"))
    assert "false alarms" in "".join(ElementTree.fromstring(picture).itertext())


def test_a_table_without_structures_is_edited_improved_and_simplified(page, server):
    page.goto(f"/datasets/{upload(server, 'fungi.csv', FUNGI)}/workbench")
    summary, text = page.locator("#summary"), page.get_by_label("Rule", exact=True)
    expect(summary).to_contain_text("Covers 90 rows, 15 of them toxic")
    page.get_by_label("Add a condition").select_option("<b>cap</b>")
    expect(text).to_have_value("<b>cap</b> = flat → toxic", timeout=COMPILE_MS)
    page.get_by_label("<img src=x>").check()
    expect(summary).to_contain_text("Covers 60 rows")
    press(page, "Undo")
    expect(summary).to_contain_text("Covers 30 rows")
    press(page, "Improve")
    page.locator("#suggestions .offer").first.click()
    expect(summary).to_contain_text("Covers 15 rows, all of them toxic")

    type_rule(page, "size >= 15 and <b>cap</b> = flat and yeild >= 0")
    expect(page.locator("#rule-error")).to_contain_text("Did you mean “yield”?")
    type_rule(page, "size >= 15 and <b>cap</b> = flat and yield >= 0")
    expect(page.get_by_role("article", name="yield")).to_contain_text("Adds nothing")
    press(page, "Simplify")
    expect(text).to_have_value("size ≥ 15 and <b>cap</b> = flat → toxic")
    expect_scatter(page, others=75, misses=0, false_alarms=0, hits=15)
    page.get_by_label("Lowest size", exact=True).fill("20")
    page.keyboard.press("Enter")
    expect_scatter(page, others=75, misses=5, false_alarms=0, hits=10)
    page.get_by_label("Lowest size", exact=True).fill("12")
    page.keyboard.press("Enter")
    expect_scatter(page, others=75, misses=0, false_alarms=3, hits=15)
    click_point(page, "#scatter", trace=3)
    expect(page.locator("#picked")).to_contain_text("This rule covers it")
    expect(page.locator("main img, main b")).to_have_count(0)

    type_rule(page, "size >= 28 -> yield is high")
    expect(summary).to_contain_text("Covers 6 rows, with a mean of 209")
    page.get_by_role("tab", name="Combine").click()
    expect(page.locator("#no-combining")).to_be_visible()


def test_show_more_lists_each_row_once_and_moves_the_focus_on(page, server):
    page.goto(f"/datasets/{upload(server, 'more.csv', FUNGI)}/workbench")
    tiles = page.locator("#outcome-rows .tile")
    page.get_by_role("button", name="Show more (3 left)").press("Enter")
    expect(tiles.locator(".name")).to_have_text([f"row {2 + 3 * size}" for size in range(15, 30)])
    expect(tiles.nth(12)).to_be_focused()
    expect(page.get_by_role("button", name="Show more")).to_have_count(0)
