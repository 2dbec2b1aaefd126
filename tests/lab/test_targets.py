"""Sessions and reviews on every kind of target, with categories and missing values."""

import pytest

from tests.sessions.tables import Remote, ok, table, upload
from tests.web.servers import running_server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("home")) as running:
        running.person("chemist")
        yield running


@pytest.mark.parametrize(
    "settings", [{"target": "a"}, {"target": "cap=flat"}, {"target": None, "max_labels": 2}]
)
def test_a_session_moves_and_its_rule_reaches_the_reviewers_workbench(server, settings):
    client, rows = server.client, table()
    rows.insert(0, "cap", ["flat" if b > 0.5 else "bell" if b > 0 else "cone" for b in rows.b])
    rows.loc[::9, "a"] = None
    dataset_id = upload(client, rows)
    session = Remote.start(client, dataset_id, **settings)
    rule = session.stopped()["rules"][0]
    session.act("like", rule_id=rule["id"])
    if settings["target"] == "a":
        session.act("pin", condition={"column": "cap", "in": ["cone"]})

    exported = client.get(f"/api/admin/sessions/{session.id}/export").content
    answer = client.post("/api/admin/sessions/import", files={"file": ("s.zip", exported)})
    moved = Remote(client, ok(answer)["id"])
    assert moved.get("/log")[:-1] == session.get("/log") and moved.verified()

    body = rule | {"rules": [rule], "reviewer": "chemist", "share": True}
    review = ok(client.post(f"/api/datasets/{dataset_id}/reviews", json=body))
    [sent] = review["version"]["rules"]
    assert (sent["id"], sent["support"]) == (rule["id"], rule["support"])
    workbench = client.get(f"/datasets/{dataset_id}/workbench", params={"rule": sent["text"]})
    assert rule["id"] in workbench.text
