"""Copies rows between databases of one schema, SQLite or PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import JSON, URL, Connection, MetaData, Table, select

from scenthound.errors import InputError
from scenthound.store.engines import connect, create_private, file_url
from scenthound.store.migrate import revision_of, upgrade


@contextmanager
def transaction(url: URL, *, writes: bool) -> Iterator[Connection]:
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


def save_copy(url: URL, path: Path) -> None:
    """One consistent moment as a SQLite file, which appears whole or not at all."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent) as folder, transaction(url, writes=False) as live:
        revision = revision_of(live)
        if revision is None:
            raise InputError("This database holds nothing of Scenthound's.")
        create_private(partial := Path(folder, "partial.db"))
        upgrade(file_url(partial), revision)
        with transaction(file_url(partial), writes=True) as copy:
            copy_rows(live, copy)
        partial.replace(path)
