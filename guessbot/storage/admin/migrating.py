"""Getting a database ready at start-up."""

import logging
import sqlite3
from contextlib import ExitStack, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, event

from guessbot.storage import shared_state
from guessbot.storage.admin import backups
from guessbot.storage.admin.opening import (
    MIGRATIONS,
    opened,
    require_fit,
    require_sqlite,
    revision_of,
    revisions,
)
from guessbot.storage.connecting import Unavailable, describe, lock, sqlite_path, transaction

log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())  # For the bot's log. To the demo, a new database is no news.

MIGRATION_LOCK = 1  # No Discord id is this small.
NEW = "will be created at the first start"


def prepare(url: URL, migrations: Path = MIGRATIONS) -> None:
    """Create or upgrade the tables. A database that is not ours to change is left untouched."""
    known, path, copy = revisions(migrations), sqlite_path(url), None
    with opened(url) as engine:
        if path:
            with suppress(OSError):  # It exists, or else SQLite will say what is wrong.
                path.touch(mode=0o600, exist_ok=False)
            event.listen(engine, "connect", _allow_rebuilding)
        require_fit(engine)
        try:
            with transaction(engine, write=True) as db, ExitStack() as before_commit:
                if path is None:
                    # Another process may be migrating.
                    db.exec_driver_sql("SET LOCAL lock_timeout = 0")
                lock(db, MIGRATION_LOCK)
                revision = revision_of(db, known)
                if path:
                    _make_private(path)
                if revision != known[-1]:
                    if path and revision:
                        copy = before_commit.enter_context(backups.around_upgrade(path))
                    _upgrade(db, migrations)
                shared_state.probe(db)
        except Unavailable:
            if copy:  # Nothing has changed, and the next try makes its own.
                copy.unlink(missing_ok=True)
            raise
        if path:
            with engine.connect() as db:
                db.exec_driver_sql("PRAGMA journal_mode = WAL")
            backups.erase_expired(path)  # Not sooner: beside a damaged file, they may be needed.
    if revision is None:
        log.warning(
            "Starting afresh: the database at %s was missing or empty. If you expected games "
            "there, stop the bot, and check DATABASE_URL or restore a backup.",
            describe(url),
        )
    elif revision != known[-1]:
        log.info("Migrated the database%s", f", and saved it as it was in {copy}" if copy else "")


def _allow_rebuilding(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = OFF")  # They are checked before the commit instead.


def _make_private(path: Path) -> None:
    """SQLite gives the files that it makes later the database's own permissions."""
    for ending in ("", "-wal", "-shm", "-journal"):
        file = Path(f"{path}{ending}")
        try:
            if file.exists():
                file.chmod(0o600)
        except OSError as error:
            log.warning("Cannot keep other accounts from reading %s: %s", file, error.strerror)


def check(url: URL) -> str:
    """The state of a database, in a few words. Nothing is created or migrated."""
    known, path = revisions(MIGRATIONS), sqlite_path(url)
    if path and not path.exists():
        require_sqlite(path)
        return NEW
    with opened(url) as engine:
        require_fit(engine)
        with transaction(engine, write=False) as db:
            revision = revision_of(db, known)
        if revision is None and path is None:
            return NEW
        if revision != known[-1]:
            return "will be migrated at the next start"
        with transaction(engine, write=True) as db:
            shared_state.probe(db)
    return "ready"


def _upgrade(db: Connection, migrations: Path) -> None:
    # Imported late: Alembic takes 8 MB, and most starts have no use for it.
    from guessbot.storage.admin import upgrading

    upgrading.upgrade(db, migrations)
