import math

import pytest
from playwright.sync_api import expect

from scenthound.analysis.settings import Settings
from scenthound_miners.measures import MEASURES
from scenthound_miners.thesis.policies import VALUES
from tests.browser.driving import Live


@pytest.fixture
def form(page, demo_id):
    page.goto(f"/datasets/{demo_id}/search")
    return page.locator("#settings")


def unfold(form, heading):
    form.locator("summary", has_text=heading).click()


def test_every_setting_of_a_live_session_is_offered(form):
    offered = set(form.locator("[data-type]").evaluate_all("all => all.map(each => each.name)"))
    assert set(Settings.model_fields) - offered == {"threads", "no_validate"}


def test_a_measure_is_worded_where_it_is_defined(page, server, demo_id, monkeypatch):
    reworded = MEASURES["wracc"]._replace(title="Lift <b>", meaning="said just once")
    monkeypatch.setitem(MEASURES, "wracc", reworded)
    page.goto(f"/datasets/{demo_id}/search?target=musk")
    unfold(page, "Which rules count")
    choice = page.get_by_label("Quality measure")
    expect(choice.locator("option")).to_have_count(1 + len(MEASURES))
    choice.select_option(label="Lift <b>: said just once")
    page.get_by_role("button", name="Start mining").click()
    live = Live(page, server)
    live.await_round(1)
    expect(live.cards.first).to_contain_text("Lift <b>")


def test_every_value_of_a_policy_is_offered_with_its_meaning(form):
    for policy, values in VALUES.items():
        field = form.locator(f"[data-field={policy}]")
        expect(field.locator("option")).to_have_text(["automatic", *values])
        assert all(meaning in field.text_content() for meaning in values.values())


def test_the_form_sets_the_search(form, page, server):
    form.get_by_role("button", name="woody").click()
    form.get_by_label("Longest rule").fill("2")
    unfold(form, "Which rules count")
    form.get_by_label("Quality measure").select_option("wracc")
    form.get_by_label("logP", exact=True).check()
    form.get_by_role("button", name="Start mining").click()
    settings = Live(page, server).get()["settings"]
    wanted = {"target": "woody", "max_conditions": 2, "measure": "wracc", "ignore": ["logP"]}
    assert {name: settings[name] for name in wanted} == wanted


def test_a_setting_that_does_not_fit_is_named_and_nothing_is_stored(form, server):
    sessions = len(server.client.get("/api/sessions").json())
    form.get_by_label("Fewest rows covered").fill("5000")
    form.get_by_role("button", name="Start mining").click()
    expect(form.get_by_role("alert")).to_contain_text("minimum support, 5000")
    expect(form.get_by_label("Fewest rows covered")).to_have_value("5000")
    assert len(server.client.get("/api/sessions").json()) == sessions


def test_beta_is_plotted_against_label_support(form, page, server, demo_id):
    unfold(form, "how precision is weighed")
    form.get_by_label("xβ", exact=True).fill("40")
    form.get_by_label("lβ", exact=True).fill("10")
    form.get_by_label("lβ", exact=True).blur()
    expect(form.get_by_label("lβ", exact=True)).to_have_attribute("placeholder", "automatic: 10")
    expect(page.locator("#beta-plot .point").first).to_be_visible()
    dots = page.locator("#beta-plot").evaluate("plot => plot.data[1]")
    supports = server.client.get(f"/api/datasets/{demo_id}").json()["labels"]
    assert dict(zip(dots["text"], dots["x"], strict=True)) == supports
    assert dots["y"] == pytest.approx([(1 + math.tanh((40 - n) / 10)) / 2 for n in dots["x"]])


def test_a_session_is_listed_reopened_and_deleted(page, server, demo_id):
    live = Live.start(page, server, demo_id, target="camphor", algorithm="beam")
    best = live.get()["rules"][0]["text"]
    page.get_by_role("link", name="Sessions").click()
    row = page.get_by_role("row").filter(has=page.locator(f"[href='/sessions/{live.id}']"))
    expect(row).to_contain_text(best)
    row.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Cancel").click()
    row.get_by_role("link").click()
    live.await_round(1)
    page.go_back()
    row.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(row).to_have_count(0)
    page.goto(f"/sessions/{live.id}")
    expect(page.get_by_text("There is no such session")).to_be_visible()
