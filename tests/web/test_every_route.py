"""Every route and socket that the app has, tried by people who have no right to it.

A new route is tried without being added here. If it fails, it lacks a dependency from
`web.dependencies`, or it belongs in one of the lists below.
"""

import re

import pytest
from fastapi.routing import iter_route_contexts
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.sessions.tables import Remote, ok, table, upload
from tests.web.servers import eventually, running_server

PUBLIC = {
    "GET /healthz",
    "GET /static/{version}/{name:path}",
    "GET /sign-in",
    "GET /join",
    "POST /api/sign-in",
    "POST /api/join",
}
WORKBENCH = "/api/datasets/{dataset_id}/workbench"
# On a dataset or a session, a viewer may GET and do nothing else, but for these.
OPEN_TO_VIEWERS = {
    "POST /api/sessions/{session_id}/verify",
    "POST /api/sessions/{session_id}/histogram",
    "POST /api/sessions/{session_id}/examples",
    "POST /api/sessions/{session_id}/typed-rule",
    "POST /api/datasets/{dataset_id}/beta",
    "POST /api/datasets/{dataset_id}/reviews",
    # The workbench computes on the rows, and writes only what is the person's own.
    *(
        f"POST {WORKBENCH}/{name}"
        for names in (
            ("parse", "rule", "rows", "row", "histogram", "scatter", "enriched", "drawings"),
            ("simplify", "fit", "improve", "stand-ins", "pool", "union", "examples"),
            ("apply", "saved", "export", "plot-exported"),
        )
        for name in names
    ),
    f"PATCH {WORKBENCH}/saved/{{saved_id}}",
    f"DELETE {WORKBENCH}/saved/{{saved_id}}",
}
CLOSED_TO_VIEWERS = {
    "GET /datasets/{dataset_id}/search",
    "GET /api/datasets/{dataset_id}/shares",
    "GET /api/sessions/{session_id}/shares",
}
OWNERS_ONLY = re.compile(r"/shares|^DELETE /api/(datasets|sessions)/\{\w+\}$")
SECRET = "unpublished"


class Lab:
    def __init__(self, server):
        self.server, self.owner = server, server.person("ada")
        private = table().rename(columns={"a": f"{SECRET}_column"})
        self.dataset_id = upload(self.owner, private, f"{SECRET}.csv")
        self.session = Remote.start(self.owner, self.dataset_id, {"name": f"{SECRET} session"})
        self.session.stopped()
        self.routes = {
            f"{method} {route.path}"
            for route in iter_route_contexts(server.app.routes)
            for method in route.methods or ["WS"]
        }
        self.admins = {route for route in self.routes if re.search(r" (/api)?/admin\b", route)}
        on_items = {route for route in self.routes if re.search("{(dataset|session)_id}", route)}
        self.on_items = on_items - self.admins

    def guest(self, name, level):
        client, grant = self.server.person(name), {"user": name, "level": level}
        ok(self.owner.put(f"/api/datasets/{self.dataset_id}/shares", json=grant))
        ok(self.owner.put(f"{self.session.path}/shares", json=grant))
        return client

    def attempt(self, client, route, query=None, **ids):
        """The status and the text of the answer."""
        method, template = route.split()
        ids = {"dataset_id": self.dataset_id, "session_id": self.session.id} | ids
        path = re.sub(r"{(\w+)[^}]*}", lambda found: ids.get(found[1], "1"), template)
        if method != "WS":
            answer = client.request(method, path, params=query, json={})
            return answer.status_code, answer.text
        headers = {"Authorization": client.headers.get("authorization", "none")}
        try:
            url = f"ws://127.0.0.1:{self.server.server.port}{path}"
            with connect(url, additional_headers=headers, proxy=None) as socket:
                return 200, socket.recv(timeout=60)
        except InvalidStatus as refusal:
            return refusal.response.status_code, ""

    def answered(self, client, routes, status):
        return {route for route in sorted(routes) if self.attempt(client, route)[0] == status}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("home")) as server:
        yield Lab(server)


