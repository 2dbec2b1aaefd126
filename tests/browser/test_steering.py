import pytest
from playwright.sync_api import expect

from tests.browser.driving import Live, columns_of


@pytest.fixture
def live(page, server, demo_id):
    return Live.start(page, server, demo_id, target="musk", iterations=300)


def lean(live, kind, name, verb):
    live.open_tab("Your hints")
    live.page.get_by_label("Column or label").select_option(f"{kind}:{name}")
    live.press(verb)


def test_each_reason_for_a_dislike_is_recorded(live):
    rule = next(rule for rule in live.get()["proposals"] if len(rule["conditions"]) > 1)
    column = columns_of(rule)[1]
    live.rate(rule["id"], "Dislike")
    for words, recorded in {
        "already known": ("known", None),
        "not these molecules": ("molecules", None),
        "too long": ("too_long", None),
        f"not {column}": ("descriptor", column),
    }.items():
        reason = live.card(rule["id"]).get_by_role("button", name=words, exact=True)
        reason.click()
        expect(reason).to_have_attribute("aria-pressed", "true")
        [hint] = live.hints(1)
        assert (hint["reason"], hint.get("column")) == recorded

    live.card(rule["id"]).get_by_role("button", name="Dislike").click()
    assert live.hints(0) == []


def test_a_banned_column_goes_and_comes_back_on_undo(live):
    column = columns_of(live.get()["proposals"][0])[0]
    live.press("Ban column")
    live.hints(1)
    live.next_round()
    assert not any(column in columns_of(rule) for rule in live.rules())
    expect(live.cards.locator(f"[data-column='{column}']")).to_have_count(0)

    live.open_tab("Your hints")
    live.press(f"Undo: Banned {column}")
    live.hints(0)
    live.next_round()
    assert any(column in columns_of(rule) for rule in live.rules())


def test_a_pinned_condition_is_in_every_proposal(live):
    condition = live.get()["proposals"][0]["conditions"][0]
    live.press("Pin condition")
    live.hints(1)
    live.next_round()
    proposals = live.get()["proposals"]
    assert proposals
    assert all(condition["column"] in columns_of(rule) for rule in proposals)

    lean(live, "column", condition["column"], "Ban")
    expect(live.page.get_by_role("alert")).to_contain_text("pinned")
    live.press("Undo")
    live.hints(0)


def test_labels_are_banned_and_favoured(page, server, demo_id):
    live = Live.start(page, server, demo_id, algorithm="beam")
    [banned] = live.get()["rules"][0]["labels"]
    lean(live, "label", banned, "Ban")
    live.hints(1)
    lean(live, "label", "green", "Favour")
    assert [(hint["type"], hint["label"]) for hint in live.hints(2)] == [
        ("ban", banned),
        ("favour", "green"),
    ]
    live.next_round()
    assert not any(banned in rule["labels"] for rule in live.rules())


def test_a_rule_of_ones_own(live):
    live.open_tab("Your hints")
    typed, result = live.page.get_by_label("Your rule"), live.page.locator("#own-rule")
    typed.fill("molecular wieght >= 230")
    typed.press("Enter")
    expect(result).to_contain_text("Did you mean “molecular weight”?")
    typed.fill("molecular weight >= 230 and logP >= 3")
    typed.press("Enter")
    [hint] = live.hints(1)
    assert hint["type"] == "seed"
    assert hint["rule"]["text"] == "molecular weight ≥ 230 and logP ≥ 3 → musk"
    expect(result).to_contain_text(f"Covers {hint['rule']['support']} molecules")


def test_the_effect_of_hints_is_explained(live):
    before = live.get()
    column = columns_of(before["proposals"][0])[0]
    live.press("Favour column")
    live.hints(1)
    live.next_round()
    insight, now = live.get("/insight"), live.get()
    first = now["proposals"][0]["id"]
    expect(live.card(first)).to_contain_text(insight["reasons"][first])

    live.open_tab("What it learned")
    expect(live.page.locator("#learned")).to_contain_text(column)
    expect(live.page.locator("#taste-plot")).to_contain_text(column)
    for node in sorted(insight["tree"], key=lambda node: -node["visits"])[:4]:
        line = live.page.locator("#tree-outline .branch", has_text=node["text"]).first
        expect(line.locator(".visits")).to_have_text(f"{node['visits']:,}")

    live.open_tab("Rounds")
    came_in = {rule["id"] for rule in now["rules"]} - {rule["id"] for rule in before["rules"]}
    assert came_in
    expect(live.page.locator("#changes li", has_text="came in")).to_have_count(len(came_in))


def test_a_branch_is_compared_with_its_parent(live, page, server):
    first, second, *_ = live.get()["proposals"]
    live.rate(first["id"], "Dislike")
    live.next_round()
    live.open_tab("Rounds")
    page.get_by_role("button", name="Branch here").first.click()
    expect(page).not_to_have_url(f"/sessions/{live.id}")
    branch = Live(page, server)
    branch.await_round(1)
    assert branch.hints(0) == []
    branch.rate(first["id"], "Like")
    branch.rate(second["id"], "Dislike")
    branch.next_round()

    branch.open_tab("Rounds")
    branch.press("Compare")
    expect(page.locator(f"#hints-{branch.id} li")).to_have_count(2)
    expect(page.locator(f"#hints-{live.id} li")).to_have_text([f"Disliked{first['text']}"])
    expect(page.locator(f"#rules-{branch.id} [data-rule='{first['id']}']")).to_be_visible()
    ours, theirs = ({rule["id"] for rule in each.get()["rules"]} for each in (branch, live))
    expect(page.locator("#common .rule-card")).to_have_count(len(ours & theirs))


def test_earlier_preferences_are_used_only_when_chosen(live, page, server, demo_id):
    live.rate(live.shown_ids()[0], "Like")
    priors = {}
    for chosen in (False, True):
        page.goto(f"/datasets/{demo_id}/search?like={live.id}")
        expect(page.get_by_label("earlier preferences")).not_to_be_checked()
        page.get_by_label("earlier preferences").set_checked(chosen)
        page.get_by_role("button", name="Start mining").click()
        priors[chosen] = Live(page, server).get("/log")[0]["prior"]
    assert priors[False] == 0 < priors[True]
