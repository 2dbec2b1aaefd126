"""Finding sessions, their logs and tastes, and moving one between servers."""

import csv
import io
import json
import zipfile
from datetime import UTC, datetime

import numpy as np
import pytest
from sqlalchemy import update

from scenthound.sessions import bundle, moving
from scenthound.store.models import EntryRecord
from tests.sessions.tables import Remote, ok, upload
from tests.store.databases import KINDS, new_database
from tests.web.servers import running_server


def own_rule(*columns):
    return {"conditions": [{"column": name, "min": 0} for name in columns], "labels": ["musk"]}


class Lab:
    def __init__(self, server):
        self.server, self.admin = server, server.client
        self.first, self.second = server.person("first"), server.person("second")
        self.dataset_id = upload(self.first)
        self.session = session = Remote.start(self.first, self.dataset_id)
        session.stopped()
        ok(self.first.put(f"{session.path}/shares", json={"user": "second", "level": "steer"}))
        session.act("like", rule=own_rule("a", "b"))
        session.act("like", rule=own_rule("f"))
        session.act("undo")
        session.act("dislike", rule=own_rule("c"), reason="known")
        guest = Remote(self.second, session.id)
        guest.act("dislike", rule=own_rule("a", "d"), reason="descriptor", column="d")
        guest.act("ban", column="e")
        session.next_round()
        self.branch_id = ok(session.post("/branch", seq=8))["id"]
        self.other = Remote.start(self.second)
        self.other.stopped()
        with server.services.store.write() as db:
            late = datetime(2020, 5, 1, 23, 30, tzinfo=UTC)
            db.execute(update(EntryRecord).filter_by(session_id=self.other.id).values(at=late))
        self.exported = self.admin.get(f"/api/admin/sessions/{session.id}/export").content

    def found(self, **query):
        return {each["id"] for each in ok(self.admin.get("/api/admin/sessions", params=query))}


