"""Backup and restore. A backup is a SQLite file, whichever database it is of."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import JSON, URL, Connection, MetaData, Table, func, select

from scenthound.errors import InputError
from scenthound.store.database import Store, plain_failures, require_database
from scenthound.store.engines import connect, copy_file, create_private, file_url, parse_url
from scenthound.store.migrate import revision_of, upgrade
from scenthound.store.models import DatasetRecord, User
from scenthound.store.schema import now


@contextmanager
def _transaction(url: URL, *, writes: bool) -> Iterator[Connection]:
    engine = connect(url, writes=writes)
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()


def _tables(connection: Connection) -> dict[str, Table]:
    """As the database has them, which may be an older schema; those referred to come first."""
    found = MetaData()
    found.reflect(connection)
    for table in found.tables.values():
        for column in table.columns:
            if isinstance(column.type, JSON):
                column.type.none_as_null = bool(column.nullable)
    return {table.name: table for table in found.sorted_tables if table.name != "alembic_version"}


def copy_rows(source: Connection, target: Connection) -> None:
    """Replaces every row of `target`, which has the same schema."""
    originals, tables = _tables(source), _tables(target)
    shared = [table for name, table in tables.items() if name in originals]
    for table in reversed(shared):
        target.execute(table.delete())
    for table in shared:
        # A few at a time: one row may be a whole dataset.
        rows = source.execute(select(originals[table.name]).execution_options(yield_per=8))
        for some in rows.mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in some])


def back_up(database: str, path: Path) -> None:
    """One consistent moment, also while a server is running."""
    url = parse_url(database)
    require_database(url)
    if path.exists():
        raise InputError(f"{path} already exists. Name a new file.")
    with plain_failures("make the backup"):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent) as folder, _transaction(url, writes=False) as live:
            revision = revision_of(live)
            if revision is None:
                raise InputError("This database holds nothing of Scenthound's.")
            create_private(partial := Path(folder, "partial.db"))
            upgrade(file_url(partial), revision)
            with _transaction(file_url(partial), writes=True) as copy:
                copy_rows(live, copy)
            partial.replace(path)


def _check_backup(path: Path) -> None:
    with closing(sqlite3.connect(path)) as backup:
        if backup.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            raise InputError("The backup is damaged. Nothing has been changed.")
    with _transaction(file_url(path), writes=False) as backup_connection:
        if revision_of(backup_connection) is None:
            raise InputError("That file is not a Scenthound backup.")


def _holds_work(store: Store) -> bool:
    with store.read() as db:
        joined = select(func.count()).where(User.password_hash.is_not(None))
        return bool(db.scalar(select(func.count(DatasetRecord.id))) or db.scalar(joined))


def restore(database: str, path: Path, replaced_into: Path | None) -> Path | None:
    """All or nothing. Work already there is replaced only if it can be saved in a folder first."""
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    with plain_failures("restore the backup"), TemporaryDirectory() as folder:
        copy_file(path, upgraded := Path(folder, "backup.db"))
        _check_backup(upgraded)
        upgrade(file_url(upgraded))
        with closing(Store(database)) as store:
            saved = None
            if _holds_work(store):
                if replaced_into is None:
                    raise InputError("This database already holds work. Add --replace to go on.")
                saved = replaced_into / f"before-restore-{now():%Y%m%d-%H%M%S}.db"
                back_up(database, saved)
            with (
                _transaction(file_url(upgraded), writes=False) as backup,
                store.writer.begin() as target,
            ):
                copy_rows(backup, target)
    return saved
