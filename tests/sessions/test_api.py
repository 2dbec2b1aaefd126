import pytest

from tests.sessions.tables import Remote, ids, ok, receive_until, upload
from tests.web.servers import running_server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("home")) as server:
        yield server


@pytest.mark.parametrize("algorithm", ["mcts", "beam"])
def test_like_dislike_next_finish(server, algorithm):
    session = Remote.start(server.client, algorithm=algorithm)
    first = session.stopped()
    assert first["state"] == "paused" and first["round"] == 1
    liked, disliked = ids(first["proposals"][:2])
    session.act("like", rule_id=liked)
    session.act("dislike", rule_id=disliked)
    with session.watch("?after=0") as socket:
        second = session.next_round()
        messages = receive_until(socket, lambda message: message.get("round") == 2)
    assert messages[0]["type"] == "frame"
    assert liked in ids(second["rules"]) and disliked not in ids(second["rules"])
    assert not {liked, disliked} & set(ids(second["proposals"]))
    assert set(session.get("/insight")["reasons"]) == set(ids(second["proposals"]))
    session.act("finish")
    log = session.get("/log")
    kinds = ["start", "round", "like", "dislike", "resume", "round", "finish"]
    assert [entry["type"] for entry in log] == kinds
    assert (log[2]["rule_id"], log[2]["user"], log[2]["step"]) == (liked, "owner", first["step"])
    assert session.verified()
    assert [each["round"] for each in session.get("/frames")][-1] == 2
    branch = Remote(server.client, ok(session.post("/branch", step=first["step"]))["id"])
    assert branch.get()["rules"] == first["rules"]
    branch.next_round()
    assert branch.verified()
    ok(server.client.post("/api/datasets/demo"))
    assert upload(server.client)
