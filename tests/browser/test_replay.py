# ruff: noqa: F811
from playwright.sync_api import expect

from tests.browser.driving import COMPILE_MS
from tests.browser.people import photograph, press, server  # noqa: F401
from tests.sessions.tables import Remote, ids, ok


def shown(page, board):
    cards = page.get_by_role("region", name=board).locator(".rule-card")
    return cards.evaluate_all("cards => cards.map(card => card.dataset.rule)")


def test_an_admin_finds_replays_verifies_exports_and_imports_a_session(page, server):
    member = server.person("chemist")
    session = Remote.start(member, ok(member.post("/api/datasets/demo"))["id"], {"name": "Musks"})
    first = session.stopped()
    liked, disliked, late = first["proposals"][:3]
    session.act("like", rule_id=liked["id"])
    # The cards held still after the like.
    seen = {"step": first["step"], "seen_seq": first["seq"]}
    session.act("dislike", rule_id=disliked["id"], reason="known", **seen)
    second = session.next_round()
    # From a page that still showed the first round.
    late_seq = session.act("like", rule_id=late["id"], **seen)
    last_seq = session.act("undo")
    Remote.start(server.client).stopped()

    page.goto("/")
    page.get_by_role("link", name="Admin").click()
    expect(page.get_by_role("heading", name="2 sessions")).to_be_visible()
    photograph(page, "finder")
    page.get_by_label("Person", exact=True).select_option("chemist")
    press(page, "Find")
    expect(page.get_by_role("heading", name="1 session")).to_be_visible()
    page.get_by_role("link", name="Musks").click()

    deed, screen, position = (page.locator(f"#{name}") for name in ("deed", "screen", "position"))
    marked = page.locator(".rule-card[aria-current=true]").first
    expect(deed).to_contain_text("Round ended")
    press(page, "Forward")
    expect(deed).to_contain_text(f"chemist Liked {liked['text']}")
    expect(marked).to_have_attribute("data-rule", liked["id"])
    assert shown(page, "To rate") == ids(first["proposals"])
    page.keyboard.press("ArrowRight")
    expect(marked).to_have_attribute("data-rule", disliked["id"])
    expect(deed).to_contain_text("already known")
    expect(page.locator("#hints li")).to_have_count(1)
    assert shown(page, "To rate") == ids(first["proposals"])
    expect(page.locator("#rules-plot .main-svg").first).to_be_visible()
    photograph(page, "replay")

    page.get_by_role("slider").fill(str(late_seq))
    expect(screen).to_contain_text(f"The search had moved on to step {second['step']}")
    assert shown(page, "To rate") == ids(first["proposals"]) != ids(second["proposals"])
    press(page, "Back")
    expect(screen).to_contain_text("2 rounds done")
    assert shown(page, "Best rules") == ids(second["rules"])

    page.get_by_role("button", name="Started").click()
    expect(position).to_have_text(f"1 of {last_seq}")
    page.get_by_label("Speed").select_option("8")
    press(page, "Play")
    expect(deed).to_contain_text(f"Took back like: {late['text']}")
    expect(page.locator("#play")).to_have_text("Play")

    with page.expect_download() as download:
        page.get_by_role("link", name="Export with its data").click()
    exported = download.value.path()
    ok(member.delete(session.path))
    page.goto("/admin/sessions")
    page.locator("#bundle").set_input_files(exported)
    expect(page.locator("#log li").last).to_contain_text("a session of chemist")
    press(page, "Verify")
    expect(page.locator("#verdict")).to_contain_text("Identical", timeout=COMPILE_MS)

    page.goto("/admin/tastes")
    row = page.get_by_role("region", name="People").get_by_role("row", name="chemist")
    expect(row.get_by_role("cell")).to_have_text(["chemist", "1", "1", "1"])
    photograph(page, "tastes")
