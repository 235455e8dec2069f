"""Connections and transactions, where SQLite and PostgreSQL differ."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import (
    URL,
    BigInteger,
    Connection,
    Engine,
    bindparam,
    create_engine,
    event,
    func,
    select,
)
from sqlalchemy.exc import DBAPIError

from guessbot.storage.prepared import Prepared

LOCK_WAIT = 4  # seconds
READERS = 4

_SQLITE_OUTAGES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}
# Connection, read-only standby, login, no database, rollback, resources, lock, shutdown, damage.
_POSTGRES_OUTAGES = ("08", "25006", "28", "3D", "40", "53", "55", "57", "58", "XX")
_PATIENCE = {"connect_timeout": LOCK_WAIT, "tcp_user_timeout": 10_000, "keepalives_idle": 5}
_POSTGRES_OPTIONS = {
    # A pooler gives each transaction any of its connections, so nothing may outlive one.
    "prepare_threshold": None,
    # The default is the database's own, and from SQL_ASCII the driver hands back bytes.
    "client_encoding": "UTF8",
}


class Unavailable(Exception):
    """The database is locked, full, damaged or gone. Nothing in the bot is at fault."""


class Deadlock(Unavailable):
    """PostgreSQL rolled us back, as we and another process each waited for the other's lock."""


class Damaged(Unavailable):
    """SQLite's file is corrupt, or is no database."""


def sqlite_path(url: URL) -> Path | None:
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def describe(url: URL) -> str:
    """Where the database is, without its password."""
    return str(sqlite_path(url) or url.set(query={}).render_as_string(hide_password=True))


def connect(url: URL) -> Engine:
    # Parameters hold secrets and names, which have no place in a logged traceback.
    options: dict[str, Any] = {"pool_size": READERS + 1, "hide_parameters": True}
    if sqlite_path(url) is None:
        unsaid = {name: value for name, value in _PATIENCE.items() if name not in url.query}
        chosen = unsaid | _POSTGRES_OPTIONS
        return create_engine(url, pool_pre_ping=True, connect_args=chosen, **options)
    # The driver's own transactions begin only at the first write, which loses updates.
    arguments = {"isolation_level": None, "timeout": LOCK_WAIT}
    engine = create_engine(url, paramstyle="named", connect_args=arguments, **options)
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin(engine: Engine, *, write: bool) -> str:
    if engine.dialect.name == "sqlite":
        return "BEGIN IMMEDIATE" if write else "BEGIN"
    if write:
        return f"SET LOCAL lock_timeout = '{LOCK_WAIT}s'"
    return "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY"


@contextmanager
def transaction(engine: Engine, *, write: bool) -> Iterator[Connection]:
    """Commits on success. Raises Unavailable when the database, and not our code, has failed."""
    driver = engine.dialect.loaded_dbapi
    try:
        with engine.begin() as db:
            db.exec_driver_sql(_begin(engine, write=write))
            yield db
    except (DBAPIError, driver.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        if not _is_outage(cause, driver):
            raise
        raise _kind_of_outage(cause)(" ".join(str(cause).split())) from error


def _is_outage(cause: BaseException | None, driver: Any) -> bool:
    """By the error's code. Its class won't do: to SQLite, a misspelt column is operational."""
    if code := getattr(cause, "sqlite_errorcode", None):
        return code & 0xFF in _SQLITE_OUTAGES  # The higher bits add detail.
    if state := getattr(cause, "sqlstate", None):
        return bool(state.startswith(_POSTGRES_OUTAGES))
    return isinstance(cause, driver.OperationalError)  # No server has answered.


def is_damage(cause: BaseException | None) -> bool:
    code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _kind_of_outage(cause: BaseException | None) -> type[Unavailable]:
    if is_damage(cause):
        return Damaged
    return Deadlock if getattr(cause, "sqlstate", None) == "40P01" else Unavailable


_LOCK = Prepared(select(func.pg_advisory_xact_lock(bindparam("key", type_=BigInteger))))


def lock(db: Connection, *ids: int) -> None:
    """Keep other processes off these channels or players until the transaction ends.

    SQLite has one writer at a time, so there the transaction itself is the lock.
    """
    if db.dialect.name == "postgresql":
        for key in ids:
            _LOCK.run(db, key=key)
