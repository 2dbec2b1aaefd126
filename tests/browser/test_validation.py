"""Telling a real rule from chance, as a person meets it in the pages."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import COMPILE_MS, Live, upload
from tests.validation.tables import frame_of, planted


def added(server, name, seed=0):
    return upload(server, name, frame_of(planted(seed)).to_csv(index=False).encode())


@pytest.mark.parametrize(
    ("target", "verdict"), [("sweet", "better than chance"), ("sour", "no better than chance")]
)
def test_cards_and_plot_say_whether_a_rule_beats_chance(page, server, target, verdict):
    live = Live.start(page, server, added(server, "planted.csv"), target=target, iterations=60)
    height = live.cards.first.bounding_box()["height"]
    expect(live.cards.first.locator(".chance")).to_have_text(verdict, timeout=COMPILE_MS)
    assert live.cards.first.bounding_box()["height"] == height
    expect(page.locator("#chance")).to_contain_text("On new rows, expect about")
    expect(page.locator("#progress-plot")).to_contain_text("no better than chance")
    floor = live.get("/validation")["validation"]["noise_floor"]
    assert live.plotted("progress-plot")["shapes"][0]["y1"] == floor


def test_seal_steer_open_and_test_on_another_dataset(page, server):
    other = added(server, "other.csv", seed=1)
    page.goto(f"/datasets/{added(server, 'first.csv')}")
    page.get_by_role("button", name="Seal a test set").click()
    page.get_by_role("button", name="Seal", exact=True).click()
    expect(page.locator(".eyebrow").first).to_contain_text("240 rows")
    work = page.url.split("/")[-2]
    live = Live.start(page, server, work, target="sweet", iterations=60, no_validate=True)
    live.rate(live.shown_ids()[0], "Like")
    live.open_tab("Test")
    expect(page.locator("#tests")).to_contain_text("60 rows are sealed")
    live.press("Open and test")
    live.press("Open it")
    expect(page.locator("#tests summary .badge")).to_have_text(["blind"])
    live.press("Test again")
    expect(page.locator("#tests summary .badge")).to_have_text(["not blind", "blind"])
    page.get_by_label("The other dataset").select_option(other)
    live.press("Test")
    expect(page.locator("#tests")).to_contain_text("Tested on 300 rows")


def test_from_the_atlas_to_the_workbench(page, server):
    page.goto(f"/datasets/{added(server, 'atlas.csv')}")
    page.get_by_role("link", name="Atlas").click()
    page.get_by_role("button", name="Map the atlas").click()
    expect(page.locator("#atlas")).to_contain_text("Better than chance: 2 of 3", timeout=COMPILE_MS)
    expect(page.locator("[data-label=sour]")).to_contain_text("no better than chance")
    expect(page.locator(".atlas-map tbody th")).to_have_count(2)
    page.locator(".atlas-map").get_by_role("link", name="musk", exact=True).click()
    expect(page.locator("#ticked-count")).to_have_text("2")
    page.get_by_role("tab", name="Test").click()
    expect(page.locator("#tested .conditions")).to_have_count(2)
    expect(page.locator("#trials")).to_contain_text("Nothing was sealed")


def test_folds_keep_a_chosen_column_together(page, server):
    rows = frame_of(planted(0)).assign(cage=lambda each: [f"cage {n % 6}" for n in each.index])
    page.goto(
        f"/datasets/{upload(server, 'cages.csv', rows.to_csv(index=False))}/search?target=sweet"
    )
    page.locator("summary", has_text="Effort").click()
    page.get_by_label("Iterations").fill("60")
    page.get_by_label("Hold out by").select_option("cage")
    page.get_by_role("button", name="Start mining").click()
    expect(page.locator("#chance")).to_contain_text("On new values of “cage”", timeout=COMPILE_MS)
