"""Getting a database ready at start-up, or saying why it cannot be used."""

import logging
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, event, inspect
from sqlalchemy.exc import DBAPIError

from guessbot.storage import shared_state
from guessbot.storage.connecting import (
    Damaged,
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
OLDEST_SQLITE = (3, 35)  # The first with RETURNING.
# A refused PostgreSQL connection comes with no code, only words.
LASTING_REFUSALS = re.compile(
    "authentication failed|no password supplied|no pg_hba.conf entry"
    '|(database|role) ".*" does not exist|no such (database|user)'
    r"|invalid \w+ value|unsupported startup parameter|server does not support SSL"
)


class UnusableDatabase(Exception):
    """The message tells the host what is wrong."""


class UnfitDatabase(UnusableDatabase):
    """It will be no better at the next start."""


def prepare(url: URL, migrations: Path = MIGRATIONS) -> None:
    """Create or upgrade the tables. A database that is not ours to change is left untouched."""
    known, path = _revisions(migrations), sqlite_path(url)
    with opened(url) as engine:
        if path:
            event.listen(engine, "connect", _allow_rebuilding)
        _require_fit(engine)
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
        _require_sqlite(path)
        return "will be created at the first start"
    with opened(url) as engine:
        _require_fit(engine)
        with transaction(engine, write=False) as db:
            if _inspect(db, known) != known[-1]:
                return "will be migrated at the next start"
        with transaction(engine, write=True) as db:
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
        _require_sqlite(path)
    try:
        engine = connect(url)
    except ImportError as error:
        hint = 'run `pip install ".[postgres]"` in the guessbot folder'
        raise UnfitDatabase(f"PostgreSQL needs the postgres extra: {hint}.") from error
    try:
        yield engine
    except Unavailable as error:
        lasting = isinstance(error, Damaged) or LASTING_REFUSALS.search(str(error))
        kind = UnfitDatabase if lasting else UnusableDatabase
        raise kind(f"Cannot use the database at {describe(url)}: {error}") from error
    except DBAPIError as error:  # Such as a user who may not read the tables.
        cause = str(error.orig).splitlines()[0]
        raise UnfitDatabase(f"Cannot use the database at {describe(url)}: {cause}") from error
    finally:
        engine.dispose()


def _require_sqlite(path: Path) -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise UnfitDatabase(
            f"This Python has SQLite {sqlite3.sqlite_version}, and guessbot needs 3.35 or later. "
            "Use a newer Python or system, the Docker image, or PostgreSQL."
        )
    cannot = f"Cannot use the database at {path}"
    if not path.parent.is_dir():  # Its disk may yet be mounted.
        raise UnusableDatabase(f"{cannot}: there is no folder {path.parent}.")
    if path.is_dir():
        raise UnfitDatabase(f"{cannot}: that is a folder.")
    if not all(os.access(each, os.W_OK) for each in (path, path.parent) if each.exists()):
        raise UnfitDatabase(f"{cannot}: this user may not write to it or to its folder.")


def _require_fit(engine: Engine) -> None:
    """This reads all of SQLite's file, so it must not hold the lock that a running bot needs."""
    where = describe(engine.url)
    with transaction(engine, write=False) as db:
        if db.dialect.name == "sqlite":
            if db.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise UnfitDatabase(f"The database at {where} is corrupt. Restore a backup.")
            return
        encoding = db.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):  # The second stores any bytes as they come.
        raise UnfitDatabase(
            f"The database at {where} is in {encoding}, which cannot hold every player's name. "
            "Make one with `createdb --encoding=UTF8 --locale=C --template=template0 NAME`, "
            "and move any games over with pg_dump."
        )


def _inspect(db: Connection, known: list[str]) -> str | None:
    """The database's revision, if it is ours. None means that it is empty."""
    where = describe(db.engine.url)
    tables, revision = inspect(db).get_table_names(), None
    if "alembic_version" in tables:
        revision = db.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if tables and (revision is None or "games" not in tables):
        raise UnfitDatabase(
            f"The database at {where} holds another program's tables. Choose another DATABASE_URL."
        )
    if revision is not None and revision not in known:
        raise UnfitDatabase(
            f"The database at {where} is from a newer release of guessbot. Upgrade guessbot."
        )
    if not tables and db.dialect.name == "postgresql":
        _require_schema(db)
    return revision


def _require_schema(db: Connection) -> None:
    """Since PostgreSQL 15, only a database's owner may create tables in `public`."""
    if not db.exec_driver_sql("SELECT has_schema_privilege(current_schema(), 'CREATE')").scalar():
        raise UnfitDatabase(
            f"This user has no schema to create tables in at {describe(db.engine.url)}. "
            "Make the user the database's owner, and create any schema that the URL names."
        )


def _revisions(migrations: Path) -> list[str]:
    """Oldest first. A migration's file name starts with its revision."""
    return sorted(path.name.partition("_")[0] for path in migrations.glob("versions/[0-9]*.py"))


def _upgrade(db: Connection, migrations: Path) -> None:
    # Imported late: Alembic takes 8 MB, and most starts have no use for it.
    from guessbot.storage import upgrading

    try:
        upgrading.upgrade(db, migrations)
    except upgrading.BrokenReference as error:
        raise UnfitDatabase(f"The database was not migrated: {error}.") from error
