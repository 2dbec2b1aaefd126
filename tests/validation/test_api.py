"""Validation, seals, transfer and the atlas, over HTTP."""

import pytest

import scenthound
from tests.sessions.tables import ok, upload
from tests.validation.tables import QUICK, frame_of, planted
from tests.web.servers import eventually, running_server

RULE = {
    "conditions": [{"column": "x2", "min": 1.1}],
    "labels": ["musk"],
    "support": 0,
    "quality": 0,
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("home")) as running:
        yield running


def added(client, seed=0):
    return f"/api/datasets/{upload(client, frame_of(planted(seed)))}"


def finished_session(client, dataset, **settings):
    settings = {"target": "musk", "guided": False, **QUICK, **settings}
    body = {"dataset_id": dataset.rpartition("/")[2], "settings": settings}
    path = f"/api/sessions/{ok(client.post('/api/sessions', json=body))['id']}"
    eventually(lambda: ok(client.get(path))["state"] == "finished")
    return path


def sealed_copy(client, source):
    return f"/api/datasets/{ok(client.post(f'{source}/seal', json={}))['id']}"


def test_a_session_is_validated_as_mine_is(server):
    client, dataset = server.client, added(server.client)
    session = finished_session(client, dataset)
    found = eventually(lambda: ok(client.get(f"{session}/validation"))["validation"])
    expected = scenthound.mine(frame_of(planted(0)), target="musk", **QUICK)
    assert found == expected.to_json()["validation"]
    skipped = finished_session(client, dataset, no_validate=True)
    assert ok(client.get(f"{skipped}/validation"))["state"] == "idle"


def test_sealed_rows_are_gone_until_opened_and_only_the_first_look_is_blind(server):
    client, source = server.client, added(server.client)
    work = sealed_copy(client, source)
    assert sealed_copy(client, source) == work and ok(client.get(work))["rows"] == 240
    assert client.post(f"{work}/seal", json={}).status_code == 409
    page = source.removeprefix("/api")
    closed = [source, f"{source}/rows", f"{source}/original?name=odors.csv", f"{page}/workbench"]
    assert {client.get(each).status_code for each in closed} == {409}
    on_source = {"dataset_id": source.rpartition("/")[2]}
    assert client.post("/api/sessions", json=on_source).status_code == 409
    peek = {"rules": [RULE], "other_id": added(client).rpartition("/")[2]}  # the same file again
    assert "none is new" in client.post(f"{work}/transfer", json=peek).text

    session = finished_session(client, work)
    body = {"rules": [RULE], "session_id": session.rpartition("/")[2]}
    first, second = (ok(client.post(f"{work}/seal/open", json=body)) for _ in range(2))
    assert (first["blind"], second["blind"], first["rows"]) == (True, False, 60)
    musks = [ok(client.get(each))["labels"]["musk"] for each in (source, work)]
    assert first["scores"][0]["positives"] == musks[0] - musks[1]
    assert [each["blind"] for each in ok(client.get(f"{work}/seal"))["log"]] == [True, False]
    assert [each["type"] for each in ok(client.get(f"{session}/log"))].count("unseal") == 2
    assert ok(client.post(f"{session}/verify"))["identical"]


def test_rows_that_were_mined_in_the_whole_dataset_are_not_blind(server):
    client, source = server.client, added(server.client)
    finished_session(client, source)
    work = sealed_copy(client, source)
    ok(client.get(source))
    assert not ok(client.post(f"{work}/seal/open", json={"rules": [RULE]}))["blind"]


@pytest.mark.parametrize("deleted", ["session", "tested copy", "mined copy", "untouched copy"])
def test_deleting_work_makes_no_row_blind_again(server, deleted):
    client, source = server.client, added(server.client)
    work = finished_session(client, source) if deleted == "session" else sealed_copy(client, source)
    if deleted == "tested copy":
        ok(client.post(f"{work}/seal/open", json={"rules": [RULE]}))
    elif deleted == "mined copy":
        finished_session(client, work)
    ok(client.delete(work))
    again = ok(client.post(f"{sealed_copy(client, source)}/seal/open", json={"rules": [RULE]}))
    assert again["blind"] == (deleted == "untouched copy")


def test_a_look_is_noted_only_in_a_session_on_that_dataset_that_one_steers(server):
    client, stranger = server.client, server.person("stranger")
    own, foreign = sealed_copy(client, added(client)), sealed_copy(stranger, added(stranger))
    for session in (finished_session(client, added(client)), finished_session(stranger, foreign)):
        body = {"rules": [RULE], "session_id": session.rpartition("/")[2]}
        assert client.post(f"{own}/seal/open", json=body).is_client_error
    assert ok(client.get(f"{own}/seal"))["log"] == []


def test_transfer_needs_sight_of_the_other_dataset(server):
    ada = server.person("ada")
    own, other, foreign = added(ada), added(ada, seed=1), added(server.client)

    def transfer(to):
        body = {"rules": [RULE], "other_id": to.rpartition("/")[2]}
        return ada.post(f"{own}/transfer", json=body)

    data = planted(1)
    hits = ((data.column("x2").values >= 1.1) & data.labels["musk"]).sum()
    assert ok(transfer(other))["scores"][0]["hits"] == hits
    assert transfer(foreign).status_code == 404


def test_an_atlas_stops_and_goes_on_after_a_restart(tmp_path):
    def state(client):
        return ok(client.get(path))

    with running_server(tmp_path) as first:
        path = f"{added(first.client)}/atlas"
        assert state(first.client)["state"] == "stopped"
        ok(first.client.post(path))
        eventually(lambda: state(first.client)["done"])
        first.client.post(f"{path}/stop").raise_for_status()
        eventually(lambda: state(first.client)["state"] != "running")
        before = state(first.client)
        assert before["state"] == "stopped" and before["unfinished"]
    with running_server(tmp_path) as second:
        ok(second.client.post(path))
        eventually(lambda: state(second.client)["state"] == "finished")
        after = state(second.client)
        # Equal down to the seconds that each took, so they were not done again.
        assert len(after["labels"]) == 3 and all(e in after["labels"] for e in before["labels"])
        assert "no better than chance" in second.client.get(f"{path}/report").text
        assert second.client.post(f"{path}?min_positives=999").is_client_error
