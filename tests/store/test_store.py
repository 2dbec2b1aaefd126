"""Migrations, the one-server lock, backup and restore, on both databases."""

import importlib
import pkgutil
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

import scenthound.store
from scenthound.config import Location
from scenthound.datasets.load import load
from scenthound.datasets.storage import to_bytes
from scenthound.errors import InputError
from scenthound.resources import resource_folder
from scenthound.store import migrate
from scenthound.store.database import Store
from scenthound.store.engines import connect, parse_url
from scenthound.store.models import EntryRecord, FrameRecord
from scenthound.store.schema import Base
from tests.cli.running import cli  # noqa: F401
from tests.sessions.tables import Remote, ids, ok, table
from tests.store.databases import KINDS, cluster, database, new_database  # noqa: F401
from tests.web.servers import running_server

# A session as the first format stored it, by an engine that no longer exists. Never update this.
RULE = {
    "conditions": [{"column": "c", "min": 1.3, "max": None}],
    "labels": ["musk"],
    "support": 20,
    "hits": 18,
    "precision": 0.9,
    "recall": 0.3,
    "quality": 0.45,
}
ENTRIES = {
    "start": {"format": 1, "step": 0, "user": "owner", "origin": {"engine": 0}},
    "round": {"format": 1, "step": 4},
    "like": {"format": 1, "step": 4, "user": "owner", "feedback": {"type": "like", "rule": RULE}},
}
FRAME = {"format": 1, "seq": 3, "step": 4, "state": "paused", "round": 1, "rules": [RULE]}
FILLERS = {str: "x", int: 1, float: 1.0, bool: False, bytes: b"x", datetime: datetime(2026, 1, 1)}


def opened(address, home=None):
    return Store(Location(database=address, home=home))


def fill(url):
    """A row in every table of whatever schema the database has, around one real session."""
    given = {
        "users": [{"id": "owner", "name": "owner", "folded_name": "owner", "role": "admin"}],
        "dataset_contents": [{"content": to_bytes(load(table()))}],
        "sessions": [{"id": "old", "settings": {"target": "musk", "iterations": 60}}],
        "entries": [
            {"seq": seq, "type": kind, "content": content}
            for seq, (kind, content) in enumerate(ENTRIES.items(), 1)
        ],
        "frames": [{"seq": 3, "step": 4, "content": FRAME}],
    }
    engine, schema = connect(url, writes=True), sa.MetaData()
    with engine.begin() as db:
        schema.reflect(db, only=lambda name, _: name != "alembic_version")
        for each in schema.sorted_tables:
            row = {
                column.name: {}
                if isinstance(column.type, sa.JSON)
                else FILLERS[column.type.python_type]
                for column in each.columns
                if not column.nullable
            }
            row |= {key.parent.name: db.scalar(sa.select(key.column)) for key in each.foreign_keys}
            db.execute(each.insert(), [row | own for own in given.get(each.name, [{}])])
    engine.dispose()


def contents(url):
    engine, schema = connect(url, writes=False), sa.MetaData()
    with engine.connect() as db:
        schema.reflect(db)
        rows = {n: sorted(map(repr, db.execute(t.select()))) for n, t in schema.tables.items()}
    engine.dispose()
    return rows


def test_the_migrations_build_the_schema_of_the_models(database):  # noqa: F811
    for module in pkgutil.iter_modules(scenthound.store.__path__):
        importlib.import_module(f"scenthound.store.{module.name}")
    with closing(opened(database)) as store, store.reader.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


@pytest.mark.parametrize("revision", migrate.revisions())
def test_a_filled_database_of_each_revision_is_upgraded_and_used(database, revision, tmp_path):  # noqa: F811
    migrate.upgrade(url := parse_url(database), revision)
    fill(url)
    before = contents(url)
    with running_server(tmp_path, database=database) as server:
        after = contents(url)
        assert all(len(after[name]) >= len(rows) > 0 for name, rows in before.items())
        session = Remote(server.client, "old")
        [liked] = ids(session.get()["rules"])
        assert session.get("/log")[2]["rule_id"] == liked
        assert ok(session.post("/verify"))["same_engine"] is False
        with session.watch():
            assert "rules on c" in session.get("/insight")["learned"][0]
        assert len(session.get("/log")) == 3, "looking must not change an old session"
        frame = session.next_round()
        assert frame["round"] == 2 and liked in ids(frame["rules"]) and frame["proposals"]


def add_migration(monkeypatch, tmp_path, last_line):
    folder = shutil.copytree(resource_folder("migrations"), tmp_path / "migrations")
    (folder / "versions" / "later.py").write_text(
        f"from alembic import op\nrevision = '9998'\ndown_revision = {migrate.revisions()[-1]!r}\n"
        "def upgrade():\n"
        "    with op.batch_alter_table('sessions') as batch:\n"
        "        batch.alter_column('name', nullable=True)\n"
        "    op.execute('CREATE TABLE added (id TEXT)')\n"
        f"    {last_line}\n"
    )
    monkeypatch.setattr(migrate, "resource_folder", lambda _: folder)


def test_rebuilding_a_table_keeps_its_children_after_a_backup(database, tmp_path, monkeypatch):  # noqa: F811
    opened(database).close()
    fill(url := parse_url(database))
    before = contents(url)
    add_migration(monkeypatch, tmp_path, "pass")
    opened(database, tmp_path).close()
    assert contents(url) == before | {"added": [], "alembic_version": ["('9998',)"]}
    [backup] = (tmp_path / "backups").iterdir()
    assert contents(parse_url(f"sqlite:///{backup}")) == before


