"""Backup and restore. A backup is a SQLite file, whichever database it is of."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import delete, func, select

from scenthound.config import Location
from scenthound.errors import InputError
from scenthound.store.copying import copy_rows, save_copy, transaction
from scenthound.store.database import Store, plain_failures, require_database
from scenthound.store.engines import create_private, file_url, parse_url
from scenthound.store.migrate import revision_of, upgrade
from scenthound.store.models import Credential, DatasetRecord, User
from scenthound.store.schema import now


def back_up(location: Location, path: Path) -> None:
    """One consistent moment, also while a server is running."""
    url = parse_url(location.database_url)
    require_database(url)
    if path.exists():
        raise InputError(f"{path} already exists. Name a new file.")
    with plain_failures("make the backup"):
        save_copy(url, path)


def _checked_copy(path: Path, copy: Path) -> None:
    create_private(copy)
    with closing(sqlite3.connect(path)) as original, closing(sqlite3.connect(copy)) as backup:
        original.backup(backup)  # with any commits that are still in a write-ahead log
        if backup.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            raise InputError("The backup is damaged. Nothing has been changed.")
    with transaction(file_url(copy), writes=False) as connection:
        if revision_of(connection, "backup") is None:
            raise InputError("That file is not a Scenthound backup.")


def _holds_work(store: Store) -> bool:
    with store.read() as db:
        joined = select(func.count()).where(User.password_hash.is_not(None))
        return bool(db.scalar(select(func.count(DatasetRecord.id))) or db.scalar(joined))


def restore(location: Location, path: Path, *, replace: bool) -> Path | None:
    """All or nothing. Work already there is saved first; the answer is where."""
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    with plain_failures("restore the backup"), TemporaryDirectory() as folder:
        _checked_copy(path, upgraded := Path(folder, "backup.db"))
        upgrade(file_url(upgraded))
        with closing(Store(location)) as store:
            saved = None
            if _holds_work(store):
                if not replace:
                    raise InputError("This database already holds work. Add --replace to go on.")
                saved = location.backups / f"before-restore-{now():%Y%m%d-%H%M%S}.db"
                back_up(location, saved)
            with (
                transaction(file_url(upgraded), writes=False) as backup,
                store.writer.begin() as target,
            ):
                copy_rows(backup, target)
                # Some may have been revoked since, such as those of a lost laptop.
                target.execute(delete(Credential))
    return saved
