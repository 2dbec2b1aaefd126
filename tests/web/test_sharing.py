import pytest
from sqlalchemy import func, select

from scenthound.store.schema import Base
from tests.sessions.tables import Remote, close_code, ids, ok, receive_until, upload
from tests.store.databases import KINDS, new_database
from tests.web.servers import running_server


@pytest.fixture(scope="module", params=KINDS)
def server(request, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with running_server(home, database=new_database(request.param, home)) as server:
        yield server


def share(owner, path, name, level="view"):
    return owner.put(f"{path}/shares", json={"user": name, "level": level})


def test_a_colleague_watches_live_then_steers_then_loses_both(server):
    ada, ben = server.person("ada"), server.person("ben")
    session, unshared = Remote.start(ada), Remote.start(ada)
    frame, bens = session.stopped(), Remote(ben, session.id)
    ok(share(ada, session.path, "Ben"))
    assert ids(ok(ben.get("/api/sessions"))) == [session.id]
    assert ids(ok(ben.get("/api/datasets"))) == [frame["dataset_id"]]
    assert ben.get(unshared.path).status_code == 404 and not bens.get()["may_steer"]
    with bens.watch() as socket:
        session.act("resume")
        receive_until(socket, lambda message: message.get("round") == 2)
        ok(share(ada, session.path, "ben", "steer"))
        seq = bens.act("like", rule_id=frame["proposals"][0]["id"])
        assert session.get("/log")[seq - 1]["user"] == "ben"
        branch = ok(bens.post("/branch", seq=seq))
        ok(ada.delete(f"{session.path}/shares/{ben.user_id}"))
        assert close_code(socket) == 4403
    assert ben.get(f"/api/sessions/{branch['id']}").status_code == 404
    assert ok(ben.get("/api/datasets")) == ok(ben.get("/api/sessions")) == []


def test_only_its_owner_can_open_a_dataset_to_someone(server):
    cy, di, ed = (server.person(name) for name in ("cy", "di", "ed"))
    dataset_id = upload(cy)
    path = f"/api/datasets/{dataset_id}"
    ok(share(cy, path, "di", "steer"))
    session = Remote.start(di, dataset_id)
    assert cy.get(session.path).status_code == 404
    assert "Ask cy" in share(di, session.path, "ed").text and session.get("/shares") == []
    ok(share(cy, path, "ed")), ok(share(di, session.path, "ed"))
    assert ed.get(session.path).status_code == 200
    ok(cy.delete(f"{path}/shares/{ed.user_id}"))
    assert ed.get(session.path).status_code == ed.get(path).status_code == 404


def test_taking_a_dataset_back_closes_the_way_through_its_sessions(server):
    gil, hal = server.person("gil"), server.person("hal")
    session = Remote.start(gil)
    path = f"/api/datasets/{session.get()['dataset_id']}"
    ok(share(gil, path, "hal")), ok(share(gil, session.path, "hal"))
    ok(gil.delete(f"{path}/shares/{hal.user_id}"))
    assert hal.get(session.path).status_code == hal.get(path).status_code == 404


def test_deleting_a_dataset_leaves_nothing_of_it(server):
    def rows():
        with server.services.store.read() as db:
            tables = Base.metadata.tables.values()
            return {t.name: db.scalar(select(func.count()).select_from(t)) for t in tables}

    fay = server.person("fay")
    before, dataset_id = rows(), upload(fay)
    session = Remote.start(fay, dataset_id, guided=False, iterations=10**9)
    ok(share(fay, session.path, "owner"))
    with session.watch() as socket:
        ok(fay.delete(f"/api/datasets/{dataset_id}"))
        assert close_code(socket) == 4403
    assert rows() == before and session.id not in server.services.host.in_memory


def test_a_deleted_dataset_is_in_none_of_the_database_files(tmp_path):
    def traces():
        return [file.name for file in tmp_path.glob("*.db*") if b"unpublished" in file.read_bytes()]

    with running_server(tmp_path) as server:
        dataset_id = upload(server.client, name="unpublished.csv")
        assert traces()
        ok(server.client.delete(f"/api/datasets/{dataset_id}"))
        assert traces() == []
