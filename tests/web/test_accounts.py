import re
from datetime import timedelta

import pytest
from sqlalchemy import select, update

from scenthound.store.models import Credential, User
from scenthound.store.schema import now
from scenthound.web.routes import api_stream
from tests.cli.running import cli  # noqa: F401
from tests.sessions.tables import Remote, close_code, ok
from tests.web.servers import running_server

PASSWORD = "a musk of ten"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("home")) as server:
        yield server


def invite(server, name):
    invited = ok(server.client.post("/api/admin/users", json={"name": name}))
    assert invited["link"].startswith(f"{server.url}/join#")
    return invited["id"], invited["link"].partition("#")[2]


def joined(server, name):
    browser, (user_id, token) = server.connect(), invite(server, name)
    ok(browser.post("/api/join", json={"token": token, "password": PASSWORD}))
    browser.user_id = user_id
    return browser


def sign_in(client, name, password=PASSWORD):
    return client.post("/api/sign-in", json={"name": name, "password": password})


def test_an_invitation_works_once_and_only_digests_are_kept(server):
    browser, (user_id, token) = server.connect(), invite(server, "Zoë  Chemist")
    weak = browser.post("/api/join", json={"token": token, "password": "short"})
    assert weak.status_code == 400 and "10 characters" in weak.text
    answer = browser.post("/api/join", json={"token": token, "password": PASSWORD})
    assert re.search("HttpOnly.*SameSite=lax", answer.headers["set-cookie"])
    assert ok(browser.get("/api/me"))["role"] == "member"
    again = server.connect().post("/api/join", json={"token": token, "password": PASSWORD})
    assert again.status_code == 404
    assert sign_in(server.connect(), " ZOË chemist ").status_code == 200
    with server.services.store.read() as db:
        assert db.get(User, user_id).password_hash.startswith("$argon2id$")
        digests = set(db.scalars(select(Credential.digest)))
    assert digests.isdisjoint([server.token, *browser.cookies.values()])
    assert server.client.post("/api/admin/users", json={"name": "zoë chemist"}).status_code == 409


def test_there_is_no_default_password_and_an_invitation_is_no_token(server):
    _, token = invite(server, "pending")
    assert sign_in(server.connect(), "owner", "").status_code == 401
    assert (
        sign_in(server.connect(), "pending", "stands in for an unknown person").status_code == 401
    )
    assert server.connect(token).get("/api/me").status_code == 401
    assert server.connect().get("/", params={"token": token}).status_code == 401


def test_guessing_is_throttled_without_locking_others_out(server):
    joined(server, "guessed"), joined(server, "bystander")
    guesser = server.connect()
    answers = [sign_in(guesser, "guessed", f"wrong {n}").status_code for n in range(6)]
    assert answers == [401] * 5 + [429]
    assert sign_in(guesser, "GUESSED").status_code == 429
    assert sign_in(guesser, "bystander").status_code == 200


def test_a_new_password_needs_the_old_and_signs_out_other_browsers(server):
    here, there = joined(server, "changer"), server.connect()
    ok(sign_in(there, "changer"))
    assert [each["current"] for each in ok(here.get("/api/me/sign-ins"))] == [False, True]
    new = {"password": "another musk of ten"}
    assert here.put("/api/me/password", json=new).status_code == 403
    ok(here.put("/api/me/password", json=new | {"current": PASSWORD}))
    assert (here.get("/api/me").status_code, there.get("/api/me").status_code) == (200, 401)
    assert sign_in(there, "changer").status_code == 401


@pytest.mark.parametrize("ending", ["sign-out", "revoked", "disabled", "expired"])
def test_the_end_of_a_sign_in_closes_its_sockets(server, ending, monkeypatch):
    monkeypatch.setattr(api_stream, "RECHECK_SECONDS", 0.2 if ending == "expired" else 1000)
    browser = joined(server, ending)
    session, cookies = Remote.start(browser), dict(browser.cookies)
    session.stopped()
    [(name, secret)] = cookies.items()
    with session.watch(headers={"Cookie": f"{name}={secret}"}) as socket:
        socket.recv()
        if ending == "sign-out":
            ok(browser.post("/api/sign-out"))
        elif ending == "revoked":
            ok(server.client.post(f"/api/admin/users/{browser.user_id}/sign-out"))
        elif ending == "disabled":
            ok(server.client.patch(f"/api/admin/users/{browser.user_id}", json={"disabled": True}))
            assert sign_in(server.connect(), ending).status_code == 401
        else:
            with server.services.store.write() as db:
                own = update(Credential).filter_by(user_id=browser.user_id)
                db.execute(own.values(expires_at=now() - timedelta(seconds=1)))
        assert close_code(socket) == 4403
    kept = server.connect().get("/api/me", headers={"Cookie": f"{name}={secret}"})
    assert kept.status_code == 401


def test_a_personal_token_is_shown_once_and_revoked_by_its_holder_only(server):
    holder = server.person("holder")
    made = ok(holder.post("/api/me/tokens", json={"label": "notebook"}))
    script = server.connect(made["token"])
    assert ok(script.get("/api/me"))["name"] == "holder"
    assert made["token"] not in holder.get("/api/me/tokens").text
    assert server.client.delete(f"/api/me/tokens/{made['id']}").status_code == 404
    with Remote.start(script).watch() as socket:
        ok(holder.delete(f"/api/me/tokens/{made['id']}"))
        assert close_code(socket) == 4403
    assert script.get("/api/me").status_code == 401


def test_the_last_admin_stays(server):
    for change in ({"role": "member"}, {"disabled": True}):
        assert server.client.patch("/api/admin/users/owner", json=change).status_code == 409
    assert ok(server.client.get("/api/me"))["role"] == "admin"


def test_the_environments_token_is_refused_while_the_owner_is_disabled(server):
    deputy, path = server.person("deputy", "admin"), "/api/admin/users/owner"
    ok(deputy.patch(path, json={"disabled": True}))
    refused = server.client.get("/api/me").status_code
    ok(deputy.patch(path, json={"disabled": False}))
    ok(server.client.patch(f"/api/admin/users/{deputy.user_id}", json={"role": "member"}))
    assert refused == 401


def test_an_admin_is_recovered_from_the_command_line(tmp_path, cli):  # noqa: F811
    with running_server(tmp_path / "a home? 100%20") as server:
        lost, home = joined(server, "lost"), server.services.config.home
        assert (home / "scenthound.db").is_file()
        assert "Did you mean “lost”" in cli("recover", "lots", "--home", home).err
        link = cli("recover", "lost", "--home", home, "--port", server.server.port).out.strip()
        assert lost.get("/api/me").status_code == 401
        assert lost.get(link).headers["location"] == "/account"
        assert ok(lost.get("/api/me"))["role"] == "admin"
        ok(lost.put("/api/me/password", json={"password": PASSWORD}))
        assert server.connect().get(link).status_code == 401
