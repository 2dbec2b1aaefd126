"""Section 6.3.2 of Bosc's thesis: an expert looks for musk rules and likes one on weight."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import Live, columns_of, upload

SEARCHES = {"beam": "One condition at a time", "mcts": "Explore widely"}


@pytest.fixture(scope="module")
def olfaction_id(server, shared):
    table = shared / "data/benchmarks/olfaction.csv"
    return upload(server, table.name, table.read_bytes())


def start_on_musk(page, server, algorithm):
    page.get_by_label("Target").select_option("musk")
    page.get_by_label(SEARCHES[algorithm]).check()
    page.get_by_label("Fewest rows covered").fill("15")
    if algorithm == "beam":
        page.get_by_text("Effort").click()
        page.get_by_label("Beam width").fill("50")
    page.get_by_role("button", name="Start mining").click()
    live = Live(page, server)
    live.await_round(1)
    return live


def like_weight_and_finish(live, weight):
    liked = next(rule for rule in live.rules() if weight in columns_of(rule))
    if liked["id"] not in live.shown_ids():
        live.open_tab("Best rules")
    live.rate(liked["id"], "Like")
    disliked = next(rule_id for rule_id in live.shown_ids() if rule_id != liked["id"])
    live.rate(disliked, "Dislike")
    live.next_round()
    live.press("Finish")
    expect(live.state).to_have_text("Finished")

    result = live.get()["rules"]
    expect(live.cards).to_have_count(len(result))
    assert live.shown_ids() == [rule["id"] for rule in result]
    assert liked["id"] in live.shown_ids()
    assert disliked not in live.shown_ids()
    assert all(rule["support"] >= 15 and rule["labels"] == ["musk"] for rule in result)
    expect(live.cards.first).to_contain_text(f"Covers {result[0]['support']} ")

    actions = [
        (entry["type"], entry.get("rule_id"))
        for entry in live.get("/log")
        if entry["type"] in ("like", "dislike", "resume", "finish")
    ]
    assert actions == [
        ("like", liked["id"]),
        ("dislike", disliked),
        ("resume", None),
        ("finish", None),
    ]


@pytest.mark.parametrize("algorithm", SEARCHES)
def test_musk_on_olfaction(page, server, olfaction_id, algorithm):
    page.goto("/")
    card = page.get_by_role("article").filter(has_text="olfaction")
    card.get_by_role("link", name="Find rules").click()
    like_weight_and_finish(start_on_musk(page, server, algorithm), "MW")


@pytest.mark.parametrize("algorithm", SEARCHES)
def test_musk_on_the_demo(page, server, algorithm):
    page.goto("/")
    page.get_by_role("button", name="Try the demo").click()
    page.wait_for_url("**/search?*")
    expect(page.get_by_text("model-labelled")).to_be_visible()
    live = start_on_musk(page, server, algorithm)
    expect(page.get_by_text("model-labelled")).to_be_visible()
    like_weight_and_finish(live, "molecular weight")
