"""Copies of a SQLite file. One gets its name only when it is checked, and marked as a copy."""

import glob
import logging
import os
import re
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from math import ceil
from pathlib import Path
from secrets import token_hex

from sqlalchemy import URL

from guessbot.storage import shared_state
from guessbot.storage.admin.opening import UnusableDatabase, corrupt, opened
from guessbot.storage.connecting import is_damage, transaction

log = logging.getLogger(__name__)

KEPT = timedelta(days=14)  # The privacy policy says so.
LONGEST_COPY = timedelta(hours=1)
STAMP = "%Y%m%d-%H%M%S-%f"
ROOM = 4  # Times the file's size: its copy, and rebuilt tables in the -wal file and then in it.


def back_up(source: Path, place: str) -> Path:
    """Copy it, even while it is in use, to a new file or into a folder. Returns the file."""
    target = Path(place)
    with _creating(target):
        if place.endswith(("/", os.sep)) or target.is_dir():
            target.mkdir(mode=0o700, exist_ok=True)
            target /= f"{source.stem}-{datetime.now(UTC):{STAMP}}.db"
        _erase_unfinished(target, datetime.now(UTC) - LONGEST_COPY)  # Another may be at work.
        with _copied(source, target):
            return target


@contextmanager
def around_upgrade(source: Path) -> Iterator[Path]:
    """Copy it first, and keep the copy only if the upgrade gets to its end."""
    target = source.with_name(f"{source.name}.{datetime.now(UTC):{STAMP}}.bak")
    _erase_unfinished(target, datetime.now(UTC))
    size = sum(file.stat().st_size for file in (source, Path(f"{source}-wal")) if file.exists())
    free = shutil.disk_usage(source.parent).free
    if free < ROOM * size:
        raise UnusableDatabase(
            f"Upgrading {source} needs {ceil(ROOM * size / 1e6):,} MB of room, and its disk has "
            f"{free // 10**6:,} MB. Nothing was changed. Make room, and start again."
        )
    with _creating(target), _copied(source, target):
        yield target


def erase_expired(source: Path) -> None:
    """Only the copies that an upgrade made, whose names tell their age even after a move."""
    for file in source.parent.glob(f"{glob.escape(source.name)}.*.bak*"):
        named = re.fullmatch(r".*\.(\d{8}-\d{6}-\d{6})\.bak(-wal|-shm|\.\w+\.partial)?", file.name)
        if named and named[1] <= f"{datetime.now(UTC) - KEPT:{STAMP}}":
            _erase(file)


def mark_as_copy(url: URL, made_at: float) -> None:
    with opened(url) as engine, transaction(engine, write=True) as db:
        shared_state.mark_as_copy(db, made_at)


@contextmanager
def _copied(source: Path, target: Path) -> Iterator[None]:
    partial, began = target.with_name(f"{target.name}.{token_hex(4)}.partial"), time.time()
    _require_unused(target)
    partial.touch(mode=0o600)
    try:
        _copy(source, partial)
        mark_as_copy(URL.create("sqlite", database=str(partial)), began)
        yield
        _require_unused(target)
        partial.rename(target)
    finally:
        _erase(partial)
        _erase(Path(f"{partial}-journal"))  # A full disk leaves one.


@contextmanager
def _creating(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UnusableDatabase(f"Cannot create {target}: {error.strerror}.") from error


def _copy(source: Path, partial: Path) -> None:
    try:
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(partial)) as new:
            old.backup(new)  # Page by page, and so with any damage.
            if new.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise corrupt(source)
            new.execute("PRAGMA journal_mode = DELETE")  # So that it stays one file.
    except sqlite3.Error as error:
        if is_damage(error):
            raise corrupt(source) from error
        raise UnusableDatabase(f"Cannot copy {source} into {partial.parent}: {error}.") from error


def _require_unused(target: Path) -> None:
    if target.exists():
        raise UnusableDatabase(f"{target} exists already. Name a new file, or a folder.")


def _erase_unfinished(target: Path, before: datetime) -> None:
    """What a kill has left of a copy of this name, whatever its date."""
    any_date = re.sub(r"\d[\d-]*", "*", glob.escape(target.name))
    for file in target.parent.glob(f"{any_date}.????????.partial*"):
        with suppress(FileNotFoundError):
            if file.stat().st_mtime <= before.timestamp():
                _erase(file)


def _erase(file: Path) -> None:
    try:
        file.unlink(missing_ok=True)
    except OSError as error:
        log.warning("Cannot erase %s: %s", file, error.strerror)
