"""Opening a database for one of the host's jobs, or saying why it cannot be opened."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Engine
from sqlalchemy.exc import DBAPIError

from guessbot.storage.connecting import Damaged, Unavailable, connect, describe, sqlite_path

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
