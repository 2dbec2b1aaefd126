from playwright.sync_api import expect

from tests.browser.driving import Live
from tests.datasets.readings import archive_server, write_archive

TABLE = (
    "name,SMILES,batch,odors\n<i>a</i>,CCO,7,<b>musk</b>;sweet\nb,CCCC#N,8,sweety\n"
    "c,CCCC=O,7,sweet\nd,CC(=O)[O-].[Na+],8,sour\n"
)


def choose(page, content):
    page.goto("/import")
    file = {"name": "panel.csv", "mimeType": "text/csv", "buffer": content.encode()}
    page.get_by_label("Choose files").set_input_files(file)


def store(page, server):
    page.get_by_role("button", name="Store dataset").click()
    page.wait_for_url("**/datasets/*")
    return server.client.get(f"/api/datasets/{page.url.rpartition('/')[2]}").json()


def expect_drawn(pictures):
    pictures.first.scroll_into_view_if_needed()
    expect(pictures.first).to_have_js_property("complete", True)
    assert pictures.first.evaluate("picture => picture.naturalWidth") > 0


def test_from_arctanders_folder_to_a_rule_with_drawn_molecules(page, server, shared):
    page.goto("/")
    page.get_by_role("link", name="Upload a table").click()
    page.get_by_label("Choose a folder").set_input_files(shared / "data/pyrfume/arctander_1960")
    expect(page.locator("#status")).to_contain_text("2,425 molecules", timeout=120_000)
    expect(page.locator("#report")).to_contain_text("3,102 rows read")
    assert store(page, server)["name"] == "arctander_1960"

    page.get_by_role("link", name="musky", exact=True).click()
    page.get_by_role("button", name="Start mining").click()
    live = Live(page, server)
    live.await_round(1)
    expect(live.cards.first).to_contain_text("musk")
    expect_drawn(page.locator(".molecules img:visible"))


def test_choices_in_the_preview_reach_the_stored_dataset(page, server):
    choose(page, TABLE)
    expect(page.locator("#labels")).to_contain_text("<b>musk</b>")
    page.get_by_role("button", name="Merge into sweet").click()
    expect(page.locator("#labels")).to_contain_text("sweety counts as sweet")
    page.get_by_label("Kind of batch").select_option("category")
    page.get_by_label("Rows with no usable structure").select_option("drop")
    expect(page.locator("#report")).to_contain_text("1 dropped")
    page.get_by_label("Your own substructures").fill("cyano=C#")
    page.keyboard.press("Tab")
    expect(page.get_by_role("alert")).to_contain_text("not valid SMARTS")
    page.get_by_label("Your own substructures").fill("cyano=C#N")
    page.keyboard.press("Tab")
    expect(page.locator("#report")).to_contain_text("121 descriptors")
    page.reload()
    expect(page.get_by_label("Your own substructures")).to_have_value("cyano=C#N")

    stored = store(page, server)
    kinds = {column["name"]: column["kind"] for column in stored["columns"]}
    assert (stored["rows"], stored["labels"]["sweet"]) == (3, 3)
    assert (kinds["batch"], kinds["cyano"]) == ("category", "numeric")

    expect(page.locator("#cooccurrence")).to_contain_text("<b>musk</b>")
    page.get_by_role("tab", name="Molecules").click()
    page.get_by_label("With label").select_option("<b>musk</b>")
    expect(page.locator("#row-list strong")).to_have_text(["<i>a</i>"])
    expect_drawn(page.locator("#row-list img"))
    page.get_by_role("tab", name="Distributions").click()
    page.get_by_label("Find a column").fill("cyano")
    expect(page.get_by_role("img", name="Histogram of cyano")).to_be_visible()
    page.get_by_role("tab", name="Import report").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="panel.csv").click()
    assert download.value.path().read_text() == TABLE


def test_a_role_makes_a_label_and_keeps_those_found(page, server):
    choose(page, "ring,MW,musk\n1,238,1\n0,88,0\n1,90,0\n")
    page.get_by_label("Role of ring").select_option("label")
    expect(page.locator("#status")).to_contain_text("2 labels")
    assert store(page, server)["labels"] == {"ring": 2, "musk": 1}


def test_a_sheet_of_ratings_is_offered_as_labels(page, server):
    choose(page, "SMILES,Dilution,Sweet\nCCO,1/10,80\nCCC,1/100,5\nCCCC,1/10,20\n")
    page.get_by_role("button", name="Make them labels").click()
    expect(page.locator("#status")).to_contain_text("1 label")
    assert store(page, server)["labels"] == {"Sweet": 1}


def test_a_refusal_leads_to_the_option_that_mends_it(page, server):
    choose(page, 'dose,musk\n"1,250",1\n"2,500",0\n')
    expect(page.get_by_role("alert")).to_contain_text("Choose the decimal mark.")
    expect(page.get_by_label("Decimal mark")).to_be_focused()
    page.get_by_label("Decimal mark").select_option("comma")
    assert store(page, server)["rows"] == 2


def test_a_public_atlas_shows_its_terms_first(page, server, tmp_path, monkeypatch):
    write_archive(tmp_path / "atlas")
    with archive_server(tmp_path, monkeypatch) as asked:
        page.goto("/import")
        page.get_by_label("Another").fill("atlas")
        assert asked == []
        page.keyboard.press("Enter")
        expect(page.locator("#terms")).to_contain_text("For <b>tests</b> only.")
        assert not any(path.endswith(".csv") for path in asked)
        page.get_by_role("button", name="Accept and download").click()
        assert store(page, server)["labels"] == {"green": 1, "fruity": 1, "sweet": 2}
