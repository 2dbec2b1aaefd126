import csv
import io
import re
from concurrent.futures import Future

import pytest
from playwright.sync_api import expect

from tests.browser.driving import COMPILE_MS, Live, upload


def orchard(sweetness="sweetness", ripe="ripe"):
    """Ripe where sweetness is at least 50; the price rises with sweetness."""
    table = io.StringIO()
    rows = csv.writer(table)
    rows.writerow(["name", sweetness, "colour", "price", ripe])
    for n in range(100):
        shade = ["red", "green", "<i>gold</i>"][n % 3]
        rows.writerow([f"<b>fruit</b> {n}", n, shade, n // 10 + n % 4, int(n >= 50)])
    return table.getvalue().encode()


@pytest.fixture(scope="module")
def orchard_id(server):
    return upload(server, "orchard.csv", orchard())


def test_the_plots_and_molecules_show_the_chosen_rule(page, server, demo_id):
    live = Live.start(page, server, demo_id, target="musk", algorithm="beam")
    frame = live.get()
    rule = frame["proposals"][1]
    [condition] = rule["conditions"]
    live.card(rule["id"]).locator("button.condition").click()

    expect(page.locator("#histogram")).to_have_accessible_name(
        f"Histogram of {condition['column']}"
    )
    musk, others = live.plotted("histogram")["traces"]
    described = server.client.get(f"/api/datasets/{demo_id}").json()
    assert sum(musk["customdata"]) == described["labels"]["musk"]
    assert sum(musk["customdata"] + others["customdata"]) == described["rows"]

    expect(page.get_by_role("button", name="hits")).to_have_text(f"hits{rule['hits']}")
    drawing = page.locator("#examples img").first
    expect(drawing).to_have_js_property("naturalWidth", 240)
    expect(page.locator("#examples li").first).to_contain_text("musk")
    page.get_by_role("button", name="false alarms").click()
    expect(page.locator("#examples li")).to_have_count(min(8, rule["support"] - rule["hits"]))

    unrated, *_, chosen = live.plotted("rules-plot")["traces"]
    assert (chosen["x"], chosen["y"]) == ([rule["recall"]], [rule["precision"]])
    assert set(unrated["customdata"]) == {each["id"] for each in live.rules()}
    assert live.plotted("progress-plot")["traces"][0]["y"][-1] == frame["rules"][0]["quality"]


def test_the_histogram_shades_the_range_of_the_condition(page, server, orchard_id):
    live = Live.start(page, server, orchard_id, target="ripe", algorithm="beam")
    [condition] = live.get()["proposals"][0]["conditions"]
    assert condition["column"] == "sweetness"
    [band] = live.plotted("histogram")["shapes"]
    assert band["x0"] == condition["min"]
    assert band["x1"] >= 99  # open above, so it reaches past the sweetest


def test_the_labels_found_filter_the_cards(page, server, demo_id):
    live = Live.start(page, server, demo_id, algorithm="beam", max_labels=2)
    live.open_tab("Best rules")
    rules = live.get()["rules"]
    found = page.locator("#rules").get_by_role("group", name="Labels found").get_by_role("button")
    expect(found).to_have_count(1 + len({tuple(rule["labels"]) for rule in rules}))
    found.nth(1).click()
    assert live.shown_ids() == [
        rule["id"] for rule in rules if rule["labels"] == rules[0]["labels"]
    ]


def test_a_numeric_target_is_shown_by_its_mean(page, server, orchard_id):
    live = Live.start(page, server, orchard_id, target="price", direction="low")
    rule = live.get()["proposals"][0]
    expect(live.cards.first).to_contain_text("low price")
    expect(live.cards.first).to_contain_text(f"Covers {rule['support']} rows, with a mean of")
    expect(live.cards.first).to_contain_text("(6 overall)")
    expect(page.locator("#examples li").first).to_have_text("<b>fruit</b> 00")
    assert live.plotted("rules-plot")["traces"][-1]["y"] == [rule["mean"]]
    live.rate(rule["id"], "Like")


def test_names_stay_text(page, server):
    column, label = "<a href='/x'>sweet</a> & <b>sour", "<img src=x> ripe"
    dataset_id = upload(server, "marked up.csv", orchard(column, ripe=label))
    live = Live.start(page, server, dataset_id, target=label, algorithm="beam")
    expect(live.cards.first).to_contain_text(column)
    expect(page.locator("#histogram .xtitle")).to_have_text(column)
    expect(page.locator("#histogram .legendtext").first).to_have_text(label)
    expect(page.locator("main").locator("b, i, img, svg a")).to_have_count(0)


def test_cards_hold_still_under_the_pointer(page, server, demo_id):
    live = Live.start(page, server, demo_id, target="musk", algorithm="beam")
    places = "cards => cards.map(card => [card.dataset.rule, card.offsetTop, card.offsetLeft])"
    before = live.cards.evaluate_all(places)
    live.rate(before[0][0], "Dislike")
    live.rate(before[1][0], "Like")
    server.client.post(f"/api/sessions/{live.id}/actions", json={"type": "resume"})
    live.await_round(2)
    assert live.cards.evaluate_all(places) == before

    # The log names the frame that was on screen, and not the server's newer one.
    live.rate(before[2][0], "Like")
    first, *_, last = [entry for entry in live.get("/log") if "rule_id" in entry]
    assert last["seen_step"] == first["step"] < last["step"]

    live.press("Show newer rules")
    assert live.shown_ids() == [rule["id"] for rule in live.get()["proposals"]]


def test_a_whole_round_by_keyboard(page, server, demo_id):
    live = Live.start(page, server, demo_id, target="musk")
    first, second, third, *_ = live.shown_ids()
    for key, hints in [("l", 1), ("ArrowRight", 1), ("d", 2), ("j", 2), ("l", 3), ("u", 2)]:
        page.keyboard.press(key)
        standing = live.hints(hints)
    assert [(hint["type"], hint["rule_id"]) for hint in standing] == [
        ("like", first),
        ("dislike", second),
    ]
    expect(live.card(third)).to_be_focused()
    page.keyboard.press("n")
    live.await_round(2)
    assert live.shown_ids() == [rule["id"] for rule in live.get()["proposals"]]


def test_a_long_search_streams_and_pauses(page, server, demo_id):
    live = Live.start(page, server, demo_id, target="musk", guided=False, seconds=600)
    expect(live.cards.first).to_be_visible(timeout=COMPILE_MS)
    expect(live.state).to_have_text("Searching")
    live.press("Pause")
    expect(live.state).to_have_text("Paused")
    step = live.get()["step"]
    live.press("Resume")
    expect(live.state).to_have_text("Searching")
    live.press("Finish")
    expect(live.state).to_have_text("Finished")
    assert live.get()["step"] > step

    page.get_by_role("link", name="Search again").click()
    expect(page.get_by_label("Target")).to_have_value("musk")
    expect(page.get_by_label("Quality measure")).to_have_value("")
    expect(page.get_by_label("Pause after each round")).not_to_be_checked()


def test_a_lost_connection_is_shown_and_mended(page, server, demo_id):
    sockets, is_down = [], False

    def relay(socket):
        if is_down:
            socket.close()
        else:
            socket.connect_to_server()
            sockets.append(socket)

    page.route_web_socket(re.compile("/stream"), relay)
    live = Live.start(page, server, demo_id, target="musk", algorithm="beam")
    is_down = True
    sockets[0].close()
    expect(page.get_by_role("alert")).to_contain_text("connection to the server is lost")
    expect(page.get_by_role("button", name="Next round")).to_be_disabled()
    server.client.post(f"/api/sessions/{live.id}/actions", json={"type": "resume"})
    is_down = False
    live.await_round(2)
    expect(page.locator("#trouble")).to_be_hidden()

    server.client.delete(f"/api/sessions/{live.id}")
    expect(page.locator("#trouble")).to_contain_text("This session was deleted")


def test_the_pages_say_when_the_search_is_being_compiled(page, server, demo_id, monkeypatch):
    Live.start(page, server, demo_id, target="musk", algorithm="beam")  # past the real compile
    compiled = Future()
    monkeypatch.setitem(server.services.host.workers._compiles, "usual", compiled)
    try:
        page.goto(f"/datasets/{demo_id}/search?target=musk")
        expect(page.get_by_text("Compiling the search for this computer")).to_be_visible()
        page.get_by_role("button", name="Start mining").click()
        live = Live(page, server)
        expect(page.locator("#proposals")).to_contain_text("This happens once")
    finally:
        compiled.set_result(None)
    live.await_round(1)
    expect(live.cards).to_have_count(10)


def test_the_best_rules_download_as_a_table(page, server, orchard_id):
    live = Live.start(page, server, orchard_id, target="ripe", algorithm="beam")
    live.open_tab("Best rules")
    with page.expect_download() as started:
        page.get_by_role("link", name="CSV").click()
    rows = csv.DictReader(io.StringIO(started.value.path().read_text("utf-8-sig")))
    assert [int(row["support"]) for row in rows] == [r["support"] for r in live.get()["rules"]]


def test_a_search_that_finds_nothing_says_what_to_try(page, server, orchard_id):
    Live.start(page, server, orchard_id, target="ripe", min_support=100, guided=False)
    expect(page.locator("#rules")).to_contain_text("No rules found", timeout=COMPILE_MS)


def test_a_category_condition_shades_its_values(page, server, orchard_id):
    live = Live.start(page, server, orchard_id, target="ripe", algorithm="beam")
    live.open_tab("Your hints")
    page.get_by_label("Your rule").fill("colour != green")
    page.get_by_label("Your rule").press("Enter")
    ticks = page.locator("#histogram .xtick")
    expect(ticks.filter(has_text="<i>gold</i>")).to_be_visible()
    names = ticks.all_text_contents()
    shaded = {names[round(band["x0"] + 0.5)] for band in live.plotted("histogram")["shapes"]}
    assert shaded == {"red", "<i>gold</i>"}


def test_a_viewer_follows_along_and_cannot_steer(page, new_page, server, demo_id):
    live = Live.start(page, server, demo_id, target="musk", algorithm="beam")
    token = server.person("onlooker").headers["Authorization"].removeprefix("Bearer ")
    share = {"user": "onlooker", "level": "view"}
    server.client.put(f"/api/sessions/{live.id}/shares", json=share).raise_for_status()
    other = new_page(signed_in=False)
    other.set_extra_http_headers({"Authorization": f"Bearer {token}"})
    other.goto(f"/sessions/{live.id}")
    watching = Live(other, server)
    watching.await_round(1)
    expect(other.get_by_role("button", name=re.compile("Like|Next round|Pin"))).to_have_count(0)
    live.rate(live.shown_ids()[0], "Like")
    watching.hints(1)


def test_on_a_phone_the_card_swiped_into_view_is_chosen(page, server, demo_id):
    page.set_viewport_size({"width": 375, "height": 800})
    live = Live.start(page, server, demo_id, target="musk", iterations=100, no_validate=True)
    third = live.card(live.shown_ids()[2])
    third.evaluate("card => card.scrollIntoView({ inline: 'center' })")
    expect(third).to_have_attribute("aria-current", "true")
    expect(page.get_by_role("button", name="Next round")).to_be_in_viewport()
