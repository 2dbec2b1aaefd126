"""Who may send, read and answer a review, on both databases."""

import pytest
from fastapi.routing import iter_route_contexts

from tests.sessions.tables import ok, table, upload
from tests.store.databases import database  # noqa: F401
from tests.web.servers import running_server


def version(bound):
    source = {"name": "a private session"}
    rule = {"conditions": [{"column": "c", "min": bound}], "sources": [source], "support": 1}
    return {"labels": ["musk"], "rules": [rule]}


class Lab:
    def __init__(self, server):
        self.server = server
        self.owner, self.chemist, self.other = map(server.person, ["owner2", "chemist", "other"])
        self.dataset = f"/api/datasets/{upload(self.owner)}"

    def send(self, client, reviewer, **more):
        body = version(1.3) | {"reviewer": reviewer} | more
        return client.post(f"{self.dataset}/reviews", json=body)

    def sent(self):
        return f"/api/reviews/{ok(self.send(self.owner, 'chemist', share=True))['id']}"


@pytest.fixture
def lab(tmp_path, database):  # noqa: F811
    with running_server(tmp_path, database=database) as server:
        yield Lab(server)


def test_only_the_owners_word_opens_the_dataset(lab):
    assert lab.send(lab.owner, "chemist").status_code == 409
    ok(lab.owner.put(f"{lab.dataset}/shares", json={"user": "other", "level": "steer"}))
    for sender in (lab.other, lab.server.client):
        assert lab.send(sender, "chemist", share=True).status_code == 403
    assert lab.chemist.get(lab.dataset).status_code == 404
    assert ok(lab.chemist.get("/api/reviews")) == ok(lab.owner.get("/api/reviews")) == []

    assert lab.send(lab.owner, "owner2").status_code == 400
    assert lab.send(lab.owner, "chemist", share=True, labels=["absent"]).status_code == 400
    assert lab.chemist.get(lab.dataset).status_code == 404
    for reviewer in ("chemist", "other"):
        ok(lab.send(lab.owner, reviewer, share=True))
    shares = ok(lab.owner.get(f"{lab.dataset}/shares"))
    assert {each["user"]: each["level"] for each in shares} == {"chemist": "view", "other": "steer"}
    ok(lab.send(lab.other, "chemist"))


def test_a_review_is_counted_afresh_and_answered_by_its_reviewer_alone(lab):
    path, rows = lab.sent(), table()
    answer = lab.chemist.get(path)
    assert ok(answer)["version"]["support"] == (rows.c >= 1.3).sum()
    assert "private" not in answer.text

    def say(client, **body):
        return client.post(f"{path}/remarks", json=body)

    assert say(lab.owner, type="accept").status_code == 403
    assert say(lab.server.client, text="an admin only reads").status_code == 403
    assert say(lab.chemist, text=" ").status_code == 400
    assert say(lab.chemist, type="edit").status_code == 400
    assert "what was sent" in say(lab.chemist, type="edit", version=version(1.3)).text
    assert ok(say(lab.chemist, type="reject"))["state"] == "rejected"
    assert ok(say(lab.owner, text="Why?"))["state"] == "rejected"
    ok(say(lab.chemist, type="edit", version=version(1)))
    review = ok(lab.server.client.get(path))
    assert [each["type"] for each in review["remarks"]] == ["reject", "comment", "edit"]
    assert review["remarks"][-1]["version"]["hits"] == rows.musk[rows.c >= 1].sum()
    assert review["state"] == "edited" and review["version"] == ok(answer)["version"]

    assert lab.chemist.delete(path).status_code == 403
    ok(lab.owner.delete(path))
    assert lab.chemist.get(path).status_code == 404


def test_what_is_sent_again_is_not_doubled(lab):
    def send(**more):
        return ok(lab.send(lab.owner, "chemist", share=True, text="Look", **more))["id"]

    first = send()
    assert send() == first != send(**version(1))
    path = f"/api/reviews/{first}"
    for client, body in [
        *[(lab.chemist, {"text": "Look"})] * 2,
        *[(lab.chemist, {"type": "edit", "version": version(1)})] * 2,
        (lab.chemist, {"text": "Look"}),
    ]:
        remarks = ok(client.post(f"{path}/remarks", json=body))["remarks"]
    assert [each["type"] for each in remarks] == ["comment", "comment", "edit", "comment"]
    assert send() != first, "it has been answered, so this asks anew"


def test_no_route_shows_a_review_to_a_third_person_or_one_who_lost_the_dataset(lab):
    review_id = lab.sent().rpartition("/")[2]
    ok(lab.owner.put(f"{lab.dataset}/shares", json={"user": "other"}))
    ok(lab.owner.delete(f"{lab.dataset}/shares/{lab.chemist.user_id}"))
    routes = [r for r in iter_route_contexts(lab.server.app.routes) if "{review_id}" in r.path]
    assert len(routes) >= 4
    for client in (lab.other, lab.chemist):
        assert ok(client.get("/api/reviews")) == []
        for route in routes:
            path = route.path.format(review_id=review_id)
            assert client.request(*route.methods, path, json={"text": "hello"}).status_code == 404
    ok(lab.owner.delete(lab.dataset))
    assert ok(lab.owner.get("/api/reviews")) == []
