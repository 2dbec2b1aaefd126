"""Connections to SQLite and PostgreSQL, set up so that a commit is never lost."""

import sqlite3
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from scenthound.errors import InputError
from scenthound.store.refusals import Unavailable

_ADVISORY_LOCK = 0x5CE27
_TAKEN = "Another Scenthound server is using this database. Stop it, or choose another --home."


def parse_url(text: str) -> URL:
    wrong = InputError("The database must be given as sqlite:///FILE or postgresql://…/NAME.")
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise wrong from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        if text.partition("?")[0].count("@") > 1:  # the rest of a password would pass for the host
            raise InputError("Write an @ in the database's password as %40, or set PGPASSWORD.")
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise wrong
    return url


def file_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path))


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def create_private(path: Path) -> None:
    """SQLite gives its side files the permissions of the main one."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)


def connect(url: URL, *, writes: bool, foreign_keys: bool = True) -> Engine:
    """An engine that writes has one connection, for which transactions queue."""
    return _sqlite(url, writes, foreign_keys) if sqlite_file(url) else _postgresql(url, writes)


def _engine(url: URL, writes: bool, **options: Any) -> Engine:
    pool = {"pool_size": 1 if writes else 8, "max_overflow": 0}
    # Parameters hold unpublished structures, and errors end up in logs.
    return create_engine(url, hide_parameters=True, **pool, **options)


def _postgresql(url: URL, writes: bool) -> Engine:
    try:
        engine = _engine(
            url,
            writes,
            pool_pre_ping=True,
            isolation_level="READ COMMITTED" if writes else "REPEATABLE READ",
            client_encoding="utf8",
            connect_args={"connect_timeout": 5, "tcp_user_timeout": 15_000},
        )
    except ImportError:
        raise InputError("PostgreSQL needs: pip install 'scenthound[postgres]'") from None

    @event.listens_for(engine, "connect")
    def require_unicode(connection: Any, _: object) -> None:
        if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
            raise InputError(
                f"This database's encoding is {encoding}, which cannot hold a rule. Make one with: "
                "createdb --encoding UTF8 --template template0 NAME"
            )

    return engine


def _sqlite(url: URL, writes: bool, foreign_keys: bool) -> Engine:
    # The driver's own transactions leave out SELECT and DDL, so they are begun here instead.
    engine = _engine(url, writes, connect_args={"isolation_level": None, "timeout": 20})

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute(f"PRAGMA foreign_keys = {foreign_keys}")
        connection.execute(f"PRAGMA query_only = {not writes}")

    begin = "BEGIN IMMEDIATE" if writes else "BEGIN"
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(begin))
    return engine


def claim(writer: Engine) -> None:
    """Keep other servers out until `writer` is disposed or the process ends, however it ends."""
    if path := sqlite_file(writer.url):
        lock = sqlite3.connect(f"{path.resolve()}.lock", timeout=1, check_same_thread=False)
        event.listen(writer, "engine_disposed", lambda _: lock.close())
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise Unavailable(_TAKEN) from None
        return

    # The one connection that writes holds the lock, and so takes it again after an outage.
    @event.listens_for(writer, "connect")
    def take_lock(connection: Any, _: object) -> None:
        query = "SELECT pg_try_advisory_lock(%s)"
        if not connection.execute(query, [_ADVISORY_LOCK]).fetchone()[0]:
            raise Unavailable(_TAKEN)
        connection.commit()

    writer.connect().close()
