# ruff: noqa: F811
from playwright.sync_api import expect

from tests.browser.driving import COMPILE_MS
from tests.browser.people import person, photograph, press, server, type_into  # noqa: F401
from tests.sessions.tables import Remote, ok, upload

PASSWORD = "a long enough password"


def test_one_person_alone_meets_no_sharing_and_no_review(page, server):
    dataset_id = upload(server.client)
    for path in (f"/datasets/{dataset_id}", f"/datasets/{dataset_id}/workbench?rule=a>=1"):
        page.goto(path)
        expect(page.locator(".masthead nav a")).to_have_text(
            ["Datasets", "Sessions", "Admin", "Account"]
        )
        expect(page.get_by_role("button", name="Share")).to_have_count(0)
        expect(page.get_by_role("button", name="review")).to_have_count(0)


def test_an_invited_person_joins_once_signs_in_and_is_disabled(page, new_page):
    page.goto("/admin/people")
    type_into(page, {"Name": "chemist"})
    press(page, "Make an invitation")
    link = page.get_by_role("textbox", name="Invitation link").input_value()
    photograph(page, "invitation")
    press(page, "Done")
    row = page.get_by_role("row", name="chemist")
    expect(row).to_contain_text("invited")

    guest = new_page(signed_in=False)
    guest.goto(link)
    type_into(guest, {"New password": PASSWORD, "The same again": "something else"})
    press(guest, "Join")
    expect(guest.get_by_role("alert")).to_have_text("The two passwords differ.")
    photograph(guest, "join")
    type_into(guest, {"The same again": PASSWORD})
    press(guest, "Join")
    expect(guest.locator("#joined")).to_contain_text("sign in as chemist")
    assert "#" not in guest.url

    latecomer = new_page(signed_in=False)
    latecomer.goto(link)
    type_into(latecomer, {"New password": PASSWORD, "The same again": PASSWORD})
    press(latecomer, "Join")
    expect(latecomer.get_by_role("alert")).to_contain_text("has been used")

    guest.goto("/account")
    expect(guest.get_by_role("link", name="Admin")).to_have_count(0)
    press(guest, "Sign out")
    expect(guest.get_by_role("heading", name="Please sign in")).to_be_visible()
    guest.goto("/sessions")
    type_into(guest, {"Name": "Chemist", "Password": "not the password"})
    press(guest, "Sign in")
    expect(guest.get_by_role("alert")).to_contain_text("wrong")
    photograph(guest, "sign-in")
    type_into(guest, {"Password": PASSWORD})
    press(guest, "Sign in")
    expect(guest.get_by_role("heading", name="Sessions", exact=True)).to_be_visible()

    page.reload()
    expect(row).to_contain_text("joined")
    photograph(page, "people")
    press(row, "Disable")
    press(page.get_by_role("dialog"), "Disable")
    expect(row).to_contain_text("disabled")
    assert guest.reload().status == 401


def test_a_person_manages_their_password_tokens_browsers_and_data(page, new_page, server):
    upload(server.client)
    elsewhere = new_page()
    page.goto("/account")
    press(page, "Sign it out")
    expect(page.get_by_role("button", name="Sign it out")).to_have_count(0)
    assert elsewhere.goto("/").status == 401

    type_into(page, {"New password": PASSWORD, "The same again": PASSWORD})
    press(page, "Set the password")
    press(page, "Done")
    expect(page.get_by_label("Current password")).to_be_visible()
    ok(server.connect().post("/api/sign-in", json={"name": "owner", "password": PASSWORD}))

    type_into(page, {"What it is for": "notebook"})
    press(page, "Make a token")
    script = server.connect(page.get_by_role("textbox", name="Your new token").input_value())
    assert ok(script.get("/api/me"))["name"] == "owner"
    press(page, "Done")
    expect(page.get_by_text("notebook")).to_be_visible()
    photograph(page, "account")
    for verb in ("Revoke", "Delete"):
        press(page, verb)
        with page.expect_navigation():
            press(page.get_by_role("dialog"), verb)
    assert script.get("/api/me").status_code == 401
    assert ok(server.client.get("/api/datasets")) == []


def test_a_shared_session_is_watched_live_then_steered_then_closed(page, person, server):
    colleague, session = person("chemist"), Remote.start(server.client)
    session.stopped()
    address, watching = f"/sessions/{session.id}", colleague.page
    assert watching.goto(address).status == 404

    page.goto(address)
    press(page, "Share")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("With", exact=True).select_option("chemist")
    press(dialog, "Share")
    expect(dialog).to_contain_text("chemist may watch it")
    photograph(page, "share")
    watching.reload()
    expect(watching.get_by_text("view only")).to_be_visible()
    expect(watching.get_by_role("button", name="Share")).to_have_count(0)
    session.act("resume")
    expect(watching.locator("#state")).to_have_text("Paused after round 2", timeout=COMPILE_MS)

    dialog.get_by_label("Who may").select_option("steer")
    press(dialog, "Share")
    expect(dialog).to_contain_text("chemist may watch it and steer it")
    watching.reload()
    watching.get_by_role("button", name="Like", exact=True).first.click()
    expect(page.locator("#hint-count")).to_have_text("1")
    assert session.get("/log")[-1]["user"] == "chemist"

    press(dialog, "Stop sharing with chemist")
    expect(dialog).to_contain_text("shared with nobody")
    assert watching.reload().status == 404