def test_a_failed_migration_changes_nothing(database, tmp_path, monkeypatch):  # noqa: F811
    opened(database).close()
    fill(url := parse_url(database))
    before = contents(url)
    add_migration(monkeypatch, tmp_path, "op.execute('DROP TABLE absent')")
    with pytest.raises(InputError, match="absent"):
        opened(database, tmp_path)
    assert contents(url) == before


@pytest.mark.parametrize(
    ("revision", "cause"), [("9999", "newer Scenthound"), ("ab12cd34ef56", "another program")]
)
def test_an_unknown_database_is_refused_untouched(database, revision, cause):  # noqa: F811
    with closing(opened(database)) as store, store.write() as db:
        db.execute(sa.text(f"UPDATE alembic_version SET version_num = '{revision}'"))
    before = contents(store.url)
    with pytest.raises(InputError, match=cause):
        opened(database)
    assert contents(store.url) == before


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_that_cannot_hold_a_rules_signs_is_refused(encoding):
    with pytest.raises(InputError, match=f"encoding is {encoding}"):
        opened(cluster().new_database(encoding))


def test_the_rest_of_a_password_is_never_taken_for_the_host():
    with pytest.raises(InputError, match="%40"):
        parse_url("postgresql://lab:p@ss@127.0.0.1/lab")
    assert parse_url("postgresql://lab:p%40ss@127.0.0.1/lab").password == "p@ss"


def test_a_newer_backup_is_refused_before_anything_is_made(tmp_path, cli):  # noqa: F811
    with closing(opened(f"sqlite:///{tmp_path}/lab.db")) as store, store.write() as db:
        db.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    answer = cli("restore", tmp_path / "lab.db", "--home", tmp_path / "home")
    assert answer.code == 2 and "backup was written by a newer Scenthound" in answer.err
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize("kind", [EntryRecord, FrameRecord])
def test_a_newer_entry_or_frame_is_refused(tmp_path, kind):
    migrate.upgrade(url := parse_url(f"sqlite:///{tmp_path}/scenthound.db"))
    fill(url)
    with running_server(tmp_path) as server:
        with server.services.store.write() as db:
            db.execute(sa.update(kind).values(content={"format": 2}))
        assert "newer Scenthound" in server.client.get("/api/sessions/old").json()["detail"]


def test_a_short_token_is_refused_on_a_shared_server_only(tmp_path):
    shared = running_server(tmp_path, token="secret", public_url="https://scent.example.org")
    with pytest.raises(InputError, match="at least 16"), shared:
        pass
    with running_server(tmp_path, token="secret") as server:
        assert server.client.get("/api/me", headers={"Authorization": "Bearer secret"}).is_success


def test_sqlite_syncs_each_commit_and_overwrites_what_is_deleted(tmp_path):
    """No test can cut the power, so the settings stand in for it."""
    with closing(opened(f"sqlite:///{tmp_path}/lab.db")) as store, store.write() as db:
        settings = [db.scalar(sa.text(f"PRAGMA {n}")) for n in ("synchronous", "secure_delete")]
    assert settings == [2, 1]


def test_a_second_server_is_refused_until_the_first_stops(database):  # noqa: F811
    with closing(opened(database)), pytest.raises(InputError, match="Another Scenthound server"):
        opened(database)
    opened(database).close()


@pytest.mark.parametrize("target_kind", KINDS)
def test_a_live_backup_restores_into_either_database(database, target_kind, tmp_path, cli):  # noqa: F811
    file, target = tmp_path / "saved" / "lab.db", new_database(target_kind, tmp_path)
    with running_server(tmp_path, database=database) as server:
        session = Remote.start(server.client)
        session.act("like", rule_id=session.stopped()["proposals"][0]["id"])
        before = session.get()
        assert cli("backup", file, "--database", database).code == 0
        assert "already exists" in cli("backup", file, "--database", database).err
        assert "Another Scenthound server" in cli("restore", file, "--database", database).err
    assert file.stat().st_mode & 0o077 == 0
    assert cli("restore", file, "--database", target).code == 0
    original = contents(parse_url(database))
    assert original["credentials"], "these may since have been revoked, so none comes back"
    assert contents(parse_url(target)) == original | {"credentials": []}
    with running_server(tmp_path, database=target) as server:
        session.client = server.client
        assert session.get() == before and session.next_round() and session.verified()


def test_restoring_never_loses_what_was_there(tmp_path, cli):  # noqa: F811
    home, empty = tmp_path / "home", tmp_path / "empty.db"
    opened(address := f"sqlite:///{home}/scenthound.db").close()
    cli("backup", empty, "--home", home)
    fill(url := parse_url(address))
    before = contents(url)
    (tmp_path / "text").write_text("not a database, but long enough to be read as one " * 9)
    (tmp_path / "cut").write_bytes(empty.read_bytes()[:-5000])
    with closing(sqlite3.connect(tmp_path / "foreign")) as foreign:
        foreign.execute("CREATE TABLE other (id)")
    for name in ("text", "cut", "foreign", "absent"):
        assert cli("restore", tmp_path / name, "--home", home, "--replace").code == 2
    assert "--replace" in cli("restore", empty, "--home", home).err
    assert contents(url) == before
    assert cli("restore", empty, "--home", home, "--replace").code == 0
    [saved] = (home / "backups").glob("*.db")
    assert contents(parse_url(f"sqlite:///{saved}")) == before and not contents(url)["datasets"]
