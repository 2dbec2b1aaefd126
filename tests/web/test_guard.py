"""Hosts, origins, links, limits and uploads."""

import pytest
from starlette.requests import HTTPConnection
from websockets.exceptions import InvalidStatus

from scenthound.config import ServerConfig
from scenthound.store.refusals import Forbidden
from scenthound.web.origins import check_host
from tests.sessions.tables import Remote, ok, table
from tests.web.servers import running_server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("home"), max_upload_mb=2) as server:
        yield server


def test_a_link_signs_in_once_and_leaves_the_address(server):
    browser, link = server.connect(), server.services.owner_link()
    answer = browser.get(link + "&tab=2")
    assert (answer.status_code, answer.headers["location"]) == (303, "/?tab=2")
    assert ok(browser.get("/api/me"))["name"] == "owner"
    assert browser.get(link).status_code == 303
    assert "has been used" in server.connect().get(link).text
    assert server.connect().get("/api/me", params={"token": server.token}).status_code == 401


def test_a_link_never_leads_to_another_site(server):
    for path in ("//other.invalid/", "/%5Cother.invalid", "/%2Fother.invalid"):
        location = (
            server.connect().get(f"{server.url}{path}?token={server.token}").headers["location"]
        )
        assert location[0] == "/" and location[1] not in "/\\"


@pytest.mark.parametrize(
    ("config", "host", "served"),
    [
        ({}, "localhost:8000", True),
        ({}, "[::1]:8000", True),
        ({}, "other.invalid", False),
        ({}, "127.0.0.1.other.invalid", False),
        ({}, "192.0.2.7", False),
        ({}, "", False),
        ({"host": "0.0.0.0"}, "192.0.2.7:8000", True),
        ({"host": "0.0.0.0"}, "other.invalid", False),
        ({"public_url": "https://scent.invalid/"}, "SCENT.invalid", True),
    ],
)
def test_only_known_names_are_served(config, host, served):
    connection = HTTPConnection({"type": "http", "headers": [(b"host", host.encode())]})
    if served:
        assert check_host(connection, ServerConfig(**config)) is None
    else:
        with pytest.raises(Forbidden):
            check_host(connection, ServerConfig(**config))


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_sites_can_neither_write_nor_listen(server, headers):
    session, signed = Remote.start(server.client), {"Authorization": f"Bearer {server.token}"}
    assert server.client.delete(session.path, headers=headers).status_code == 403
    assert server.connect().post("/api/sign-in", json={}, headers=headers).status_code == 403
    with pytest.raises(InvalidStatus, match="403"), session.watch(headers=signed | headers):
        pass
    with session.watch(headers=signed | {"Origin": server.url}) as socket:
        assert session.id in socket.recv()


def test_every_answer_carries_the_policy(server):
    wrong_host = server.client.get("/healthz", headers={"Host": "other.invalid"})
    assert wrong_host.status_code == 403
    for answer in (wrong_host, server.client.get("/"), server.connect().get("/api/me")):
        assert "script-src 'self';" in answer.headers["content-security-policy"]
        assert answer.headers["cache-control"] == "no-store"


def test_a_malformed_host_is_refused(server):
    assert server.client.get("/api/me", headers={"Host": "127.0.0.1:port"}).status_code == 403


def test_an_unforeseen_failure_is_a_plain_message(server, monkeypatch, caplog):
    monkeypatch.setattr("scenthound.web.routes.api_datasets.datasets_of", lambda *_: 1 / 0)
    answer = server.client.get("/api/datasets")
    assert answer.status_code == 500 and "log has the details" in answer.json()["detail"]
    assert "ZeroDivisionError" in caplog.text and server.token not in caplog.text


def test_large_bodies_are_refused(server):
    answer = server.client.post("/api/datasets", files={"file": ("a.csv", b"1" * 3_000_000)})
    assert answer.status_code == 413 and "2 MB" in answer.json()["detail"]
    unannounced = (b" " * 100_000 for _ in range(12))
    headers = {"Content-Type": "application/json"}
    assert (
        server.client.post("/api/sessions", content=unannounced, headers=headers).status_code == 413
    )


@pytest.mark.parametrize("content", [b"", b"\x00\x01\x02" * 50, b"a,b\n"])
def test_a_bad_file_is_named_and_nothing_is_stored(server, content):
    before = ok(server.client.get("/api/datasets"))
    answer = server.client.post("/api/datasets", files={"file": ("bad.csv", content)})
    assert answer.status_code == 400 and "scenthound-" not in answer.text
    assert ok(server.client.get("/api/datasets")) == before


def test_an_upload_takes_options_and_reads_no_file_of_the_servers(server, tmp_path):
    def send(**form):
        file = ("../..\\odors.csv", table().to_csv(index=False))
        return server.client.post("/api/datasets", files={"file": file}, data=form)

    described = ok(send(labels="rose", ignore=["a", "b"]))
    assert (described["name"], list(described["labels"])) == ("odors", ["rose"])
    assert [each["role"] for each in described["columns"][:3]] == ["ignored"] * 2 + ["descriptor"]
    table()[["musk"]].to_csv(local := tmp_path / "labels.csv", index=False)
    assert send(labels=str(local)).status_code == 400


def test_labels_can_come_as_a_second_file(server):
    parts = {"file": table().iloc[:, :6], "labels": table()[["musk"]]}
    files = {name: (f"{name}.csv", part.to_csv(index=False)) for name, part in parts.items()}
    described = ok(server.client.post("/api/datasets", files=files))
    assert described["labels"] == {"musk": table().musk.sum()}


def test_the_demo_is_added_once(server):
    first, second = (ok(server.client.post("/api/datasets/demo")) for _ in range(2))
    assert first["id"] == second["id"] and first["model_labelled"]
