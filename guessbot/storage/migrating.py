"""Getting a database ready at start-up, or saying why it cannot be used."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, event, inspect
from sqlalchemy.exc import DBAPIError

from guessbot.storage import shared_state
from guessbot.storage.connecting import (
    Unavailable,
    connect,
    describe,
    lock,
    sqlite_path,
    transaction,
)

log = logging.getLogger(__name__)

MIGRATIONS = Path(__file__).with_name("migrations")
MIGRATION_LOCK = 1  # No Discord id is this small.


class UnusableDatabase(Exception):
    """The message tells the host what is wrong."""


def prepare(url: URL, migrations: Path = MIGRATIONS) -> None:
    """Create or upgrade the tables. A database that is not ours to change is left untouched."""
    known, path = _revisions(migrations), sqlite_path(url)
    with opened(url) as engine:
        if path:
            event.listen(engine, "connect", _allow_rebuilding)
        with transaction(engine, write=True) as db:
            if path is None:
                # Another process may be migrating.
                db.exec_driver_sql("SET LOCAL lock_timeout = 0")
            lock(db, MIGRATION_LOCK)
            revision = _inspect(db, known)
            if revision != known[-1]:
                if path and revision:
                    copy = path.with_name(f"{path.name}.{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.bak")
                    back_up(path, copy)
                    log.info("Saved a backup before migrating: %s", copy)
                _upgrade(db, migrations)
                log.info("Migrated the database")
            shared_state.probe(db)
        if path:
            with engine.connect() as db:
                db.exec_driver_sql("PRAGMA journal_mode = WAL")


def _allow_rebuilding(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = OFF")  # They are checked before the commit instead.


def check(url: URL) -> str:
    """The state of a database, in a few words. Nothing is created or migrated."""
    known, path = _revisions(MIGRATIONS), sqlite_path(url)
    if path and not path.exists():
        _require_writable(path)
        return "will be created at the first start"
    with opened(url) as engine, transaction(engine, write=True) as db:
        if _inspect(db, known) != known[-1]:
            return "will be migrated at the next start"
        shared_state.probe(db)
    return "ready"


def back_up(source: Path, target: Path) -> None:
    """A consistent copy of a SQLite file, even while it is in use. Nothing is overwritten."""
    if not source.is_file():
        raise UnusableDatabase(f"There is no database at {source}.")
    try:
        target.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        raise UnusableDatabase(f"Cannot create {target}: {error.strerror}.") from error
    try:
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
            old.backup(new)
    except BaseException as error:
        target.unlink()  # Half a backup must not pass for one.
        if isinstance(error, sqlite3.Error):
            raise UnusableDatabase(f"Cannot copy {source} to {target}: {error}.") from error
        raise


@contextmanager
def opened(url: URL) -> Iterator[Engine]:
    """An engine for one job. Its failures become a message for the host."""
    if path := sqlite_path(url):
        _require_writable(path)
    try:
        engine = connect(url)
    except ImportError as error:
        hint = 'run `pip install ".[postgres]"` in the guessbot folder'
        raise UnusableDatabase(f"PostgreSQL needs the postgres extra: {hint}.") from error
    try:
        yield engine
    except Unavailable as error:
        raise UnusableDatabase(f"Cannot use the database at {describe(url)}: {error}") from error
    except DBAPIError as error:  # Such as a user who may not create tables.
        cause = str(error.orig).splitlines()[0]
        raise UnusableDatabase(f"Cannot use the database at {describe(url)}: {cause}") from error
    finally:
        engine.dispose()


def _require_writable(path: Path) -> None:
    if not path.parent.is_dir():
        problem = f"there is no folder {path.parent}"
    elif path.is_dir():
        problem = "that is a folder"
    elif not all(os.access(each, os.W_OK) for each in (path, path.parent) if each.exists()):
        problem = "this user may not write to it or to its folder"
    else:
        return
    raise UnusableDatabase(f"Cannot use the database at {path}: {problem}.")


def _inspect(db: Connection, known: list[str]) -> str | None:
    """The database's revision, if it is sound and ours. None means that it is empty."""
    where = describe(db.engine.url)
    if db.dialect.name == "sqlite" and db.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
        raise UnusableDatabase(f"The database at {where} is corrupt. Restore a backup.")
    tables, revision = inspect(db).get_table_names(), None
    if "alembic_version" in tables:
        revision = db.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if tables and (revision is None or "games" not in tables):
        raise UnusableDatabase(
            f"The database at {where} holds another program's tables. Choose another DATABASE_URL."
        )
    if revision is not None and revision not in known:
        raise UnusableDatabase(
            f"The database at {where} is from a newer release of guessbot. Upgrade guessbot."
        )
    return revision


def _revisions(migrations: Path) -> list[str]:
    """Oldest first. A migration's file name starts with its revision."""
    return sorted(path.name.partition("_")[0] for path in migrations.glob("versions/[0-9]*.py"))


def _upgrade(db: Connection, migrations: Path) -> None:
    # Imported late: Alembic takes 8 MB, and most starts have no use for it.
    from guessbot.storage import upgrading

    try:
        upgrading.upgrade(db, migrations)
    except upgrading.BrokenReference as error:
        raise UnusableDatabase(f"The database was not migrated: {error}.") from error
