"""Writes what this release stores: `python -m tests.store.samples_maker FOLDER`.

Every later release must open it. So add a folder when a format changes, and never change one.
"""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from scenthound.store.backups import back_up
from tests.sessions.tables import Remote, ok, table, upload
from tests.web.servers import eventually, running_server

PASSWORD = "the sample's password"
RULE = {"labels": ["musk"], "conditions": [{"column": "c", "min": 1.3}]}
RULES = {"labels": ["musk"], "rules": [{"conditions": RULE["conditions"]}]}
FEEDBACK = [
    {"type": "like", "rule": RULE},
    {"type": "dislike", "rule": RULE | {"conditions": [{"column": "b", "max": 0}]}},
    {"type": "seed", "rule": RULE | {"conditions": [{"column": "a", "min": 0}]}},
    {"type": "ban", "column": "kind"},
    {"type": "pin", "condition": {"column": "a", "min": -1}},
    {"type": "undo"},
]


def rows():
    """With a gap, a category and a name."""
    frame = table()[["a", "b", "c", "musk", "rose"]].head(120)
    frame.loc[0, "b"] = None
    return frame.assign(kind=["ester", "ketone"] * 60, name=[f"no. {n}" for n in range(120)])


def work_on(server):
    """Fills every table. Answers with the files that a person would download."""
    client = server.client
    ok(client.put("/api/me/password", json={"password": PASSWORD}))
    ok(client.post("/api/admin/users", json={"name": "chemist"}))
    dataset_id = ok(client.post(f"/api/datasets/{upload(client, rows())}/seal", json={}))["id"]
    dataset = f"/api/datasets/{dataset_id}"
    session = Remote.start(client, dataset_id, top=2)
    session.stopped()
    for action in FEEDBACK:
        session.act(**action)
    eventually(lambda: session.get("/validation")["validation"])
    ok(client.put(f"{dataset}/shares", json={"user": "chemist"}))
    ok(client.put(f"{session.path}/shares", json={"user": "chemist"}))
    ok(client.post(f"{dataset}/reviews", json=RULES | {"reviewer": "chemist", "text": "Look"}))
    saved = ok(client.post(f"{dataset}/workbench/saved", json=RULES | {"name": "Kept"}))
    ok(client.post(f"{dataset}/seal/open", json={"rules": saved["rules"]}))
    ok(client.post(atlas := f"{dataset}/atlas?target=musk&max_rules=1"))
    eventually(lambda: ok(client.get(atlas))["state"] == "finished")
    return {
        "session.zip": client.get(f"/api/admin/sessions/{session.id}/export"),
        "rules.json": client.post(f"{dataset}/workbench/export", json=RULES | {"format": "json"}),
    }


def make(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as home, running_server(home) as server:
        for name, answer in work_on(server).items():
            (folder / name).write_bytes(answer.raise_for_status().content)
        back_up(server.services.config, backup := Path(home, "backup.db"))
        with closing(sqlite3.connect(backup)) as connection:
            connection.execute("DELETE FROM credentials")
            (folder / "backup.sql").write_text("\n".join(connection.iterdump()), "utf-8")


if __name__ == "__main__":
    make(Path(sys.argv[1]))
