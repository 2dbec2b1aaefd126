"""What earlier releases stored still opens, and is worked on. See `samples_maker`."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import scenthound
from scenthound.config import Location
from scenthound.store.backups import restore
from scenthound.store.migrate import revisions
from tests.sessions.tables import Remote, ok
from tests.store.databases import database  # noqa: F401
from tests.store.samples_maker import FEEDBACK, PASSWORD, rows
from tests.web.servers import running_server

FOLDER = Path(__file__).with_name("samples")
each_sample = pytest.mark.parametrize("sample", sorted(FOLDER.iterdir()), ids=lambda p: p.name)
LIKED = "c ≥ 1.3 → musk"


def test_the_present_schema_has_a_sample():
    assert (FOLDER / revisions()[-1]).is_dir()


def goes_on(session):
    said = [entry["type"] for entry in session.get("/log")]
    assert said[2 : 2 + len(FEEDBACK)] == [action["type"] for action in FEEDBACK]
    assert len(session.get("/frames")) >= len(said)
    frame = session.next_round()
    assert frame["round"] == 2 and LIKED in [rule["text"] for rule in frame["rules"]]
    assert [entry["type"] for entry in frame["feedback"]] == ["like", "dislike", "seed", "ban"]


@each_sample
def test_a_backup(sample, database, tmp_path):  # noqa: F811
    with closing(sqlite3.connect(tmp_path / "backup.db")) as backup:
        backup.executescript((sample / "backup.sql").read_text("utf-8"))
    restore(Location(home=tmp_path, database=database), tmp_path / "backup.db", replace=False)
    with running_server(tmp_path, database=database) as server:
        client = server.connect()
        ok(client.post("/api/sign-in", json={"name": "owner", "password": PASSWORD}))
        [stored], [review] = ok(client.get("/api/sessions")), ok(client.get("/api/reviews"))
        session, dataset = Remote(client, stored["id"]), f"/datasets/{stored['dataset_id']}"
        pages = ["/", dataset, f"{dataset}/workbench", f"{dataset}/atlas?target=musk&max_rules=1"]
        for page in [*pages, f"/sessions/{session.id}", f"/reviews/{review['id']}"]:
            assert client.get(page).status_code == 200, page
        assert session.get("/validation")["validation"]
        assert ok(client.get(f"/api/reviews/{review['id']}"))["remarks"][0]["text"] == "Look"
        [saved] = ok(client.get(f"/api{dataset}/workbench/saved"))
        assert saved["rules"][0]["text"] == LIKED
        assert "save" in [each["type"] for each in ok(client.get(f"/api{dataset}/workbench/log"))]
        [first] = ok(client.get(f"/api{dataset}/seal"))["log"]
        again = ok(client.post(f"/api{dataset}/seal/open", json={"rules": saved["rules"]}))
        assert first["scores"][0]["hits"] == again["scores"][0]["hits"] and not again["blind"]
        goes_on(session)


@each_sample
def test_an_exported_session(sample, tmp_path):
    with running_server(tmp_path) as server:
        files = {"file": (sample / "session.zip").read_bytes()}
        imported = ok(server.client.post("/api/admin/sessions/import", files=files))
        goes_on(Remote(server.client, imported["id"]))


@each_sample
def test_a_file_of_rules(sample):
    applied = scenthound.apply(sample / "rules.json", rows()).to_json()
    assert [bool(row["matches"]) for row in applied["rows"]] == list(rows().c >= 1.3)
