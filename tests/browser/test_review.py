# ruff: noqa: F811
from playwright.sync_api import expect

from tests.browser.people import person, photograph, press, server, type_into  # noqa: F401
from tests.sessions.tables import ok, table, upload


def send_to(page, reviewer, values):
    press(page, "Send for review")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Reviewer").select_option(reviewer)
    type_into(dialog, values)
    photograph(page, "send")
    press(dialog, "Send")


def test_a_rule_is_sent_edited_in_the_workbench_and_comes_back(person):
    sender, chemist = person("biologist"), person("chemist")
    dataset_id, rows, page = upload(sender), table(), sender.page
    page.goto(f"/datasets/{dataset_id}/workbench?rule=c >= 1.3 -> musk")
    expect(page.locator("#summary")).to_contain_text("Covers")
    send_to(page, "chemist", {"Title": "High c", "Comment": "Is this real?"})
    press(page.get_by_role("dialog", name="Share the dataset?"), "Cancel")
    assert ok(chemist.get("/api/datasets")) == []
    press(page, "Send")
    press(page, "Share and send")
    expect(page.get_by_text("Sent to chemist")).to_be_visible()

    page = chemist.page
    page.goto("/")
    page.get_by_role("link", name="Reviews 1").click()
    photograph(page, "queue")
    page.get_by_role("region", name="Waiting for you").get_by_role("link", name="High c").click()
    expect(page.locator("#remarks")).to_contain_text("Is this real?")
    expect(page.locator("#sent")).to_contain_text(f"Covers {(rows.c >= 1.3).sum()} rows")
    page.get_by_role("link", name="Open in the workbench").click()
    rule = page.get_by_role("textbox", name="Rule", exact=True)
    expect(rule).to_have_value("c ≥ 1.3 → musk")
    rule.fill("c >= 1")
    rule.press("Enter")
    edited = f"Covers {(rows.c >= 1).sum()} rows"
    expect(page.locator("#summary")).to_contain_text(edited)
    photograph(page, "reviewing")
    press(page, "Answer with this version")
    type_into(page.get_by_role("dialog"), {"Comment": "Wider is better."})
    press(page, "Send")
    expect(page.locator("#state")).to_have_text("answered with an edit")
    expect(page.locator("#reviews-link")).to_have_text("Reviews")
    expect(page.locator(".remark")).to_have_count(2)
    photograph(page, "review")

    page = sender.page
    page.goto("/reviews")
    expect(page.locator("#reviews-link")).to_have_text("Reviews 1")
    page.get_by_role("link", name="High c").click()
    expect(page.locator(".remark").last).to_contain_text(edited)
    expect(page.locator("#reviews-link")).to_have_text("Reviews")
    expect(page.get_by_role("button", name="Accept")).to_have_count(0)
    type_into(page, {"Your comment": "Thank you."})
    press(page, "Comment")
    expect(page.locator(".remark").last).to_contain_text("Thank you.")


def test_a_combination_is_rejected_and_then_accepted(person, server):
    sender, rows = person("biologist"), table()
    rules = "rule=c >= 1.3 -> musk&rule=a >= 0.4 and b <= 0.5 -> musk"
    union = (rows.c >= 1.3) | (rows.a >= 0.4) & (rows.b <= 0.5)
    page, chemist = sender.page, person("chemist", "admin")
    page.goto(f"/datasets/{upload(sender)}/workbench?{rules}")
    expect(page.locator("#union")).to_contain_text("Covers")
    send_to(page, "chemist", {})
    expect(page.get_by_text("Sent to chemist")).to_be_visible()

    page = chemist.page
    page.goto("/reviews")
    page.get_by_role("link", name="musk combination").click()
    counts = f"Covers {union.sum()} rows, {rows.musk[union].sum()} of them musk"
    expect(page.locator("#sent .coverage").first).to_have_text(counts)
    page.get_by_role("button", name="false alarms").click()
    first_alarm = rows.index[union & (rows.musk == 0)][0] + 2
    expect(page.locator("#sent .molecules li").first).to_have_attribute(
        "title", f"Row {first_alarm}"
    )
    for place, (verb, state) in enumerate([("Reject", "rejected"), ("Accept", "accepted")], 1):
        press(page, verb)
        expect(page.locator(".remark")).to_have_count(place)
        expect(page.locator("#state")).to_have_text(state)
    photograph(page, "combination")
    page.get_by_role("link", name="Open in the workbench").click()
    expect(page.locator("#union")).to_contain_text(counts)
    false_alarms = page.locator("#union-rows").get_by_role("button", name="False alarms")
    expect(false_alarms).to_contain_text(str((union & (rows.musk == 0)).sum()))
