"""Brings a database to the schema of this release."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection

from scenthound.errors import InputError
from scenthound.resources import resource_folder
from scenthound.store.engines import connect, sqlite_file


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(resource_folder("migrations")).replace("%", "%%"))
    return config


def revisions() -> list[str]:
    """Every revision of the schema, oldest first."""
    return [each.revision for each in ScriptDirectory.from_config(_config()).walk_revisions()][::-1]


def revision_of(connection: Connection, noun: str = "database") -> str | None:
    """None for an empty database. One from a later release is refused."""
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision is not None and not revision.isdigit():
        raise InputError(f"This {noun} belongs to another program, and has been left untouched.")
    if revision is not None and revision not in revisions():
        raise InputError(
            f"This {noun} was written by a newer Scenthound (schema {revision}) and has been "
            "left untouched. Upgrade Scenthound to open it."
        )
    return revision


def upgrade(url: URL, target: str | None = None) -> None:
    """All or nothing."""
    # With foreign keys on, SQLite's way of altering a table empties the tables that depend on it.
    engine, path = connect(url, writes=True, foreign_keys=False), sqlite_file(url)
    target = target or revisions()[-1]
    try:
        with engine.begin() as connection:
            if revision_of(connection) == target:
                return
            config = _config()
            config.attributes["connection"] = connection
            command.upgrade(config, target)
            if path and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise InputError("The database has rows that refer to nothing; it is unchanged.")
    finally:
        engine.dispose()
