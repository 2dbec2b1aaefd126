"""An open database, and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, exc
from sqlalchemy.orm import Session, sessionmaker

from scenthound.config import Location
from scenthound.errors import InputError
from scenthound.store.copying import save_copy
from scenthound.store.engines import claim, connect, create_private, parse_url, sqlite_file
from scenthound.store.migrate import revision_of, revisions, upgrade
from scenthound.store.schema import now

# What a full disk or a lost connection raises.
OUTAGES = (exc.OperationalError, exc.InterfaceError, exc.TimeoutError)


@contextmanager
def plain_failures(doing: str) -> Iterator[None]:
    """For commands: the cause in a sentence, in place of a traceback."""
    try:
        yield
    except (exc.DBAPIError, sqlite3.Error, OSError) as error:
        cause = str(getattr(error, "orig", error)).splitlines()[0]
        raise InputError(f"Could not {doing}: {cause}") from None


def place_of(location: Location) -> str:
    """For people, who may have forgotten an option; so with no password."""
    url = parse_url(location.database_url)
    return str(sqlite_file(url) or f"the PostgreSQL database “{url.database}”")


def require_database(url: URL) -> None:
    """SQLite would make an empty one."""
    if (path := sqlite_file(url)) and not path.is_file():
        raise InputError(f"There is no database at {path}. Check --home.")


class Store:
    def __init__(self, location: Location, *, exclusive: bool = True) -> None:
        """An exclusive store migrates and keeps other servers out; another works beside one."""
        self.url = parse_url(location.database_url)
        self.reader = connect(self.url, writes=False)
        self.writer = connect(self.url, writes=True)
        self._reading = sessionmaker(self.reader, expire_on_commit=False)
        self._writing = sessionmaker(self.writer, expire_on_commit=False)
        try:
            with plain_failures("open the database"):
                if exclusive:
                    self._prepare(location.backups)
                else:
                    self._require_current()
        except BaseException:
            self.close()
            raise

    def _prepare(self, backups: Path) -> None:
        if path := sqlite_file(self.url):
            create_private(path)
        claim(self.writer)
        with self.writer.connect() as connection:
            revision = revision_of(connection)
        if revision not in (None, revisions()[-1]):
            # One a day: a service that fails to start is started again and again.
            name = Path(self.url.database or "").stem
            save_copy(self.url, backups / f"{name}-{now():%Y%m%d}-schema-{revision}.db")
        upgrade(self.url)
        if path:
            with closing(sqlite3.connect(path)) as connection:
                connection.execute("PRAGMA journal_mode = WAL")

    def _require_current(self) -> None:
        require_database(self.url)
        with self.reader.connect() as connection:
            if revision_of(connection) != revisions()[-1]:
                raise InputError("This database is empty or older. Start the server on it once.")

    def read(self) -> AbstractContextManager[Session]:
        """One consistent view."""
        return self._reading.begin()

    def write(self) -> AbstractContextManager[Session]:
        """Committed on exit. Writers take turns, so keep it short and never nest it."""
        return self._writing.begin()

    def purge_deleted(self) -> None:
        """SQLite overwrites deleted rows, but its write-ahead log keeps their earlier pages."""
        if sqlite_file(self.url):
            with closing(self.writer.raw_connection()) as outside_any_transaction:
                outside_any_transaction.execute("PRAGMA wal_checkpoint(TRUNCATE)").close()

    def close(self) -> None:
        self.reader.dispose()
        self.writer.dispose()
