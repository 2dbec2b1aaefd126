"""Sessions through HTTP and the socket, on both databases."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from scenthound.sessions.journal import read_log
from tests.sessions.tables import QUICK, Remote, ids, ok, receive_until, table, upload
from tests.store.databases import KINDS, new_database
from tests.web.servers import eventually, running_server

ENDLESS = {"guided": False, "iterations": 10**9}


@pytest.fixture(scope="module", params=KINDS)
def server(request, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with running_server(home, database=new_database(request.param, home)) as server:
        server.dataset_id = upload(server.client)
        yield server


@pytest.fixture
def start(server):
    return lambda **settings: Remote.start(server.client, server.dataset_id, **settings)


@pytest.mark.parametrize("algorithm", ["mcts", "beam"])
def test_like_dislike_next_finish(start, algorithm):
    session = start(algorithm=algorithm)
    first = session.stopped()
    assert (first["state"], first["round"]) == ("paused", 1)
    liked, disliked = ids(first["proposals"][:2])
    session.act("like", rule_id=liked)
    session.act("dislike", rule_id=disliked)
    second = session.next_round()
    assert second["round"] == 2 and second["history"][-1]["round"] == 2
    assert liked in ids(second["rules"]) and disliked not in ids(second["rules"])
    assert not {liked, disliked} & set(ids(second["proposals"]))
    assert set(session.get("/insight")["reasons"]) == set(ids(second["proposals"]))
    session.act("finish")
    assert session.post("/actions", type="resume").status_code == 409
    log = session.get("/log")
    kinds = ["start", "round", "like", "dislike", "resume", "round", "finish"]
    assert [entry["type"] for entry in log] == kinds
    assert (log[2]["rule_id"], log[2]["user"], log[2]["step"]) == (liked, "owner", first["step"])
    last, best = session.get("/frames")[-1], second["rules"][0]
    assert (last["state"], last["round"], last["best_rule"]) == ("finished", 2, best["text"])
    assert last["quality"] == pytest.approx(best["quality"])
    assert session.verified()


def test_an_action_stores_the_frame_that_was_on_screen(start):
    session = start(**ENDLESS)
    seen = eventually(lambda: (frame := session.get())["proposals"] and frame)
    eventually(lambda: session.get()["step"] > seen["step"])
    rule = seen["proposals"][-1]
    seq = session.act("like", rule_id=rule["id"], step=seen["step"])
    session.act("pause")
    paused, entry = session.get(), session.get("/log")[seq - 1]
    assert entry["seen_step"] == seen["step"] < entry["step"] and entry["rule"] == rule
    stored = session.get(f"/frames/{entry['seen_step']}?seq={entry['seen_seq']}")
    assert (stored["rules"], stored["proposals"]) == (seen["rules"], seen["proposals"])
    assert session.verified()
    assert session.get()["step"] == paused["step"] and paused["state"] == "paused"


def test_a_client_that_reconnects_misses_nothing(start):
    session = start()
    with session.watch() as socket:
        *_, paused = receive_until(socket, lambda message: message.get("state") == "paused")
    session.act("like", rule_id=paused["proposals"][0]["id"])
    present = session.next_round()
    with session.watch(f"?after={paused['seq']}") as socket:
        frame, *missed = receive_until(socket, lambda m: m.get("entry", {}).get("type") == "round")
        assert frame.items() <= present.items() and frame["type"] == "frame"
        assert [message["entry"] for message in missed] == session.get("/log")[paused["seq"] :]
        seq = session.act("undo")
        entry, frame = (json.loads(socket.recv(timeout=60)) for _ in range(2))
    assert (entry["entry"]["seq"], frame["seq"], frame["feedback"]) == (seq, seq, [])


def test_retries_are_not_doubled(server, start):
    session = start(extra={"key": "made"})
    assert start(extra={"key": "made"}).id == session.id
    different = {"dataset_id": server.dataset_id, "settings": QUICK | {"top": 3}, "key": "made"}
    assert server.client.post("/api/sessions", json=different).status_code == 409
    assert len({ok(session.post("/branch", step=0, key="branched"))["id"] for _ in range(2)}) == 1
    one, other = ids(session.stopped()["proposals"][:2])
    with ThreadPoolExecutor(4) as pool:
        seqs = set(pool.map(lambda _: session.act("like", rule_id=one, key="k1"), range(4)))
    assert seqs == {3}
    session.act("like", rule_id=other)
    assert session.act("undo", key="k2") == session.act("undo", key="k2") == 5
    assert [each["rule_id"] for each in session.get()["feedback"]] == [one]
    assert session.post("/actions", type="like", rule_id=other, key="k1").status_code == 409


def test_a_branch_rewinds_and_leaves_its_parent_alone(server, start):
    parent = start()
    first = parent.stopped()
    disliked = first["proposals"][0]["id"]
    seq = parent.act("dislike", rule_id=disliked)
    second = parent.next_round()

    before = Remote(server.client, ok(parent.post("/branch", step=first["step"]))["id"])
    frame = before.get()
    assert (frame["state"], frame["parent_id"], frame["feedback"]) == ("paused", parent.id, [])
    assert frame["rules"] == first["rules"]
    assert [each["seq"] for each in before.get("/frames")] == [1, 2]
    assert disliked in ids(before.next_round()["rules"])

    after = Remote(server.client, ok(parent.post("/branch", seq=seq))["id"])
    assert after.next_round()["rules"] == second["rules"]
    assert parent.get() == second and before.verified() and after.verified()
    assert "only reached" in parent.post("/branch", step=second["step"] + 1).text


def test_a_branch_can_start_between_two_stored_frames(server, start):
    parent = start(iterations=2000)
    paused = parent.stopped()
    assert paused["step"] > 2
    for step in (0, paused["step"] - 1):
        branch = Remote(server.client, ok(parent.post("/branch", step=step))["id"])
        assert branch.get()["step"] == step
        assert branch.next_round()["rules"] == paused["rules"] and branch.verified()


def test_a_branch_holds_no_frame_from_later_on(server, start):
    parent = start(**ENDLESS)
    early = eventually(lambda: (frame := parent.get())["proposals"] and frame)
    later = eventually(lambda: (frame := parent.get())["step"] > early["step"] and frame)
    parent.act("pause", step=later["step"])  # which stores that frame, under the first entry
    branch = Remote(server.client, ok(parent.post("/branch", step=early["step"]))["id"])
    assert max(each["step"] for each in branch.get("/frames")) == early["step"]


def test_a_step_that_is_slow_to_reach_gives_way_to_a_stored_one(server, start, replay_limit):
    parent = start(iterations=2000)
    first, second = parent.stopped(), parent.next_round()
    replay_limit(0)
    at_the_pause = ok(parent.post("/branch", step=second["step"]))
    assert (at_the_pause["step"], at_the_pause["rules"]) == (second["step"], second["rules"])
    branch = Remote(server.client, ok(parent.post("/branch", step=first["step"] + 1))["id"])
    assert (branch.get()["step"], branch.get()["rules"]) == (first["step"], first["rules"])
    assert branch.next_round()["round"] == 2 and branch.verified()
    assert "carry" in [entry["type"] for entry in branch.get("/log")]


def test_sessions_with_equal_settings_are_told_apart_by_name(server):
    person = server.person("namer")
    dataset_id = upload(person)
    sessions = [Remote.start(person, dataset_id) for _ in range(3)]
    names = [each.get()["name"] for each in sessions]
    assert names == ["musk · tree search", "musk · tree search (2)", "musk · tree search (3)"]
    one, other = (ok(sessions[0].post("/branch", step=0))["name"] for _ in range(2))
    assert other == f"{one} (2)"


def test_a_prior_is_ones_own_opt_in_and_stored(server):
    person, colleague = server.person("with a past"), server.person("colleague")
    earlier = Remote.start(person)
    liked, undone, theirs = ids(earlier.stopped()["proposals"][:3])
    earlier.act("like", rule_id=liked), earlier.act("like", rule_id=undone), earlier.act("undo")
    ok(person.put(f"{earlier.path}/shares", json={"user": "colleague", "level": "steer"}))
    Remote(colleague, earlier.id).act("like", rule_id=theirs)

    def prior(session):
        with server.services.store.read() as db:
            return [each.rule.id for each in read_log(db, session.id)[0].origin.prior]

    wanted = {"use_prior": True}
    assert prior(Remote.start(person)) == []
    other_columns = upload(person, table().rename(columns={"f": "g"}))
    assert prior(Remote.start(person, other_columns, wanted)) == []
    later = Remote.start(person, extra=wanted)
    assert prior(later) == [liked]
    start = later.get("/log")[0]
    assert start["prior"] == 1 and liked not in str(start), "the log may be shared"
    later.stopped()
    ok(person.delete(earlier.path))
    assert later.get("/insight")["learned"] and later.verified()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"target": "mask"}, "Did you mean “musk”"),
        ({"beam_widht": 3}, "beam_width"),
        ({"top": 0}, "top"),
        ({"min_support": 999}, "200 rows"),
        ({"scheduler": "tcp://127.0.0.1:1"}, "operator"),
    ],
)
def test_bad_settings_name_their_cause_and_store_nothing(server, settings, cause):
    before = ok(server.client.get("/api/sessions"))
    body = {"dataset_id": server.dataset_id, "settings": QUICK | settings}
    answer = server.client.post("/api/sessions", json=body)
    assert answer.status_code == 400 and cause in answer.json()["detail"]
    assert ids(ok(server.client.get("/api/sessions"))) == ids(before)


def test_bad_actions_name_their_cause_and_log_nothing(start):
    session = start()
    rule_id = session.stopped()["proposals"][0]["id"]
    for action, cause in [
        ({"type": "love"}, "'like'"),
        ({"type": "like"}, "rule_id or rule"),
        ({"type": "like", "rule_id": "nope"}, "“nope”"),
        ({"type": "like", "rule_id": rule_id, "step": 10**6}, "not reached"),
        ({"type": "like", "rule_id": rule_id, "reason": "known"}, "reason"),
        ({"type": "ban", "column": "zz"}, "“zz”"),
        ({"type": "ban", "label": "musk"}, "musk"),
        ({"type": "pin", "condition": {"column": "a", "min": 99}}, "rows"),
        ({"type": "undo"}, "no such feedback"),
    ]:
        answer = session.post("/actions", **action)
        assert answer.status_code == 400 and cause in answer.json()["detail"], action
    assert len(session.get("/log")) == 2
