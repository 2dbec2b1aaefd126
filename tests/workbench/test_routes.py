import json

import pytest

from tests.web.servers import eventually, running_server

RING = {"column": "largest ring", "min": 12}
NITRO = {"column": "aromatic nitro groups", "min": 2}
BOTH = {"labels": ["musk"], "rules": [{"conditions": [RING]}, {"conditions": [NITRO]}]}


class Bench:
    def __init__(self, client, dataset_id, session=None):
        self.client, self.dataset_id = client, dataset_id
        self.params = {"session": session} if session else {}

    def send(self, method, path, **options):
        url = f"/api/datasets/{self.dataset_id}/workbench/{path}"
        return self.client.request(method, url, params=self.params, **options)

    def post(self, path, **body):
        return self.send("POST", path, json={"labels": ["musk"]} | body).raise_for_status().json()

    def get(self, path):
        return self.send("GET", path).raise_for_status().json()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture(scope="module")
def demo_id(server):
    return server.client.post("/api/datasets/demo").json()["id"]


@pytest.fixture
def bench(server, demo_id, request):
    """A member of their own for each test, with whom the demo is shared."""
    name = request.node.name[5:45].replace("_", "-")
    client = server.person(name)
    share = {"user": name, "level": "steer"}
    server.client.put(f"/api/datasets/{demo_id}/shares", json=share).raise_for_status()
    return Bench(client, demo_id)


def test_pages_of_rows_add_up_to_the_counts(bench):
    answer = bench.post("rule", conditions=[RING])
    # The demo has 17 macrocyclic musks, and two twelve-membered rings that are not musks.
    assert [group["count"] for group in answer["groups"].values()] == [17, 2, 15, 371]
    later = bench.post("rows", rules=[{"conditions": [RING]}], outcome="hits", offset=12)
    names = {row["name"] for row in answer["groups"]["hits"]["rows"] + later["rows"]}
    assert len(names) == 17
    assert "muscone" in names


def test_edits_combinations_and_exports_are_logged_whole_and_a_drag_in_passing_is_not(bench):
    bench.post("rule", conditions=[RING])
    bench.post("rule", conditions=[RING], how="drag")
    bench.post("union", **BOTH, how="tick")
    bench.post("export", **BOTH, format="json")
    log = bench.get("log")
    assert [(entry["type"], len(entry["rules"])) for entry in log] == [
        ("edit", 1),
        ("combine", 2),
        ("export", 2),
    ]
    assert log[0]["rules"][0]["text"] == "largest ring ≥ 12 → musk"


def test_a_session_hears_of_edits_offers_its_rules_and_still_verifies(bench):
    settings = {"target": "musk", "iterations": 100, "seed": 77}
    start = {"dataset_id": bench.dataset_id, "settings": settings}
    path = "/api/sessions/" + bench.client.post("/api/sessions", json=start).json()["id"]
    eventually(lambda: bench.client.get(path).json()["state"] == "paused")
    Bench(bench.client, bench.dataset_id, path.rpartition("/")[2]).post(
        "rule", conditions=[RING], how="drag"
    )
    eventually(lambda: bench.client.get(f"{path}/log").json()[-1]["type"] == "edit", seconds=20)
    Bench(bench.client, bench.dataset_id, path.rpartition("/")[2]).post(
        "saved", **BOTH, name="private name", note="private note"
    )
    eventually(lambda: bench.client.get(f"{path}/log").json()[-1]["type"] == "save", seconds=20)
    assert "private" not in bench.client.get(f"{path}/log").text
    assert bench.client.post(f"{path}/verify").json()["identical"]

    _saved, group = bench.post("pool")
    assert group["rules"][0]["id"] == bench.client.get(path).json()["rules"][0]["id"]
    assert bench.post("pool", labels=["rose"]) == []
    exported = bench.post("export", rules=group["rules"][:2], format="json")
    assert [source["settings"]["seed"] for source in exported["sources"]] == [77]


def test_saved_rules_are_private_and_cover_their_molecules(bench, server):
    saved = bench.post("saved", **BOTH, name=" two kinds ", note="first")
    path = f"saved/{saved['id']}"
    bench.send("PATCH", path, json={"name": "renamed"}).raise_for_status()
    assert [(each["name"], each["note"]) for each in bench.get("saved")] == [("renamed", "first")]

    (hit, *_) = bench.post("rule", conditions=[NITRO])["groups"]["hits"]["rows"]
    covering = bench.post("row", row=hit["row"], conditions=[], rules=[])["covering"]
    assert [rule["text"] for rule in covering] == ["aromatic nitro groups ≥ 2 → musk"]

    owner = Bench(server.client, bench.dataset_id)
    assert owner.get("saved") == []
    assert owner.send("DELETE", path).status_code == 404
    assert bench.send("DELETE", path).status_code == 204
    assert bench.get("saved") == []


def test_a_viewer_inspects_but_neither_mines_nor_reads_the_log_of_another(bench, server):
    bench.post("rule", conditions=[RING], how="type")
    viewer = Bench(server.person("viewer"), bench.dataset_id)
    share = {"user": "viewer", "level": "view"}
    server.client.put(f"/api/datasets/{bench.dataset_id}/shares", json=share)
    assert viewer.post("union", **BOTH)["counts"]["hits"] == 22
    assert [viewer.send("POST", path, json=BOTH).status_code for path in ("next", "front")] == [
        403
    ] * 2
    assert viewer.get("log") == []


def test_the_next_rule_is_mined_on_what_is_uncovered(bench):
    (best, *_) = bench.post("next", **BOTH)
    rules = [*BOTH["rules"], best["rule"]]
    together = bench.post("union", rules=rules)["counts"]
    assert together["hits"] == 22 + best["adds"]["hits"] >= 27
    assert together["f1"] == best["f1"]


def test_an_exported_file_applies_to_an_upload(bench):
    rules = json.dumps(bench.post("export", **BOTH, format="json"))
    files = {"rules": ("musk.json", rules), "file": ("new.smi", "O=C1CCCCCCCCCCCCCO1\nCCO\n")}
    answer = bench.send("POST", "apply", files=files).json()
    assert [len(row["matches"]) for row in answer["rows"]] == [1, 0]
    assert answer["met"] == [["10"], ["00"]]


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("rule", {"conditions": [{"column": "ring", "min": 1}]}, "no column named “ring”"),
        ("rule", {"conditions": [{"column": "name", "min": 1}]}, "needs a numeric column"),
        ("rule", {"conditions": [], "labels": ["musky"]}, "Did you mean “musk”"),
        ("rule", {"conditions": [], "labels": []}, "what the rule concludes"),
        ("scatter", {"conditions": [], "x": "name", "y": "rings"}, "two numeric columns"),
        ("fit", {"column": "name"}, "cannot be used in a rule"),
        ("saved", {"rules": [], "name": "x"}, "no rule to save"),
        ("front", {"rules": [], "max_rules": 99}, "from 1 to 12"),
    ],
)
def test_bad_requests_are_refused_in_words(server, demo_id, path, body, cause):
    answer = Bench(server.client, demo_id).send("POST", path, json={"labels": ["musk"]} | body)
    assert answer.status_code == 400
    assert cause in answer.json()["detail"]
