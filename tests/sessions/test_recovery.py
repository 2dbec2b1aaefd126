"""Restarts, outages, failures and limits."""

import socket

import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError
from websockets.exceptions import InvalidStatus

from benchmarks.kills import survive_kills
from scenthound.analysis.search import Search
from scenthound.sessions import workers
from tests.sessions.tables import Remote, ids, ok, receive_until, upload
from tests.store.databases import cluster, database  # noqa: F401
from tests.web.servers import eventually, running_server

ENDLESS = {"guided": False, "iterations": 10**9}


def test_sessions_reopen_where_they_were(tmp_path, database):  # noqa: F811
    with running_server(tmp_path, database=database) as server:
        session, twin = (Remote.start(server.client) for _ in range(2))
        for each in (session, twin):
            liked, disliked = ids(each.stopped()["proposals"][:2])
            each.act("like", rule_id=liked, key="once")
        twin.act("dislike", rule_id=disliked)
        before, expected = session.get(), twin.next_round()
        running = Remote.start(server.client, **ENDLESS)
        reached = eventually(lambda: running.get()["step"])
    with running_server(tmp_path, database=database) as server:
        session.client = running.client = server.client
        assert session.get() == before
        assert session.act("like", rule_id=liked, key="once") == 3
        session.act("dislike", rule_id=disliked)
        assert session.next_round()["rules"] == expected["rules"] and session.verified()
        reopened = running.get()
        assert reopened["step"] >= reached and reopened["state"] == "running"
        eventually(lambda: running.get()["step"] > reopened["step"])


def test_kill_9_loses_no_acknowledged_action(tmp_path, database):  # noqa: F811
    outcome = survive_kills(tmp_path, database, kills=2, seed=0)
    assert outcome.acknowledged > 0
    assert (outcome.lost, outcome.doubled, outcome.not_identical) == (0, 0, 0)


def refused_then_retried(session, break_it, mend_it):
    frame = session.stopped()
    like = {"type": "like", "rule_id": frame["proposals"][0]["id"], "key": "retried"}
    break_it()
    try:
        answer = session.post("/actions", **like)
    finally:
        mend_it()
    assert answer.status_code == 503 and "Try again" in answer.json()["detail"]
    assert session.act(**like) == 3
    assert [entry["type"] for entry in session.get("/log")] == ["start", "round", "like"]
    assert session.next_round()["round"] == 2 and session.verified()


def limit_pages(server, pages):
    """SQLite then fails exactly as it does on a full disk."""
    with server.services.store.writer.begin() as connection:
        connection.exec_driver_sql(f"PRAGMA max_page_count = {pages}")


def test_a_full_disk(tmp_path):
    with running_server(tmp_path) as server:
        full, freed = (lambda: limit_pages(server, 1)), (lambda: limit_pages(server, 10**6))
        refused_then_retried(Remote.start(server.client), full, freed)


def test_a_round_that_could_not_be_saved_is_saved_later(tmp_path, caplog):
    with running_server(tmp_path) as server:
        session = Remote.start(server.client, iterations=10**9, seconds=0.5)
        limit_pages(server, 1)
        eventually(lambda: "disk is full" in caplog.text)
        limit_pages(server, 10**6)
        assert session.stopped()["state"] == "paused" and session.verified()


def test_a_crash_of_postgresql(tmp_path):
    with running_server(tmp_path, database=cluster().new_database()) as server:
        refused_then_retried(Remote.start(server.client), cluster().stop, cluster().start)


def test_a_commit_whose_answer_was_lost(tmp_path):
    def lose_answer(_):
        raise OperationalError("COMMIT", None, ConnectionError("the answer was lost"))

    with running_server(tmp_path) as server:
        hook = server.services.store._writing, "after_commit", lose_answer
        session = Remote.start(server.client)
        refused_then_retried(session, lambda: event.listen(*hook), lambda: event.remove(*hook))


def test_a_failing_session_harms_no_other(tmp_path, monkeypatch):
    step = Search.step
    with running_server(tmp_path) as server:
        eventually(lambda: not server.services.host.compiling)
        monkeypatch.setattr(Search, "step", lambda s: 1 / 0 if s.task.target == "rose" else step(s))
        failing, healthy = (Remote.start(server.client, target=each) for each in ("rose", "musk"))
        frame = failing.stopped()
        assert frame["state"] == "failed" and "log has the details" in frame["error"]
        assert healthy.stopped()["rules"]
        monkeypatch.undo()
        assert (failing.next_round()["state"], failing.get()["error"]) == ("paused", None)


def test_a_session_waits_for_the_compiler_and_can_be_paused_meanwhile(tmp_path, monkeypatch):
    compile_now, held = workers.compile_into, []
    monkeypatch.setattr(workers, "compile_into", lambda *arguments: held.append(arguments))
    with running_server(tmp_path) as server:
        session = Remote.start(server.client)
        assert ok(server.client.get("/api/status")) == {"compiling": True}
        assert session.get()["activity"] == "compiling"
        session.act("pause"), session.act("resume")
        with session.watch() as stream:
            compile_now(*held.pop())
            *_, last = receive_until(stream, lambda message: message.get("state") == "paused")
        assert last["rules"] and last["activity"] is None and session.verified()
        exact = Remote.start(server.client, algorithm="exhaustive")
        assert exact.get()["activity"] == "compiling" and exact.act("pause")


def test_idle_sessions_leave_memory_and_come_back(tmp_path):
    with running_server(tmp_path, idle_seconds=0.1) as server:
        session, in_memory = Remote.start(server.client), server.services.host.in_memory
        before = session.stopped()
        with session.watch():
            eventually(lambda: not in_memory[session.id]._session.ready)
        eventually(lambda: not in_memory)
        assert session.get() == before
        session.act("like", rule_id=before["proposals"][0]["id"])
        assert session.next_round()["round"] == 2 and session.verified()


def test_past_the_limits_work_is_refused_with_a_reason(tmp_path):
    with running_server(tmp_path, max_sessions=2, max_sockets=1) as server:
        dataset_id = upload(server.client)
        first, second = (Remote.start(server.client, dataset_id, **ENDLESS) for _ in range(2))
        answer = server.client.post("/api/sessions", json={"dataset_id": dataset_id})
        assert answer.status_code == 503 and "limit of 2 sessions" in answer.json()["detail"]
        assert len(ok(server.client.get("/api/sessions"))) == 2
        with first.watch(), pytest.raises(InvalidStatus, match="503"), second.watch():
            pass
        second.act("pause")
        eventually(lambda: not server.services.host.in_memory[second.id].busy)
        assert Remote.start(server.client, dataset_id).stopped()["rules"]


def test_a_client_that_reads_nothing_holds_up_no_search(tmp_path):
    with running_server(tmp_path) as server:
        server.server._listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 16_000)
        session = Remote.start(server.client, top=100, max_overlap=1, keep_dominated=True)
        session.stopped()
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16_000)
        narrow.connect(("127.0.0.1", server.server.port))
        with session.watch(sock=narrow, max_queue=1, close_timeout=0) as stalled:
            for _ in range(40):
                last = session.act("pause")
            assert session.next_round()["round"] == 2
            messages = receive_until(stalled, lambda message: message.get("round") == 2)
        seqs = [message["entry"]["seq"] for message in messages if message["type"] == "entry"]
        assert seqs == list(range(3, last + 3))
        assert len(messages) - len(seqs) < 30, "frames should have been skipped, not queued"
