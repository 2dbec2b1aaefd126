# ruff: noqa: F811
"""Names with markup or formulas stay text in the pages of accounts, review and replay."""

import csv
import json

from playwright.sync_api import expect

from tests.browser.people import person, server  # noqa: F401
from tests.sessions.tables import Remote, ok, table, upload


def nasty(word):
    return f"=1+1'\"<b id=made>{word}"


def stays_text(page, *words):
    for word in words:
        expect(page.locator("body")).to_contain_text(f"<b id=made>{word}")
    expect(page.locator("#made")).to_have_count(0)


def test_names_and_comments_stay_text_in_pages_and_logs(person):
    admin, reviewer = person(nasty("admin"), "admin"), person(nasty("reviewer"))
    column, label, page = nasty("column"), nasty("label"), admin.page
    rows = table().rename(columns={"c": column, "musk": label})
    dataset_id = upload(admin, rows, "=1+1<b id=made>data.csv")
    session = Remote.start(admin, dataset_id, {"name": nasty("session")}, target=label)
    session.stopped()
    condition = {"column": column, "min": 1.3}
    seq = session.act("like", rule={"conditions": [condition], "labels": [label]})
    session.act("favour", column=column)
    session.act("pin", condition=condition)
    ok(admin.post("/api/me/tokens", json={"label": nasty("token")}))
    sent = {"labels": [label], "rules": [{"conditions": [condition]}], "share": True}
    sent |= {
        "reviewer": nasty("reviewer"),
        "title": nasty("title"),
        "text": "</script>" + nasty("said"),
    }
    review_id = ok(admin.post(f"/api/datasets/{dataset_id}/reviews", json=sent))["id"]

    for path, words in {
        "/account": ["admin", "token", "data", "reviewer"],
        "/admin/people": ["reviewer"],
        "/admin/sessions": ["session", "data", "label"],
        "/admin/tastes": ["column", "label"],
        "/reviews": ["title", "column", "label", "data", "reviewer"],
        f"/reviews/{review_id}": ["title", "said", "column", "label", "reviewer"],
        f"/admin/sessions/{session.id}": ["session", "data", "column", "label"],
    }.items():
        page.goto(path)
        stays_text(page, *words)
    page.get_by_role("slider").fill(str(seq))
    expect(page.locator(".rule-card[aria-current=true]").first).to_contain_text(column)
    stays_text(page)

    def downloaded(name):
        with page.expect_download() as download:
            page.get_by_role("link", name=name).click()
        return download.value.path().read_text("utf-8-sig").splitlines()

    assert json.loads(downloaded("Log as JSON Lines")[seq])["column"] == column
    rows = list(csv.DictReader(downloaded("Log as CSV")))
    assert (rows[seq]["column"], rows[seq]["user"]) == (f"'{column}", f"'{nasty('admin')}")
    assert not [cell for row in rows for cell in row.values() if cell.startswith("=")]

    for path, verb in [("/admin/people", "Disable"), (f"/datasets/{dataset_id}", "Share")]:
        page.goto(path)
        page.get_by_role("button", name=verb).first.click()
        expect(page.get_by_role("dialog")).to_contain_text(nasty("reviewer"))
        stays_text(page)
    reviewer.page.goto(f"/reviews/{review_id}")
    reviewer.page.get_by_role("link", name="Open in the workbench").click()
    expect(reviewer.page.locator("#summary")).to_contain_text(label)
    stays_text(reviewer.page, "title", "admin")