def test_the_routes_are_found(lab):
    assert "WS /api/sessions/{session_id}/stream" in lab.on_items and lab.admins
    assert lab.routes >= OPEN_TO_VIEWERS | CLOSED_TO_VIEWERS


@pytest.mark.parametrize("token", [None, "a-wrong-token"])
def test_a_stranger_gets_only_the_public_routes(lab, token):
    assert lab.routes - lab.answered(lab.server.connect(token), lab.routes, 401) <= PUBLIC


def test_another_member_finds_nothing(lab):
    member = lab.server.person("another")
    assert lab.answered(member, lab.on_items, 404) == lab.on_items
    assert lab.answered(member, lab.admins, 403) == lab.admins
    for route in sorted(lab.on_items):
        missing = lab.attempt(member, route, dataset_id="0" * 16, session_id="0" * 16)
        assert missing[0] == 404
        if " /api/" in route:
            assert missing == lab.attempt(member, route), route
    body = {"dataset_id": lab.dataset_id}
    assert member.post("/api/sessions", json=body).status_code == 404


def test_no_route_leaks_through_an_id_in_the_query(lab):
    member = lab.server.person("curious")
    own = Remote.start(member)
    ids = {"session_id": own.id, "dataset_id": own.stopped()["dataset_id"]}
    theirs = dict.fromkeys(["session", "session_id", "other", "with"], lab.session.id)
    theirs |= dict.fromkeys(["dataset", "dataset_id"], lab.dataset_id)
    for route in sorted(route for route in lab.routes if route.startswith("GET")):
        for query in (None, theirs):
            status, text = lab.attempt(member, route, query, **ids)
            assert status < 500 and SECRET not in text, route


@pytest.mark.parametrize("who", ["viewer", "admin"])
def test_a_viewer_and_an_admin_look_but_change_nothing(lab, who):
    client = lab.guest(who, "view") if who == "viewer" else lab.server.person("root", "admin")
    looking = {route for route in lab.on_items if route.startswith(("GET", "WS"))}
    closed = lab.on_items - looking - OPEN_TO_VIEWERS | CLOSED_TO_VIEWERS
    assert lab.answered(client, lab.on_items, 403) == closed
    assert SECRET in lab.attempt(client, "WS /api/sessions/{session_id}/stream")[1]
    assert client.post("/api/sessions", json={"dataset_id": lab.dataset_id}).status_code == 403
    assert lab.answered(client, lab.admins, 403) == (lab.admins if who == "viewer" else set())
    assert len(lab.session.get("/log")) == 2


def test_steering_is_not_owning(lab):
    owners = {route for route in lab.on_items if OWNERS_ONLY.search(route)}
    assert lab.answered(lab.guest("steerer", "steer"), owners, 403) == owners


def test_a_dataset_is_shared_without_its_sessions(lab):
    client, dataset = lab.server.person("colleague"), f"/datasets/{lab.dataset_id}"
    ok(lab.owner.put(f"/api{dataset}/shares", json={"user": "colleague", "level": "steer"}))
    own = Remote.start(client, lab.dataset_id, target="rose")
    for page in (
        f"{dataset}/search?like=",
        f"{dataset}/workbench?session=",
        f"/sessions/{own.id}/compare?other=",
    ):
        assert client.get(page + lab.session.id).status_code == 404, page
    assert ok(client.post(f"/api{dataset}/workbench/pool", json={"labels": ["musk"]})) == []


def test_a_viewers_edits_stay_out_of_the_sessions_log(lab):
    session, viewer = Remote.start(lab.owner, lab.dataset_id), lab.server.person("onlooker")
    ok(lab.owner.put(f"{session.path}/shares", json={"user": "onlooker"}))
    path = f"/api/datasets/{lab.dataset_id}/workbench/rule?session={session.id}"
    for client in (viewer, lab.owner):
        ok(client.post(path, json={"labels": ["musk"], "conditions": [], "how": "type"}))

    def editors():
        return [entry["user"] for entry in session.get("/log") if entry["type"] == "edit"]

    eventually(lambda: "ada" in editors())
    assert editors() == ["ada"]
