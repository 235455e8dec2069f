"""Opening a database for one of the host's jobs, and finding out what it holds."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, inspect
from sqlalchemy.exc import DBAPIError

from guessbot.storage.connecting import (
    Damaged,
    Unavailable,
    connect,
    describe,
    sqlite_path,
    transaction,
)
from guessbot.storage.shared_state import last_move_in

OLDEST_SQLITE = (3, 35)  # The first with RETURNING.
# A refused PostgreSQL connection comes with no code, only words.
LASTING_REFUSALS = re.compile(
    "authentication failed|no password supplied|no pg_hba.conf entry"
    '|(database|role) ".*" does not exist|no such (database|user)'
    r"|invalid \w+ value|unsupported startup parameter|server does not support SSL"
)
MIGRATIONS = Path(__file__).parents[1] / "migrations"


class UnusableDatabase(Exception):
    """The message tells the host what is wrong."""


class UnfitDatabase(UnusableDatabase):
    """It will be no better at the next start."""


def corrupt(where: object) -> UnfitDatabase:
    return UnfitDatabase(
        f"The database at {where} is corrupt, or is no database. Restore a backup."
    )


@contextmanager
def opened(url: URL) -> Iterator[Engine]:
    """An engine for one job. Its failures become a message for the host."""
    if path := sqlite_path(url):
        require_sqlite(path)
    try:
        engine = connect(url)
    except ImportError as error:
        hint = 'run `pip install ".[postgres]"` in the guessbot folder'
        raise UnfitDatabase(f"PostgreSQL needs the postgres extra: {hint}.") from error
    try:
        yield engine
    except Damaged as error:
        raise corrupt(describe(url)) from error
    except Unavailable as error:
        kind = UnfitDatabase if LASTING_REFUSALS.search(str(error)) else UnusableDatabase
        raise kind(f"Cannot use the database at {describe(url)}: {error}") from error
    except DBAPIError as error:  # Such as a user who may not read the tables.
        cause = str(error.orig).splitlines()[0]
        raise UnfitDatabase(f"Cannot use the database at {describe(url)}: {cause}") from error
    finally:
        engine.dispose()


def require_sqlite(path: Path) -> None:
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


def last_move(url: URL) -> float | None:
    """When the database last took a move, if ever. One that was never set up is refused."""
    if (path := sqlite_path(url)) and not path.exists():
        raise UnusableDatabase(f"There is no database at {path}.")
    with opened(url) as engine, transaction(engine, write=False) as db:
        if revision_of(db, revisions(MIGRATIONS)) is None:
            raise UnfitDatabase(
                f"The database at {describe(url)} is empty, so the bot would start afresh on it. "
                "If it should hold games, restore a backup."
            )
        return last_move_in(db)


def require_fit(engine: Engine) -> None:
    """This reads all of SQLite's file, so it must not hold the lock that a running bot needs."""
    where = describe(engine.url)
    with transaction(engine, write=False) as db:
        if db.dialect.name == "sqlite":
            if db.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise corrupt(where)
            return
        encoding = db.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):  # The second stores any bytes as they come.
        raise UnfitDatabase(
            f"The database at {where} is in {encoding}, which cannot hold every player's name. "
            "Make one with `createdb --encoding=UTF8 --locale=C --template=template0 NAME`, "
            "and move any games over with pg_dump."
        )


def revision_of(db: Connection, known: list[str]) -> str | None:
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


def revisions(migrations: Path) -> list[str]:
    """Oldest first. A migration's file name starts with its revision."""
    return sorted(path.name.partition("_")[0] for path in migrations.glob("versions/[0-9]*.py"))