@pytest.fixture(scope="module", params=KINDS)
def lab(request, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with running_server(home, database=new_database(request.param, home)) as server:
        yield Lab(server)


@pytest.fixture
def elsewhere(lab, tmp_path, request):
    """A server on the other kind of database."""
    kind = KINDS[KINDS.index(request.node.callspec.params["lab"]) - 1]
    with running_server(tmp_path, database=new_database(kind, tmp_path)) as server:
        yield server.client


def bring(client, content):
    return client.post("/api/admin/sessions/import", files={"file": ("session.zip", content)})


def test_sessions_are_found_by_person_dataset_and_day(lab):
    shared = {lab.session.id, lab.branch_id}
    assert lab.found(person="", since="") == shared | {lab.other.id}
    assert lab.found(person=lab.first.user_id) == lab.found(dataset=lab.dataset_id) == shared
    assert lab.found(person=lab.second.user_id) == shared | {lab.other.id}
    assert lab.found(since="2020-05-01", until="2020-05-01") == {lab.other.id}
    assert lab.found(until="2020-05-01", utc_offset=60) == set()
    assert lab.found(since="2020-05-02", until="2020-05-02", utc_offset=60) == {lab.other.id}
    for query in ("since=soon", "until=9999-12-31", "since=2021-01-01&until=2020-01-01"):
        assert lab.admin.get(f"/api/admin/sessions?{query}").status_code == 400


def test_logs_hold_every_entry(lab):
    log, query = lab.session.get("/log"), f"/api/admin/logs?session={lab.session.id}"
    lines = [json.loads(line) for line in lab.admin.get(query).text.splitlines()]
    assert all(entry.items() <= line.items() for entry, line in zip(log, lines, strict=True))
    text = lab.admin.get("/api/admin/logs?format=csv").content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert {row["session_id"] for row in rows} == lab.found()
    own = [row for row in rows if row["session_id"] == lab.session.id]
    assert [row["type"] for row in own] == [entry["type"] for entry in log]
    assert (own[2]["user"], own[2]["rule"]) == ("first", "a ≥ 0 and b ≥ 0 → musk")


def test_tastes_count_what_stands_once_and_blame_only_what_was_blamed(lab):
    def counted(kind, **query):
        rows = ok(lab.admin.get("/api/admin/tastes", params=query))[kind]
        return {row["name"]: (row["liked"], row["disliked"]) for row in rows}

    assert counted("columns") == {"a": (1, 0), "b": (1, 0), "d": (0, 1), "e": (0, 1)}
    assert counted("people") == {"first": (1, 1), "second": (0, 2)}
    assert counted("labels", person=lab.second.user_id) == {"musk": (0, 1)}
    assert counted("rules", until="2020-06-01") == {}


def test_a_session_moves_whole_and_goes_on(lab, elsewhere):
    assert lab.first.user_id.encode() not in members(lab.exported)["session.json"]
    moved = Remote(elsewhere, ok(bring(elsewhere, lab.exported))["id"])
    assert moved.get("/log")[:-1] == lab.session.get("/log")
    assert moved.get("/frames")[:-1] == lab.session.get("/frames")
    assert moved.get()["rules"] == lab.session.get()["rules"] and moved.verified()
    assert moved.next_round()["round"] == 3 and moved.verified()

    assert ok(bring(elsewhere, lab.exported))["id"] == moved.id
    ok(bring(elsewhere, lab.admin.get(f"/api/admin/sessions/{lab.branch_id}/export").content))
    running = changed(lab.exported, lambda file: file["frames"][-1].update(state="running"))
    assert Remote(elsewhere, ok(bring(elsewhere, running))["id"]).get()["state"] == "paused"
    assert [len(ok(elsewhere.get(f"/api/{kind}"))) for kind in ("datasets", "sessions")] == [1, 3]


def test_an_import_puts_no_words_in_the_mouth_of_an_account(lab, elsewhere):
    forged = changed(lab.exported, lambda file: file["log"][2].update(user_id="owner"))
    ok(bring(elsewhere, forged))
    assert ok(elsewhere.get("/api/admin/tastes?person=owner"))["rules"] == []


def test_an_import_opens_no_sealed_rows(lab, elsewhere):
    ok(elsewhere.post(f"/api/datasets/{upload(elsewhere)}/seal", json={}))
    assert "is sealed" in bring(elsewhere, lab.exported).text


def members(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def changed(content, change):
    files = members(content)
    change(document := json.loads(files["session.json"]))
    return zipped(files | {"session.json": json.dumps(document)})


def with_columns(content, values):
    np.save(array := io.BytesIO(), values)
    files = members(content)
    columns = {f"columns/{place}.npy": array.getvalue() for place in range(3)}
    return zipped(files | {"dataset.zip": zipped(members(files["dataset.zip"]) | columns)})


def test_a_bad_file_is_refused_with_its_cause_and_nothing_is_stored(lab, elsewhere, monkeypatch):
    good = lab.exported
    for content, cause in [
        (b"", "not a session"),
        (good[: len(good) // 2], "damaged"),
        (zipped({"other.txt": "x"}), "not a session"),
        (changed(good, lambda file: file.update(format=2)), "newer Scenthound"),
        (changed(good, lambda file: file["frames"][0].update(format=2)), "newer Scenthound"),
        (changed(good, lambda file: file["log"].pop(3)), "out of order"),
        (changed(good, lambda file: file["log"][4].update(undoes=1)), "undo"),
        (changed(good, lambda file: file["log"][1].update(at="2020-01-01T00:00")), "timezone"),
        (changed(good, lambda file: file["frames"].pop()), "no frame"),
        (changed(good, lambda file: file["settings"].update(target="absent")), "absent"),
        (with_columns(good, np.zeros(199)), "dataset in this file is damaged"),
        (with_columns(good, np.zeros(200, dtype=object)), "dataset in this file is damaged"),
        (with_columns(good, np.zeros(200)), "not found on the dataset"),
    ]:
        answer = bring(elsewhere, content)
        assert answer.status_code == 400 and cause in answer.json()["detail"], cause
    with monkeypatch.context() as patch:
        patch.setattr(bundle, "MAX_LOG_BYTES", 1000)
        assert "limit" in bring(elsewhere, good).text
    monkeypatch.setattr(moving, "insert_session", None)  # fails after the dataset is written
    assert bring(elsewhere, good).status_code == 500
    assert ok(elsewhere.get("/api/datasets")) == ok(elsewhere.get("/api/sessions")) == []
