import threading

import pytest

from scenthound.datasets import load
from tests.web.servers import eventually, running_server

TABLE = b"name,MW,odors\na,238.4,musk;sweet\nb,88.1,musky\nc,100,sweet\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("home")) as running:
        yield running


def start(client, content=TABLE):
    answer = client.post("/api/imports", files={"file": ("panel.csv", content)})
    return f"/api/imports/{answer.raise_for_status().json()['id']}"


def settled(client, path):
    return eventually(lambda: (s := client.get(path).json()) and (s["preview"] or s["error"]) and s)


def test_only_the_preview_that_was_seen_is_stored_and_only_once(server):
    ada = server.person("ada")
    path = start(ada)
    first = settled(ada, path)
    assert first["preview"]["near_spellings"] == [["musky", "musk"]]
    ada.put(f"{path}/options", json={"merge_labels": {"musky": "musk"}}).raise_for_status()
    second = settled(ada, path)
    assert ada.post(f"{path}/dataset", json={"reading": first["reading"]}).status_code == 409
    assert ada.get("/api/datasets").json() == []

    stored = ada.post(f"{path}/dataset", json={"reading": second["reading"], "name": "Mine"}).json()
    address = f"/api/datasets/{stored['id']}"
    described = ada.get(address).json()
    assert (described["name"], described["labels"]) == ("Mine", {"musk": 2, "sweet": 2})
    assert ada.get(f"{address}/original", params={"name": "panel.csv"}).content == TABLE
    assert ada.post(f"{path}/dataset", json={"reading": second["reading"]}).status_code == 404

    assert ada.get(f"{address}/cooccurrence").json()["counts"] == [[2, 1], [1, 2]]
    both = ada.get(f"{address}/rows", params={"label": ["musk", "sweet"]}).json()
    assert [(row["number"], row["name"]) for row in both["rows"]] == [(2, "a")]


def test_a_preview_is_private_and_its_files_go_with_it(server):
    path = start(server.client)
    settled(server.client, path)
    other = server.person("eve", "admin")
    calls = [other.get(path), other.put(f"{path}/options", json={}), other.delete(path)]
    assert [answer.status_code for answer in calls] == [404] * 3
    owner = server.client.get("/api/me").json()["id"]
    (file,) = server.app.state.imports.get(path.rpartition("/")[2], owner).files
    assert file.exists()
    server.client.delete(path).raise_for_status()
    eventually(lambda: not file.exists())


def test_a_refusal_is_mended_by_an_option(server):
    path = start(server.client, b"dose;musk\n1,250;1\n2,500;0\n")
    assert "decimal" in settled(server.client, path)["error"]
    server.client.put(f"{path}/options", json={"decimal": "comma"})
    assert settled(server.client, path)["preview"]["columns"][0]["examples"] == ["1.25", "2.5"]


def test_the_server_answers_with_progress_while_it_reads(server, monkeypatch):
    release, real = threading.Event(), load.load_files

    def held(paths, options, report):
        report.progress("Half way", 0.5)
        release.wait(60)
        return real(paths, options, report)

    monkeypatch.setattr(load, "load_files", held)
    path = start(server.client)
    eventually(lambda: server.client.get(path).json()["stage"] == "Half way")
    release.set()
    assert settled(server.client, path)["preview"]["rows"] == 3
